#include "level.hpp"

#include <cmath>
#include <string>

#include <butai/butai.hpp>

#include "hud_screen.hpp"
#include "menus.hpp"
#include "touch_screen.hpp"

namespace demo {
namespace {

constexpr float kWakeDistance = 850;  // Just off the screen.
constexpr float kFireRange = 420;
constexpr float kCharmedFireRange = 600;
constexpr Vec2 kFireReach{36, 50};

}  // namespace

std::vector<AssetRequest> Level::needs() const {
  std::vector all = {asset<TexturedMap>("demo/level.tmx"), asset<TexturedRig>("fox/fox.json"),
                     asset<TexturedModel>("models/kit.glb"), asset<ParticleEffect>("effects/sparks.json")};
  need<TexturedRig>(all, {"village/folk.json"});
  need<Texture>(all, {"hearts.png", "touch-left.png", "touch-right.png", "touch-jump.png", "touch-fire.png"});
  need<ParticleEffect>(all, {"burst.json", "foxfire.json", "petals.json"});
  need<Sound>(all,
              {"burst.ogg", "chase.ogg", "hurt.ogg", "jump.ogg", "lost.ogg", "rescue.ogg", "throw.ogg", "won.ogg"});
  return all;
}

void Level::create() {
  map_ = add<TileMap>("demo/level.tmx", {.filter = Filter::Linear});
  story_->hearts = kMostHearts;

  actors_ = add();
  placeObjects(map_->map());
  flames_ = add<Particles>("demo/burst.json", {.emitting = false});
  sparks_ = add<Particles>("effects/sparks.json", {.emitting = false});
  camera().setLimits(Rect{0, 48, map_->localBounds().width, screenSize().y});
  camera().follow(fox_, {.offset = {160, 0}, .lag = 80ms});

  const auto front = add<Layer>();
  front->add<Particles>("demo/petals.json");
  touchButtons_ = front->add<TouchScreen>();
  hud_ = front->add<HudScreen>();
  hud_->pause->onClick([this] { pause(); });
  followDevice();
  app().audio().playMusic("demo/chase.ogg", {.crossfade = 500ms});
}

void Level::placeObjects(const tiled::Map& map) {
  for (const tiled::Object* sign : map.objectsOfClass("Sign")) {
    const auto text =
        signs_.emplace_back(actors_->add<Text>("", {.size = 28, .outline = {Color::rgb(0x2c1b45), 4}, .bold = true}));
    text->setPosition(sign->position);
    text->setName(std::string(sign->properties["textKey"].text()));
  }
  for (const tiled::Object* place : map.objectsOfClass("Cub")) {
    const auto cub = cubs_.emplace_back(actors_->add<Cub>());
    cub->setPosition(place->position);
    cub->onClick([this, cub] { rescue(*cub); });
  }
  for (const tiled::Object* pack : map.objectsOfClass("Pack")) {
    packs_.push_back({pack->bounds(), pack->properties["count"].integer(1)});
  }
  if (const tiled::Object* home = map.object("home")) home_ = home->bounds();

  const tiled::Object* start = map.object("start");
  fox_ =
      actors_->add<Fox>(map_, start != nullptr ? start->position : Vec2(0), story_, [this](Vec2 at) { throwFire(at); });
  fox_->setOrder(1);
}

void Level::update(Seconds /*elapsed*/) {
  std::erase_if(chasers_, [](const Ref<Chaser>& chaser) { return !chaser; });
  if (over_) return;
  if (input().pressed("pause")) pause();
  if (input().lastDevice() != device_) followDevice();

  wakePacks();
  for (const Ref<Chaser>& chaser : chasers_) {
    if (fox_->safe() || !chaser->body().overlaps(fox_->body())) continue;
    burn(*chaser);
    if (!fox_->grounded()) continue;  // Landing on one costs nothing.
    fox_->hurt();
    input().rumble();
  }
  for (const Ref<Cub>& cub : cubs_) {
    if (cub->body().overlaps(fox_->body())) rescue(*cub);
  }
  judge();
}

void Level::windowFocusChanged(bool focused) {
  if (!focused) pause();
}

void Level::pause() {
  if (!over_) app().push<Pause>({}, story_);
}

/// The player may have changed hats, or keys.
void Level::overlayClosed() {
  fox_->wearHat();
  followDevice();
}

void Level::followDevice() {
  device_ = input().lastDevice();
  touchButtons_->setVisible(device_ == InputDevice::Touch);
  const char* variant = device_ == InputDevice::Touch ? ".touch" : device_ == InputDevice::Mouse ? ".mouse" : "";
  std::vector<Placeholder> labels;
  labels.reserve(kActions.size());
  for (const std::string_view action : kActions) labels.emplace_back(action, input().label(action));
  for (const Ref<Text>& sign : signs_) sign->setPhrase({std::string(sign->name()) + variant, labels});
}

void Level::wakePacks() {
  for (Pack& pack : packs_) {
    if (pack.area.x - fox_->position().x > kWakeDistance) continue;
    for (int i = 0; i < pack.count; ++i) {
      const float temper = std::fmod(0.618F * static_cast<float>(i), 1.0F);  // Evenly spread, in no visible order.
      const float along = static_cast<float>(i) / static_cast<float>(pack.count);
      const auto chaser = chasers_.emplace_back(actors_->add<Chaser>(map_, fox_, temper));
      chaser->teleport({pack.area.x + (along * pack.area.width), pack.area.y});
    }
    pack.count = 0;
  }
}

void Level::throwFire(Vec2 from) {
  const auto fire = actors_->add<Particles>("demo/foxfire.json", {.removeWhenFinished = true});
  fire->setOrder(2);
  fire->setPosition(from);
  const float range = story_->count("charm") > 0 ? kCharmedFireRange : kFireRange;
  fire->run(sequence(playSound("demo/throw.ogg", {.volume = 0.5F}), moveBy({range * fox_->facing(), 0}, 450ms),
                     call([fire] { fire->setEmitting(false); })));
  fire->onUpdate([this, fire, hasHit = false](Seconds) mutable {
    const Rect reach = Rect::between(fire->position() - kFireReach, fire->position() + kFireReach);
    for (const Ref<Chaser>& chaser : chasers_) {
      if (!chaser || !fire->emitting() || !chaser->body().overlaps(reach)) continue;
      burn(*chaser);
      ++story_->coins;
      // A hit stop for each of a pack would stutter.
      if (!std::exchange(hasHit, true)) freeze(60ms);
    }
  });
}

void Level::burn(Chaser& chaser) {
  flames_->burst(chaser.body().center());
  const float pitch = 0.3F / chaser.scale().y;  // Small ones sound higher.
  audio().play("demo/burst.ogg", {.volume = 0.45F, .pitch = pitch});
  chaser.remove();
}

void Level::rescue(Cub& cub) {
  if (over_ || !cub.rescue()) return;
  ++rescued_;
  sparks_->burst(cub.body().center());
  hud_->cubs->run(sequence(moveBy({0, -10}, 80ms), ease(moveBy({0, 10}, 400ms), Ease::OutBounce)));
}

void Level::judge() {
  const bool allFound = std::cmp_equal(rescued_, cubs_.size());
  const bool atHome = home_.overlaps(fox_->body());
  hud_->hearts->setValue(static_cast<float>(fox_->hearts()));
  hud_->coins->setText(std::to_string(story_->coins));
  hud_->cubs->setText(std::to_string(rescued_) + " / " + std::to_string(cubs_.size()));
  hud_->missing->setVisible(atHome && !allFound);
  hud_->homeward->setVisible(allFound && !atHome && fox_->hearts() > 0);

  const bool won = allFound && atHome;
  if (!won && fox_->hearts() > 0) return;
  over_ = true;
  fox_->retire();
  if (won) {
    for (const Ref<Chaser>& chaser : chasers_) {
      if (chaser) burn(*chaser);
    }
  } else {
    sparks_->burst(fox_->body().center());
    fox_->run(fadeOut(600ms));
  }
  app().mixer().music().stop(1s);
  app().push<Outcome>({.delay = 1200ms}, story_, won, rescued_);
}

}  // namespace demo
