// A TextField's properties, and when it is being edited.

#include "butai/ui/text_field.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "butai/strings/strings.hpp"
#include "butai/ui/screen.hpp"
#include "ui/look.hpp"
#include "ui/text_field_impl.hpp"

namespace butai::ui {

TextField::Impl::Impl(TextField& owner) : field(&owner), line(owner.add<FieldLine>()) {}

TextField::TextField(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)), impl_(std::make_unique<Impl>(*this)) {
  impl_->takeLook();
  impl_->takeProperties({});
  makeInteractive();
  onPointer([this](const PointerEvent& event) { impl_->follow(event); });
  setUpdating(true);
  (void)scene.system<TypingSystem>();
}

TextField::~TextField() = default;

void TextField::Impl::takeLook() {
  line->setLook(labelOptions(field->data(), field->size(), false), field->size(), masked());
  line->show(editor, composition);
  line->scroll(editing);
}

void TextField::Impl::takeProperties(const tiled::WidgetData& before) {
  const tiled::Properties& now = field->properties();
  const auto differs = [&](const char* name) { return now[name] != before.properties[name]; };
  if (differs("maxLength")) field->setMaxLength(now["maxLength"].integer());
  if (differs("placeholder") || differs("placeholderKey")) {
    field->setPlaceholderPhrase(
        {std::string(now["placeholderKey"].text()), {}, std::string(now["placeholder"].text())});
  }
  if (differs("keyboard")) field->setKeyboardShown(false);
  if (!differs("textKey") && field->data().caption() == before.caption()) return;
  const Phrase caption{std::string(now["textKey"].text()), {}, std::string(field->data().caption())};
  initialText = field->scene().strings().follow(caption, false, [this](const std::string& text) {
    editor.reset(text);
    told = editor.text();
    settle();
  });
}

void TextField::changed(const tiled::WidgetData& before) {
  impl_->takeLook();
  impl_->takeProperties(before);
}

void TextField::resized() { impl_->takeLook(); }

const std::string& TextField::text() const { return impl_->editor.text(); }
int TextField::maxLength() const { return impl_->editor.maxLength; }
std::size_t TextField::caret() const { return impl_->editor.caret(); }
std::string_view TextField::selection() const { return impl_->editor.selection(); }
bool TextField::editing() const { return impl_->editing && alive(); }
bool TextField::keyboardShown() const { return static_cast<bool>(impl_->keyboard); }
void TextField::setPlaceholder(std::string_view text) { impl_->line->placeholder().setText(text); }
void TextField::setPlaceholderPhrase(const Phrase& phrase) { impl_->line->placeholder().setPhrase(phrase); }
void TextField::setFilter(std::function<bool(std::string_view)> filter) {
  if (alive()) impl_->editor.filter = std::move(filter);
}

void TextField::onChange(std::function<void(const std::string&)> handler) {
  impl_->changeHandlers.add(*this, std::move(handler));
}
void TextField::onSubmit(std::function<void(const std::string&)> handler) {
  impl_->submitHandlers.add(*this, std::move(handler));
}

void TextField::setText(std::string_view text) {
  Impl& self = *impl_;
  self.initialText.reset();
  if (text == self.editor.text()) return;
  self.editor.reset(text);
  self.told = self.editor.text();
  self.settle();
}

void TextField::setMaxLength(int letters) {
  Impl& self = *impl_;
  if (std::exchange(self.editor.maxLength, std::max(letters, 0)) == std::max(letters, 0)) return;
  self.editor.reset(text());
  self.told = text();
  self.settle();
}

void TextField::select(std::size_t anchor, std::size_t caret) {
  impl_->editor.select(anchor, caret);
  impl_->settle();
}

void TextField::Impl::settle() {
  line->show(editor, composition);
  line->scroll(editing);
  sinceEdit = 0;
  if (told == editor.text()) return;
  initialText.reset();
  told = editor.text();
  changeHandlers.call(*field, std::string(told));
}

bool TextField::Impl::listens() const {
  return field->shownOpacity() > 0 && (!beganWithNavigation || field->screenListens());
}

void TextField::Impl::capture() {
  const Rect box = line->candidatesBox();
  const Vec2 top = field->localToScreen(Vec2(box.x, 0));
  const Vec2 bottom = field->localToScreen(Vec2(box.x, field->size().y));
  input().captureText(Rect::between({std::min(top.x, bottom.x), std::min(top.y, bottom.y)},
                                    {std::max(top.x, bottom.x), std::max(top.y, bottom.y)}));
}

// Each step may run the game's handlers, which may start or end editing themselves.
void TextField::setEditing(bool editing) {
  Impl& self = *impl_;
  if (!alive() || editing == self.editing || (editing && !enabled())) return;
  TypingSystem& system = scene().system<TypingSystem>();
  if (!editing) {
    system.deliverTyping();
    if (!std::exchange(self.editing, false)) return;
    system.field = {};
    setKeyboardShown(false);
    self.takeComposition();
    self.input().releaseText();
    self.enterComposition();
    return;
  }
  if (const Ref<TextField> other = system.field) {
    other->setEditing(false);
    other->impl_->displaced = other->focused() && other->screen() != screen();
  }
  if (system.field || !alive()) return;
  system.deliverTyping();  // What was typed before is not meant for this one.
  system.field = *this;
  self.editing = true;
  self.displaced = false;
  self.beganInFrame = self.input().frame();
  self.beganWithNavigation = screen() != nullptr && screen()->navigation();
  self.settle();
  if (shownOpacity() > 0) self.capture();
  if (screen() != nullptr && !focused()) screen()->setFocus(*this);
}

/// As when a dialog with a field of its own has closed, or was made hidden.
void TextField::Impl::resumeIfFree() {
  if (!displaced || !listens()) return;
  displaced = false;
  const Ref<TextField> other = field->scene().system<TypingSystem>().field;
  const bool isOpening = other && other->impl_->beganInFrame == input().frame() && other->shownOpacity() > 0;
  if (field->focused() && !isOpening && !(other && other->impl_->listens())) field->setEditing(true);
}

void TextField::focusChanged() {
  // A mouse that passes over it gives it the focus, and must not take the keys. A press is for `follow` to judge.
  const bool byPointer = pointerDown() || (pointerOver() && impl_->input().mouseMotion() != Vec2(0));
  if (!focused() || !byPointer) setEditing(focused());
}

void TextField::enabledChanged() {
  impl_->line->setOpacity(enabled() ? 1 : kDisabledShade.a);
  if (!enabled()) setEditing(false);
}

void TextField::setKeyboardShown(bool shown) {
  Impl& self = *impl_;
  if (shown) setEditing(true);
  if (!shown && self.keyboard) self.keyboard->remove();
  if (!shown || self.keyboard || !editing()) return;
  using Page = ScreenKeyboard::Page;
  const std::string kind = lowerAscii(properties()["keyboard"].text());
  const std::string language = scene().strings().language();
  const bool beginsInKana = kind == "kana" || (kind != "latin" && (language.empty() || language.starts_with("ja")));
  // It is the screen's child, so that no clipping cuts it and no later widget covers it.
  Node& host = screen() != nullptr ? *screen() : *parent();
  const Vec2 fitting = (screen() != nullptr ? screen()->size() : scene().screenSize()) / ScreenKeyboard::kSize;
  const float keySize = std::max(1.0F, std::floor(std::min({size().y, fitting.x, fitting.y / 2})));
  self.keyboard =
      host.add<ScreenKeyboard>(self.line->options(), keySize, kind == "latin" ? Page::Latin : Page::Hiragana,
                               beginsInKana ? Page::Hiragana : Page::Latin);
  self.keyboard->setOrder((std::numeric_limits<int>::max)());
  self.keyboard->onKey = [&self](ScreenKeyboard::Command command, const std::string& text) {
    if (self.field->alive()) self.takeScreenKey(command, text);
  };
  self.placeKeyboard();
}

/// Below the field if there is room, or else above it.
void TextField::Impl::placeKeyboard() const {
  const Vec2 room = field->screen() != nullptr ? field->screen()->size() : field->scene().screenSize();
  const Rect box = keyboard->parent()->worldTransform().flat().inverse() * field->worldBounds();
  const Vec2 own = keyboard->localBounds().size();
  const float gap = own.y / 32;
  const bool goesBelow = box.high().y + gap + own.y <= room.y || room.y - box.high().y > box.y;
  const Vec2 wanted{box.center().x - (own.x / 2), goesBelow ? box.high().y + gap : box.y - gap - own.y};
  const auto within = [](float value, float most) { return std::round(std::max(std::min(value, most), 0.0F)); };
  keyboard->setPosition({within(wanted.x, room.x - own.x), within(wanted.y, room.y - own.y)});
}

void TextField::lateUpdate(Seconds /*elapsed*/) {
  Impl& self = *impl_;
  self.resumeIfFree();
  self.sinceEdit += scene().unscaledElapsed();
  self.sincePress += scene().unscaledElapsed();
  if (pointerOver() && enabled() && self.input().hasMouse()) self.input().requestCursor(CursorShape::Text);
  self.line->scroll(self.editing);
  const bool isLive = self.editing && self.listens();
  self.line->showsSelection = self.editing;
  self.line->showsCaret = isLive && self.input().windowFocused() && std::fmod(self.sinceEdit, 1) < 0.5;
  if (isLive) self.capture();
  if (!self.keyboard) return;
  self.keyboard->setVisible(shownOpacity() > 0);
  self.placeKeyboard();
}

void TextField::draw(Canvas& canvas) {
  drawPanel(canvas, *this, picture(), kWellColor,
            {.tint = enabled() ? Color{} : kDisabledShade, .border = frameBorder(*this)});
  if (focused() || editing()) drawFocus(canvas, localBounds());
}

void TextField::removed() {
  Impl& self = *impl_;
  setKeyboardShown(false);
  self.initialText.reset();
  self.editor.filter = {};
  self.changeHandlers.clear();
  self.submitHandlers.clear();
  Widget::removed();
}

}  // namespace butai::ui
