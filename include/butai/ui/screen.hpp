#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/input/input.hpp"
#include "butai/tiled/constant_widget.hpp"
#include "butai/ui/widget.hpp"

/// Whether generated screens follow their layout files. Define it as 0 or 1 to choose.
#ifndef BUTAI_LIVE_LAYOUTS
#ifdef NDEBUG
#define BUTAI_LIVE_LAYOUTS 0
#else
#define BUTAI_LIVE_LAYOUTS 1
#endif
#endif

namespace butai::ui {

/// A game's own kinds of widget, by the class that asks for each in Tiled.
class WidgetKinds {
 public:
  /// Adds a widget to `parent`.
  using Maker = std::function<Ref<Widget>(Node& parent, const tiled::WidgetData& data)>;

  // Not inline, since each generated class would compile them.
  WidgetKinds();
  WidgetKinds(const WidgetKinds& other);
  WidgetKinds(WidgetKinds&& other) noexcept;
  WidgetKinds& operator=(const WidgetKinds& other);
  WidgetKinds& operator=(WidgetKinds&& other) noexcept;
  ~WidgetKinds();

  /// "Font" serves every variant, and "Font[A]" only that one. It may replace a built-in kind. "List#7" serves the
  /// List with that id, for generated code.
  WidgetKinds& add(std::string className, Maker maker);
  template <class T>
  WidgetKinds& add(std::string className) {
    return add(std::move(className), [](Node& parent, const tiled::WidgetData& data) { return parent.add<T>(data); });
  }

  /// Makes a widget of the kind for its class, or else of its built-in kind.
  [[nodiscard]] Ref<Widget> make(Node& parent, const tiled::WidgetData& data) const;

 private:
  friend class Screen;

  std::map<std::string, Maker, std::less<>> makers_;
};

/// What moves a screen's focus, and what presses the widget that has it. Each that is left as it is here is the input
/// binding of its name, such as "ui.confirm", which starts with these controls unless the game has bound it.
struct FocusControls {
  std::vector<Control> up = {Key::Up, Gamepad::Up, Gamepad::LeftStickUp};
  std::vector<Control> down = {Key::Down, Gamepad::Down, Gamepad::LeftStickDown};
  std::vector<Control> left = {Key::Left, Gamepad::Left, Gamepad::LeftStickLeft};
  std::vector<Control> right = {Key::Right, Gamepad::Right, Gamepad::LeftStickRight};
  std::vector<Control> next = {Key::Tab};  ///< With Shift, the one before.
  std::vector<Control> confirm = {Key::Enter, Key::NumpadEnter, Key::Space, Gamepad::South};
  std::vector<Control> cancel = {Key::Escape, Gamepad::East};
  std::vector<Control> pageUp = {Key::PageUp, Gamepad::LeftTrigger};
  std::vector<Control> pageDown = {Key::PageDown, Gamepad::RightTrigger};
  std::vector<Control> previousTab = {Key::Q, Gamepad::LeftShoulder};
  std::vector<Control> nextTab = {Key::E, Gamepad::RightShoulder};
  std::string bindings = "ui";  ///< What the bindings' names have before the dot. Empty: no binding is used.
};

/// How a Screen is built and steered.
struct ScreenOptions {
  std::optional<Vec2> size = {};  ///< What the anchors hold to. None is the logical screen, whatever its size becomes.
  WidgetKinds kinds = {};
  FocusControls controls = {};
  tiled::LayoutOptions layout = {};  ///< For a layout that is named by its file.
};

/// The widgets of a layout. `butai gen` derives a class from it with a member for each.
///
/// A screen that follows a file applies each save by object id, and only what the save changed, so handlers, focus and
/// whatever else the game has set stay. A broken save is a warning, and changes nothing.
class Screen : public Node {
 public:
  using Options = ScreenOptions;

  /// Reads the layout with this asset name now, and follows its files.
  Screen(Scene& scene, std::string_view file, Options options = {});
  /// Shows a layout whose paths are asset names.
  Screen(Scene& scene, tiled::Layout layout, Options options = {});
  ~Screen() override;

  /// What it shows, as of the last reload.
  [[nodiscard]] const tiled::Layout& layout() const;
  /// Why the latest reading of its file failed, or null.
  [[nodiscard]] const Error* error() const;
  /// The widget of the object with this id, or an empty handle. `find` gives one by name.
  [[nodiscard]] Ref<Widget> widget(int id) const;

  /// What the anchors hold to. None is the logical screen.
  [[nodiscard]] Vec2 size() const;
  void setSize(std::optional<Vec2> size);

  /// The widget that the keyboard and gamepad act on, or an empty handle. From one that is disabled, hidden or removed,
  /// the focus goes to the nearest that can have it.
  [[nodiscard]] Ref<Widget> focus() const;
  /// Only a widget that is focusable is taken; `{}` leaves none.
  void setFocus(const Ref<Widget>& widget);
  /// Whether the keyboard and gamepad act on this screen. At first it is the layout's property "navigation", or true.
  [[nodiscard]] bool navigation() const;
  void setNavigation(bool navigation);

  /// Whether an arrow at an edge moves the focus to the opposite edge. At first it is the property "wrapAround".
  [[nodiscard]] bool wrapsAround() const;
  void setWrapsAround(bool wraps);
  /// While a modal screen is shown, nothing behind it gets the pointer, and no other screen nor the game gets its
  /// controls. At first it is the property "modalInput".
  [[nodiscard]] bool isModal() const;
  void setModal(bool modal);

  /// Adds a handler for the cancelling key or button, which also clicks the button in the property "cancelButton".
  void onCancel(std::function<void()> handler);
  /// Adds a handler that is given each new `focus`.
  void onFocusChange(std::function<void(const Ref<Widget>&)> handler);
  /// Adds a function that is called after each live reload.
  void onReload(std::function<void()> handler);

 protected:
  // For generated classes, which call these in this order.

  Screen(Scene& scene, Options options);
  [[nodiscard]] WidgetKinds& kinds();
  /// Follows the layout at `path` from the folder of `header`, or failing that the asset, if either exists.
  void watch(std::string_view header, std::string_view path, std::string_view asset,
             std::optional<std::string> prototypes = {});
  /// Makes the widgets.
  void build(tiled::Layout layout);
  template <class T>
  BUTAI_NOT_INLINED void bind(Ref<T>& member, int id) {
    member = widgetForMember(id).template as<T>();
    if (!member) reportWrongKind(id);
  }

  /// Called after each live reload. A generated constructor calls it too.
  virtual void loaded() {}
  [[nodiscard]] bool takesPointer() const override { return shownOpacity() > 0; }
  void drawTree(Canvas& canvas) override;
  void removed() override;

 private:
  friend class Focus;
  friend class Row;

  [[nodiscard]] Ref<Widget> widgetForMember(int id);
  [[nodiscard]] Ref<Widget> makeStandIn(Node& parent, int id);
  [[nodiscard]] Node& unusedWidgets();
  void reportWrongKind(int id) const;
  void yieldOwnClasses(tiled::Layout& layout) const;
  void apply(tiled::Layout next);
  void makeWidgets(const tiled::Layout& before);
  void fillContainers();
  void giveRowPrototype(Widget& widget) const;
  void takeProperties(const tiled::Properties& before);
  void placeWidgets();
  void updateFrame();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::ui
