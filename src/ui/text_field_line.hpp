#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "butai/input/input.hpp"
#include "butai/scene/text.hpp"
#include "ui/text_field_editor.hpp"

namespace butai::ui {

/// The inside of a TextField: its text or placeholder, selection, composition and caret, clipped and scrolled.
/// It lies at the field's origin. Offsets are those of the editor's text.
class FieldLine final : public Node {
 public:
  explicit FieldLine(Scene& scene);

  void setLook(TextOptions options, Vec2 box, bool masked);
  /// Shows a composition in place of the selection.
  void show(const LineEditor& editor, const TextComposition& composition);
  /// Scrolls so that the caret is in view, or to the start.
  void scroll(bool toCaret);

  [[nodiscard]] butai::Text& placeholder() const { return *placeholder_; }
  [[nodiscard]] const TextOptions& options() const { return label_->options(); }
  [[nodiscard]] bool rightToLeft() const { return label_->letter(0).rightToLeft; }
  /// Of the nearest place between letters, or else of the start of the letter that the point is on.
  [[nodiscard]] std::size_t offsetAt(Vec2 point, bool ofLetter = false) const;
  /// Where the candidates belong: the caret, or the start of the clause that is being converted.
  [[nodiscard]] Rect candidatesBox() const { return caretBoxAt(composed_.empty() ? caret_ : marked_.start); }

  bool showsSelection = false;
  bool showsCaret = false;

 protected:
  void draw(Canvas& canvas) override;

 private:
  /// Bytes of what is shown.
  struct Span {
    [[nodiscard]] bool empty() const { return start == end; }
    [[nodiscard]] bool holds(const TextLetter& letter) const { return letter.begin >= start && letter.begin < end; }

    std::size_t start = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] Rect caretBoxAt(std::size_t shownOffset) const;

  Ref<butai::Text> label_;
  Ref<butai::Text> placeholder_;
  Rect room_;
  float alignment_ = 0;  ///< Where a line that fits lies in the room: 0 is left and 1 right.
  float scrolled_ = 0;
  bool masked_ = false;
  std::vector<std::size_t> maskedStops_;  ///< The offset that each dot stands for.
  Span composed_;
  Span marked_;  ///< The selection, or the clause.
  std::size_t caret_ = 0;
};

}  // namespace butai::ui
