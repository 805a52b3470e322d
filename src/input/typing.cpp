// Text, composition, the keys that belong to them, and the clipboard.

#include <algorithm>
#include <utility>

#include "butai/input/internal/backend.hpp"
#include "input/input_state.hpp"

namespace butai {
namespace {

/// The keys that a line of text has no use for, which stay with menus and the game.
bool passesAnEditor(Key key) {
  return key == Key::Tab || key == Key::Escape || key == Key::Up || key == Key::Down || key == Key::PageUp ||
         key == Key::PageDown || (key >= Key::F1 && key <= Key::Pause) || (key >= Key::F13 && key <= Key::F24);
}

/// The start of the character that a byte is in.
std::size_t characterStart(std::string_view text, std::size_t at) {
  at = std::min(at, text.size());
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
  return at;
}

}  // namespace

KeyModifiers Input::Impl::heldModifiers() {
  const auto isDown = [this](Key key) { return slotsOf(key).front().real.held || slotsOf(key).front().typing; };
  return {isDown(Key::LeftShift) || isDown(Key::RightShift), isDown(Key::LeftControl) || isDown(Key::RightControl),
          isDown(Key::LeftAlt) || isDown(Key::RightAlt), isDown(Key::LeftSystem) || isDown(Key::RightSystem)};
}

// A chord may be over before the frame sees its key.
KeyModifiers Input::modifiers() const { return impl_->modifiersAtPress.value_or(impl_->heldModifiers()); }

bool Input::Impl::takeForTyping(Key key, ControlSlot& slot) {
  slot.repeatsTyping = false;
  // Some systems report the key that ended a composition after its end.
  const bool endedIt = compositionEnded && (key == Key::Enter || key == Key::NumpadEnter || key == Key::Escape);
  if (!composition.text.empty() || endedIt) return true;
  if (!caret || passesAnEditor(key)) return false;
  typingEvents.push_back({.key = key, .modifiers = heldModifiers()});
  slot.repeatsTyping = key != Key::Enter && key != Key::NumpadEnter;
  return true;
}

void Input::repeatKey(Key key) {
  Impl& self = *impl_;
  for (const ControlSlot& slot : self.slotsOf(key)) {
    if (slot.typing && slot.repeatsTyping && self.caret && self.composition.text.empty()) {
      self.typingEvents.push_back({.key = key, .modifiers = self.heldModifiers()});
    }
  }
}

std::string_view Input::text() const { return impl_->text; }
std::span<const TypingEvent> Input::typingEvents() const { return impl_->typingEvents; }
std::optional<Rect> Input::textCaret() const { return impl_->caret; }
const TextComposition& Input::composition() const { return impl_->composition; }

void Input::type(std::string_view text) {
  if (text.empty()) return;
  compose({});
  impl_->text += text;
  if (impl_->caret) impl_->typingEvents.push_back({.text = std::string(text)});
}

void Input::compose(TextComposition composition) {
  Impl& self = *impl_;
  self.compositionEnded |= composition.text.empty() && !self.composition.text.empty();
  composition.clauseStart = characterStart(composition.text, composition.clauseStart);
  composition.clauseEnd =
      composition.clauseEnd == std::string::npos
          ? composition.clauseStart
          : std::max(characterStart(composition.text, composition.clauseEnd), composition.clauseStart);
  self.composition = std::move(composition);
}

void Input::cancelComposition() {
  if (impl_->composition.text.empty()) return;
  impl_->composition = {.clauseStart = 0, .clauseEnd = 0};
  if (impl_->backend != nullptr) impl_->backend->cancelComposition();
}

void Input::captureText(const Rect& caret) {
  impl_->caret = caret;
  impl_->caretRenewed = true;
}

void Input::releaseText() {
  if (std::exchange(impl_->caret, std::nullopt)) cancelComposition();
}

std::string Input::clipboard() const {
  return impl_->backend != nullptr ? impl_->backend->clipboard() : impl_->clipboard;
}

void Input::setClipboard(std::string_view text) {
  if (impl_->backend != nullptr) return impl_->backend->setClipboard(std::string(text));
  impl_->clipboard = text;
}

}  // namespace butai
