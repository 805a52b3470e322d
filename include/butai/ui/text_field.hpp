#pragma once

#include "butai/ui/widget.hpp"

namespace butai {
struct Phrase;
}

namespace butai::ui {

/// One line of text that the player edits, with an input method or with a keyboard on the screen.
/// A letter is what a reader sees as one, and offsets are in bytes of `text`.
class TextField : public Widget {
 public:
  /// Takes its text, placeholder and limit from the data's properties.
  TextField(Scene& scene, tiled::WidgetData data);
  ~TextField() override;

  /// What has been entered, without what an input method is still composing.
  [[nodiscard]] const std::string& text() const;
  /// It is filtered and cut as if it were pasted, and cannot be undone.
  void setText(std::string_view text);
  /// What is shown, faintly, while it is empty.
  void setPlaceholder(std::string_view text);
  void setPlaceholderPhrase(const Phrase& phrase);
  /// In letters. 0 is no limit.
  [[nodiscard]] int maxLength() const;
  void setMaxLength(int letters);
  /// Is asked about each letter that is entered, and leaves it out by returning false.
  void setFilter(std::function<bool(std::string_view letter)> filter);

  /// The selection lies between the anchor and the caret.
  [[nodiscard]] std::size_t caret() const;
  [[nodiscard]] std::string_view selection() const;
  void select(std::size_t anchor, std::size_t caret);
  void selectAll() { select(0, text().size()); }

  /// Whether it takes what is typed. It starts when it is clicked or gets the focus, and ends when it loses that, at
  /// Escape, and at a click elsewhere. Ending it enters what is being composed.
  [[nodiscard]] bool editing() const;
  void setEditing(bool editing);
  /// Whether the keyboard on the screen is shown. A finger and a gamepad open it by themselves.
  [[nodiscard]] bool keyboardShown() const;
  void setKeyboardShown(bool shown);

  /// Add handlers for each change that the player makes, and for Enter or the screen keyboard's OK.
  void onChange(std::function<void(const std::string& text)> handler);
  void onSubmit(std::function<void(const std::string& text)> handler);

  [[nodiscard]] bool focusable() const override { return enabled(); }

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  void enabledChanged() override;
  void focusChanged() override;
  bool navigate(IVec2 direction) override;
  void activate() override;
  bool takeCancel() override;
  [[nodiscard]] bool holdsFocus() const override { return keyboardShown(); }
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0; }
  [[nodiscard]] Node* claimDrag(Vec2 from, const PointerEvent& drag) override;
  void lateUpdate(Seconds elapsed) override;
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  friend class TypingSystem;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::ui
