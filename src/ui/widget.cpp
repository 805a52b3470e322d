#include "butai/ui/widget.hpp"

#include "butai/scene/audio.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "butai/ui/list.hpp"
#include "butai/ui/screen.hpp"
#include "ui/ancestors.hpp"
#include "ui/focus.hpp"

namespace butai::ui {

struct Widget::FocusHandlers : detail::Handlers<bool> {};

Widget::Widget(Scene& scene, tiled::WidgetData data)
    : Node(scene), data_(std::move(data)), place_(data_.box), size_(data_.box.size()) {
  setName(data_.name);
  setPosition(data_.box.low());
  setRotation(data_.rotation);
  setColor(data_.color);
  setVisible(data_.visible);
  takePicture();
}

Widget::~Widget() = default;

Screen* Widget::screen() const { return ancestorOf<Screen>(*this); }

void Widget::setSize(Vec2 size) {
  if (std::exchange(size_, size) != size) resized();
}

void Widget::setPicture(Picture picture) { picture_ = std::move(picture); }

void Widget::setPicture(const AssetArg<Texture>& texture) { picture_ = Picture(texture.get(scene().assets())); }

void Widget::setPicture(const SheetRegion& region) { picture_ = Picture(scene().assets(), region); }

bool Widget::contains(Vec2 point) const {
  if (!localBounds().contains(point)) return false;
  if (data_.shape == tiled::Shape::Rectangle) return true;
  const tiled::Object outline{.shape = data_.shape, .size = data_.box.size(), .points = data_.points};
  return outline.contains(point * outline.size / size_);
}

void Widget::setEnabled(bool enabled) {
  if (std::exchange(enabled_, enabled) != enabled) enabledChanged();
}

void Widget::onFocus(std::function<void(bool)> handler) {
  if (!focusHandlers_) focusHandlers_ = std::make_unique<FocusHandlers>();
  focusHandlers_->add(*this, std::move(handler));
}

void Widget::removed() {
  if (focusHandlers_) focusHandlers_->clear();
}

void Widget::markFocus(bool focused) {
  if (std::exchange(focused_, focused) == focused) return;
  confirming_ = false;
  focusChanged();
  if (focusHandlers_) focusHandlers_->call(*this, focused);
}

bool Widget::screenListens() const { return screen() != nullptr && Focus::of(*screen()).listens(); }

bool Widget::menuPressed(MenuControl control) const {
  return screenListens() && Focus::of(*screen()).controls().pressed(control);
}

bool Widget::menuHeld(MenuControl control) const {
  return screenListens() && Focus::of(*screen()).controls().held(control);
}

void Widget::consumeMenuPress(MenuControl control) const {
  if (screen() != nullptr) Focus::of(*screen()).controls().consume(control);
}

void Widget::playMenuSound(MenuSound sound) const {
  if (Audio* audio = scene().services().audio) audio->playMenuSound(sound);
}

void Widget::makeInteractive() {
  if (std::exchange(interactive_, true)) return;
  setEnabled(properties()["enabled"].flag(true));
  onPointer([this](const PointerEvent& event) { follow(event); });
  // A mouse that merely rests on it must not take the focus from the keyboard.
  onUpdate([this](Seconds /*elapsed*/) {
    const Input& input = scene().input();
    if (pointerOver() && input.mouseMotion() != Vec2(0) && !input.pointerDown(0)) offerFocus(true);
  });
}

void Widget::follow(const PointerEvent& event) {
  using Type = PointerEvent::Type;
  if (event.type == Type::Enter || event.type == Type::Leave) pointersOver_ += event.type == Type::Enter ? 1 : -1;
  if (event.type == Type::Down || event.type == Type::Up) pointersDown_ += event.type == Type::Down ? 1 : -1;
  if (event.type == Type::Down) {
    scene().input().consumePointer(event.pointer);
    offerFocus(false);
  }
  // Not at the press, which may be the start of a scroll.
  if (event.type == Type::Up && event.hit.node) {
    if (Row* row = ancestorOf<Row>(*this)) row->pointAt(*this, false);
  }
}

void Widget::offerFocus(bool byHovering) {
  Screen* owner = screen();
  // A screen that is used with the mouse alone shows no focus.
  if (owner == nullptr || !owner->focus()) return;
  Row* row = ancestorOf<Row>(*this);
  if (row == nullptr) return Focus::of(*owner).setByPointer(*this, byHovering);
  static_cast<Widget&>(row->list()).offerFocus(byHovering);
  if (byHovering) row->pointAt(*this, true);
}

bool Widget::lit() const {
  const Screen* owner = screen();
  return enabled_ && pointerOver() && (focused_ || owner == nullptr || !owner->focus());
}

void Widget::takePicture() {
  // On an object of the game's own class, untyped text of this name may mean anything.
  const tiled::Value& file = properties()["image"];
  const bool namesFile =
      !file.text().empty() && (file.type() == tiled::Value::Type::File || data_.kind != tiled::WidgetKind::Area);
  const std::string_view region = properties()["region"].text();
  picture_ =
      namesFile ? Picture::named(scene().assets(), file.text(), region) : Picture(scene().assets(), data_.picture);
}

void Widget::takeData(const tiled::WidgetData& data) {
  if (data == data_) return;
  const tiled::WidgetData before = std::exchange(data_, data);
  if (data.name != before.name) setName(data.name);
  if (data.rotation != before.rotation) setRotation(data.rotation);
  if (data.color != before.color) setColor(data.color);
  if (data.visible != before.visible) setVisible(data.visible);
  const auto differs = [&](const char* name) { return data.properties[name] != before.properties[name]; };
  if (data.picture != before.picture || differs("image") || differs("region")) takePicture();
  if (interactive_ && differs("enabled")) setEnabled(data.properties["enabled"].flag(true));
  changed(before);
}

void Widget::takePlace(const Rect& box) {
  const Rect before = std::exchange(place_, box);
  // It keeps the distance by which the game has moved it.
  if (box.low() != before.low()) setPosition(box.low() + (position() - before.low()));
  if (box.size() != before.size()) setSize(box.size());
}

}  // namespace butai::ui
