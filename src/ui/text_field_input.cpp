// What keys, input methods, pointers and gamepads do to a TextField.

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/scene/audio.hpp"
#include "ui/text_field_impl.hpp"

namespace butai::ui {
namespace {

constexpr double kDoubleClickTime = 0.4;
constexpr float kDoubleClickReach = 8;

/// Where typing starts by touch, a browser opens the device's own keyboard.
#ifdef __EMSCRIPTEN__
constexpr bool kFingersNeedKeyboard = false;
#else
constexpr bool kFingersNeedKeyboard = true;
#endif

bool offersKeyboard(const TextField& field) { return lowerAscii(field.properties()["keyboard"].text()) != "none"; }

}  // namespace

void TypingSystem::beginFrame() {
  deliverTyping();
  if (const Ref<TextField> edited = field) edited->impl_->takeComposition();
  if (const Ref<TextField> edited = field) edited->impl_->takeGamepad();
  if (const Ref<TextField> edited = field) edited->impl_->takeEscape();
  if (const Ref<TextField> edited = field) edited->impl_->stopAtPressElsewhere();
}

// A handler may end the editing, and so come here again for the rest.
void TypingSystem::deliverTyping() {
  const Input& input = scene_->input();
  if (std::exchange(frame_, input.frame()) != input.frame()) delivered_ = 0;
  while (delivered_ < input.typingEvents().size()) {
    const TypingEvent event = input.typingEvents()[delivered_++];
    if (const Ref<TextField> edited = field) edited->impl_->take(event);
  }
}

void TextField::Impl::take(const TypingEvent& event) {
  field->setKeyboardShown(false);
  if (!event.key) {
    editor.insert(event.text);
    return settle();
  }
  const auto [shift, control, alt, system] = event.modifiers;
  const bool byWord = (control || alt) && !masked();
  const auto moveTo = [this, extends = shift](std::size_t offset) {
    editor.select(extends ? editor.anchor() : offset, offset);
  };
  switch (*event.key) {
    case Key::Left:
    case Key::Right: {
      const bool forward = (event.key == Key::Right) != line->rightToLeft();
      if (system) {
        moveTo(forward ? editor.text().size() : 0);
      } else if (!shift && !byWord && !editor.selection().empty()) {
        moveTo(forward ? editor.selectionEnd() : editor.selectionStart());
      } else {
        moveTo(editor.step(editor.caret(), forward, byWord));
      }
      break;
    }
    case Key::Home:
    case Key::End:
      moveTo(event.key == Key::End ? editor.text().size() : 0);
      break;
    case Key::Backspace:
    case Key::Delete:
      if (event.key == Key::Delete && shift) copy();
      editor.erase(event.key == Key::Delete, byWord);
      break;
    case Key::Insert:
      if (control) copy();
      if (shift) editor.insert(input().clipboard());
      break;
    case Key::Enter:
    case Key::NumpadEnter:
      return submit();
    default:
      // Windows reports AltGr, which types, as Ctrl and Alt.
      if ((control || system) && !alt) takeShortcut(event);
  }
  settle();
}

void TextField::Impl::takeShortcut(const TypingEvent& event) {
  const std::string letter = input().label(*event.key);  // A shortcut goes by the letter, wherever its key is.
  if (letter == "A") editor.select(0, editor.text().size());
  if (letter == "C" || letter == "X") copy();
  if (letter == "X" && !editor.selection().empty()) editor.erase(true);
  if (letter == "V") editor.insert(input().clipboard());
  if (letter == "Z" && !event.modifiers.shift) editor.undo();
  if (letter == "Y" || (letter == "Z" && event.modifiers.shift)) editor.redo();
}

void TextField::Impl::copy() {
  if (!masked() && !editor.selection().empty()) input().setClipboard(editor.selection());
}

void TextField::Impl::submit() {
  field->playMenuSound(MenuSound::Accept);
  submitHandlers.call(*field, std::string(editor.text()));
}

void TextField::Impl::takeComposition() {
  const TextComposition& now = input().composition();
  const bool isSame = now.text == composition.text && now.clauseStart == composition.clauseStart &&
                      now.clauseEnd == composition.clauseEnd;
  if (isSame || (now.text.empty() && composition.text.empty())) return;
  composition = now;
  settle();
}

/// What the player sees in the field is not lost at a click or a change of focus.
void TextField::Impl::enterComposition() {
  const std::string composed = std::exchange(composition, {}).text;
  if (!composed.empty()) input().cancelComposition();
  editor.insert(composed);
  settle();
}

void TextField::Impl::takeScreenKey(ScreenKeyboard::Command command, const std::string& text) {
  using Command = ScreenKeyboard::Command;
  enterComposition();
  if (command == Command::Done) {
    field->setKeyboardShown(false);
    return submit();
  }
  bool isTaken = command == Command::Turn;
  if (command == Command::Delete) editor.erase(false);
  if (command == Command::Type) {
    const std::size_t caret = editor.caret();
    const std::size_t last = editor.selection().empty() ? editor.step(caret, false) : caret;
    const std::string voiced = withVoicingMark(std::string_view(editor.text()).substr(last, caret - last), text);
    if (!voiced.empty()) editor.select(last, caret);
    isTaken = editor.insert(voiced.empty() ? text : voiced);
    if (!voiced.empty() && !isTaken) editor.select(caret, caret);
  }
  field->playMenuSound(isTaken ? MenuSound::Accept : MenuSound::Cancel);
  settle();
}

/// A Screen would offer it only after the stage's `update` had seen it.
void TextField::Impl::takeEscape() {
  if (!listens() || !input().pressed(Key::Escape)) return;
  input().consume(Key::Escape);
  field->playMenuSound(MenuSound::Cancel);
  field->setEditing(false);
}

/// The shortcuts of the screen's keyboard. The Screen gives it the arrows, confirming and cancelling.
void TextField::Impl::takeGamepad() {
  if (!keyboard || !listens()) return;
  using Command = ScreenKeyboard::Command;
  const auto takes = [this](Gamepad control, bool repeats) {
    const bool acts = keyboard && (repeats ? input().repeated(control) : input().pressed(control));
    if (acts) input().consume(control);
    return acts;
  };
  for (const bool forward : {false, true}) {
    if (takes(forward ? Gamepad::RightShoulder : Gamepad::LeftShoulder, false)) {
      keyboard->turnPage(forward ? 1 : -1);
      field->playMenuSound(MenuSound::Move);
    }
    if (takes(forward ? Gamepad::RightStickRight : Gamepad::RightStickLeft, true)) {
      const std::size_t offset = editor.step(editor.caret(), forward);
      field->select(offset, offset);
    }
  }
  if (takes(Gamepad::West, true)) takeScreenKey(Command::Delete, {});
  if (takes(Gamepad::North, false)) takeScreenKey(Command::Type, " ");
  if (takes(Gamepad::Start, false)) takeScreenKey(Command::Done, {});
}

bool TextField::navigate(IVec2 direction) {
  if (!impl_->keyboard) return false;
  impl_->keyboard->move(direction);
  playMenuSound(MenuSound::Move);
  return true;
}

void TextField::activate() {
  if (const Ref<ScreenKeyboard> keyboard = impl_->keyboard) return keyboard->press();
  setEditing(true);
  if (impl_->input().lastDevice() != InputDevice::Gamepad) return;
  if (!offersKeyboard(*this)) return impl_->submit();
  playMenuSound(MenuSound::Accept);
  setKeyboardShown(true);
}

bool TextField::takeCancel() {
  const bool byGamepad = impl_->input().lastDevice() == InputDevice::Gamepad;
  if (!keyboardShown() && (byGamepad || !editing())) return false;
  playMenuSound(MenuSound::Cancel);
  if (byGamepad) {
    setKeyboardShown(false);
  } else {
    setEditing(false);
  }
  return true;
}

void TextField::Impl::stopAtPressElsewhere() {
  const auto isElsewhere = [this](const PointerChange& change) {
    const auto isOn = [&change](const Node& node) { return node.contains(node.screenToLocal(change.position)); };
    return change.type == PointerChange::Type::Down && !isOn(*field) && !(keyboard && isOn(*keyboard));
  };
  if (listens() && std::ranges::any_of(input().pointerChanges(), isElsewhere)) field->setEditing(false);
}

void TextField::Impl::follow(const PointerEvent& event) {
  using Type = PointerEvent::Type;
  // A finger that comes down on a field may be about to scroll it, so the first tap counts only when it is over.
  const bool wantsKeyboard = kFingersNeedKeyboard && offersKeyboard(*field);
  const bool isFirstTap = event.pointer != 0 && (!editing || (!keyboard && wantsKeyboard));
  if (event.type == (isFirstTap ? Type::Click : Type::Down)) {
    const bool extends = editing && input().modifiers().shift;
    field->setEditing(true);
    if (!field->editing()) return;
    placeCaret(event, extends);
    if (isFirstTap && wantsKeyboard) field->setKeyboardShown(true);
  } else if (event.type == Type::Drag && editing && !isFirstTap && presses == 1) {
    field->select(editor.anchor(), line->offsetAt(field->screenToLocal(event.position)));
  }
}

void TextField::Impl::placeCaret(const PointerEvent& press, bool extends) {
  enterComposition();
  const bool isAgain =
      std::exchange(sincePress, 0) < kDoubleClickTime && glm::distance(lastPress, press.position) < kDoubleClickReach;
  lastPress = press.position;
  presses = isAgain ? presses + 1 : 1;
  const std::size_t offset = line->offsetAt(field->screenToLocal(press.position), presses == 2);
  if (presses == 1) {
    editor.select(extends ? editor.anchor() : offset, offset);
  } else if (presses == 2 && !masked()) {
    editor.selectWordAt(offset);
  } else {
    editor.select(0, editor.text().size());
  }
  settle();
}

Node* TextField::claimDrag(Vec2 /*from*/, const PointerEvent& drag) {
  const bool selects = editing() && (drag.pointer == 0 || keyboardShown() || !offersKeyboard(*this));
  return selects ? this : nullptr;
}

}  // namespace butai::ui
