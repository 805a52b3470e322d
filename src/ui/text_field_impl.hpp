#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "butai/strings/phrase.hpp"
#include "butai/ui/text_field.hpp"
#include "ui/text_field_editor.hpp"
#include "ui/text_field_keyboard.hpp"
#include "ui/text_field_line.hpp"

namespace butai::ui {

/// Knows which of a scene's fields is being edited, and gives it the input before the game sees any.
class TypingSystem final : public System {
 public:
  explicit TypingSystem(Scene& scene) : scene_(&scene) {}

  void beginFrame() override;
  /// Gives the field the frame's typing events that no field has had.
  void deliverTyping();

  Ref<TextField> field;

 private:
  Scene* scene_;
  std::uint64_t frame_ = 0;
  std::size_t delivered_ = 0;
};

struct TextField::Impl {
  explicit Impl(TextField& owner);

  [[nodiscard]] Input& input() const { return field->scene().input(); }
  [[nodiscard]] bool masked() const { return field->properties()["password"].flag(); }
  /// Whether input may go to it: it is shown, and no modal screen or `setNavigation` has come between.
  [[nodiscard]] bool listens() const;
  void takeLook();
  void takeProperties(const tiled::WidgetData& before);
  /// Shows the editor's state, and tells the handlers if the player has changed the text.
  void settle();
  void capture();
  void resumeIfFree();
  void placeKeyboard() const;

  // In text_field_input.cpp.

  void take(const TypingEvent& event);
  void takeShortcut(const TypingEvent& event);
  void takeComposition();
  void enterComposition();
  void takeScreenKey(ScreenKeyboard::Command command, const std::string& text);
  void takeGamepad();
  void takeEscape();
  void stopAtPressElsewhere();
  void follow(const PointerEvent& event);
  void placeCaret(const PointerEvent& press, bool extends);
  void copy();
  void submit();

  TextField* field;
  Ref<FieldLine> line;
  Ref<ScreenKeyboard> keyboard;
  LineEditor editor;
  TextComposition composition;
  std::string told;                ///< The text as the game last knew it.
  PhraseSubscription initialText;  ///< Follows the language until the text is changed.
  detail::Handlers<const std::string&> changeHandlers;
  detail::Handlers<const std::string&> submitHandlers;
  bool editing = false;
  bool beganWithNavigation = false;
  bool displaced = false;  ///< Another screen's field has taken the typing, and may give it back.
  std::uint64_t beganInFrame = 0;
  double sinceEdit = 0;  ///< For the caret's blink. Like the next, it is real time.
  double sincePress = 0;
  Vec2 lastPress{0, 0};
  int presses = 0;  ///< In a row: two select a word, and three all.
};

}  // namespace butai::ui
