#include <algorithm>

#include "butai/ui/widgets.hpp"

namespace butai::ui {

Character::Character(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)),
      fitter_(add()),
      character_(fitter_->add<butai::Character>(properties()["file"].text())) {
  takeProperties({{"file", properties()["file"]}});
  // A file that was missing or damaged may be mended later.
  onUpdate([this](Seconds /*elapsed*/) {
    if (!restBounds_.empty() || character_->localBounds().empty()) return;
    restBounds_ = character_->puppet().setupBounds();
    if (restBounds_.empty()) restBounds_ = character_->localBounds();  // Its setup pose shows nothing.
    resized();
  });
}

void Character::changed(const tiled::WidgetData& before) { takeProperties(before.properties); }

void Character::takeProperties(const tiled::Properties& before) {
  const auto differs = [&](const char* name) { return properties()[name] != before[name]; };
  const std::string_view skin = properties()["skin"].text();
  const std::string_view animation = properties()["animation"].text();
  if (differs("file")) character_->setRig(properties()["file"].text());
  if ((differs("file") || differs("skin")) && !skin.empty()) character_->setSkin(skin);
  if (differs("file") || differs("skin") || restBounds_.empty()) restBounds_ = character_->puppet().setupBounds();
  if ((differs("file") || differs("animation") || differs("loop")) && !animation.empty()) {
    character_->play(0, animation, {.loop = properties()["loop"].flag(true)});
  }
  Character::resized();
}

void Character::resized() {
  const float given = properties()["scale"].number();
  const bool fits = !(given > 0) && !restBounds_.empty() && !localBounds().empty();
  const Vec2 room = fits ? size() / restBounds_.size() : Vec2(given > 0 ? given : 1);
  const Vec2 scale = std::min(room.x, room.y) * Vec2(properties()["flip"].flag() ? -1 : 1, 1);
  const Vec2 feet = fits ? Vec2(restBounds_.center().x, restBounds_.high().y) : Vec2(0, 0);
  fitter_->setScale(scale);
  fitter_->setPosition(Vec2(size().x / 2, size().y) - feet * scale);
}

Particles::Particles(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)), particles_(add<butai::Particles>(properties()["file"].text())) {
  Particles::resized();
}

void Particles::changed(const tiled::WidgetData& before) {
  if (properties()["file"] != before.properties["file"]) particles_->setEffect(properties()["file"].text());
}

void Particles::resized() { particles_->setPosition(size() / 2.0F); }

}  // namespace butai::ui
