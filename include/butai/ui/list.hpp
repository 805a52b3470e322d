#pragma once

#include "butai/strings/phrase.hpp"
#include "butai/ui/scroll_area.hpp"

namespace butai::ui {

class List;

/// One item of a List or a Grid: a copy of the prototype's widgets. It exists only while it is in view.
class Row : public Widget {
 public:
  /// A List makes its own.
  Row(Scene& scene, List& list, std::size_t index);
  ~Row() override;

  /// The list that it is in, and which item it shows.
  [[nodiscard]] List& list() const;
  [[nodiscard]] std::size_t index() const;
  /// The copy of the prototype object itself.
  [[nodiscard]] Ref<Widget> base() const;
  /// The copy of the object with this id, or an empty handle. `find` gives one by name.
  [[nodiscard]] Ref<Widget> widget(int id) const;
  /// These go to the first of its widgets that has a caption.
  void setText(std::string_view text);
  void setPhrase(const Phrase& phrase);

  /// For generated code. The member is safe to use even if the layout's file has lost the object.
  template <class T>
  BUTAI_NOT_INLINED void bind(Ref<T>& member, int id) {
    member = widget(id).template as<T>();
    if (!member) member = standIn(id).template as<T>();
  }

 protected:
  void draw(Canvas& canvas) override;

 private:
  friend class List;
  friend class Widget;

  void copy(const std::vector<tiled::WidgetData>& prototype, Vec2 size);
  [[nodiscard]] Ref<Widget> standIn(int id);
  [[nodiscard]] bool isPressed() const;
  void pointAt(const Widget& part, bool byHovering);
  /// Of its widgets that can take the focus, the one at this place, or else the last; null if it has none.
  [[nodiscard]] Widget* stopAt(std::size_t place) const;
  void showCursor(bool selected, bool focused, std::size_t place, bool confirming);
  bool navigateAt(std::size_t& place, IVec2 direction);
  void activateAt(std::size_t place);
  void activateItem();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Any number of items, of which only those in view have a Row.
class List : public ScrollArea {
 public:
  /// A Screen gives it the object in its property "row", and what lies on that, as its prototype.
  List(Scene& scene, tiled::WidgetData data);
  ~List() override;

  /// Shows `count` items. `fill` is called with a fresh row whenever one comes into view, so it may also add handlers.
  void setRows(std::size_t count, std::function<void(Row& row, std::size_t index)> fill);
  [[nodiscard]] std::size_t count() const;
  /// These make the rows anew, after the game's data has changed. One that is being pressed waits for the release.
  void setCount(std::size_t count);
  void refresh();
  /// The row of an item, or an empty handle while that is out of view.
  [[nodiscard]] Ref<Row> row(std::size_t index) const;
  /// What each row is a copy of. The first widget's box is the row's. With none, a row is a plain button.
  void setPrototype(std::vector<tiled::WidgetData> widgets);

  /// The item under the cursor. Setting it scrolls it into view.
  [[nodiscard]] std::optional<std::size_t> selected() const;
  void setSelected(std::optional<std::size_t> index);
  /// Adds a handler for each move of the cursor, except by `setSelected`.
  void onSelect(std::function<void(std::size_t index)> handler);
  /// Adds a handler for a click or tap on a row, and for the confirming key.
  void onActivate(std::function<void(std::size_t index)> handler);

  [[nodiscard]] bool focusable() const override { return enabled(); }

 protected:
  /// For a Grid.
  List(Scene& scene, tiled::WidgetData data, bool isGrid);

  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  void focusChanged() override;
  void scrolled() override;
  bool navigate(IVec2 direction) override;
  void turnPage(int pages) override;
  void activate() override;
  [[nodiscard]] bool marksFocus() const override { return focused() && !selected(); }
  void removed() override;

 private:
  friend class Row;

  void measure();
  void placeRows();
  void showCursor();
  void keepCursorOnAnItem();
  void revealSelected(bool animated);
  void moveCursor(std::size_t index, bool aloud);
  void pointAt(std::size_t index, std::size_t place, bool byHovering);
  void activateItem(std::size_t index);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// A List whose items keep the prototype's size, and fill lines of several.
class Grid : public List {
 public:
  /// As many in a line as its property "columns" says, or else as fit.
  Grid(Scene& scene, tiled::WidgetData data);
};

/// A List or a Grid that is filled through the struct that `butai gen` writes for its prototype.
template <class Members, class Kind>
class WithRows : public Kind {
 public:
  using Kind::Kind;

  /// `fill` takes a `Members&` and the index.
  template <class Fill>
  void setRows(std::size_t count, Fill fill) {
    Kind::setRows(count, [kept = std::move(fill)](Row& row, std::size_t index) mutable {
      Members members(row);
      kept(members, index);
    });
  }
};

}  // namespace butai::ui
