#include "butai/ui/widget.hpp"

#include "butai/scene/scene.hpp"
#include "butai/ui/screen.hpp"

namespace butai::ui {

Widget::Widget(Scene& scene, tiled::WidgetData data)
    : Node(scene), data_(std::move(data)), place_(data_.box), size_(data_.box.size()) {
  setName(data_.name);
  setPosition(data_.box.low());
  setRotation(data_.rotation);
  setColor(data_.color);
  setVisible(data_.visible);
  takePicture();
}

Screen* Widget::screen() const {
  for (Node* node = parent(); node != nullptr; node = node->parent()) {
    if (auto* found = dynamic_cast<Screen*>(node)) return found;
  }
  return nullptr;
}

void Widget::setSize(Vec2 size) {
  if (std::exchange(size_, size) != size) resized();
}

void Widget::setPicture(const AssetArg<Texture>& texture) { picture_ = Picture(texture.get(scene().assets())); }

void Widget::setPicture(const SheetRegion& region) { picture_ = Picture(scene().assets(), region); }

bool Widget::contains(Vec2 point) const {
  if (!localBounds().contains(point)) return false;
  if (data_.shape == tiled::Shape::Rectangle) return true;
  const tiled::Object outline{.shape = data_.shape, .size = data_.box.size(), .points = data_.points};
  return outline.contains(point * outline.size / size_);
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
  changed(before);
}

void Widget::takePlace(const Rect& box) {
  const Rect before = std::exchange(place_, box);
  // It keeps the distance by which the game has moved it.
  if (box.low() != before.low()) setPosition(box.low() + (position() - before.low()));
  if (box.size() != before.size()) setSize(box.size());
}

}  // namespace butai::ui
