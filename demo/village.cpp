#include "village.hpp"

#include <algorithm>
#include <sstream>

#include <butai/butai.hpp>

#include "game.hpp"
#include "level.hpp"
#include "menus.hpp"
#include "skip_screen.hpp"
#include "slots.hpp"
#include "village_screen.hpp"

namespace demo {
namespace {

constexpr float kHeroSpeed = 260;
constexpr float kReach = 110;

/// The places that a villager's property "stops" names.
std::vector<Vec2> stopsOf(const tiled::Object& villager, const tiled::Map& map) {
  std::vector<Vec2> stops;
  std::istringstream names{std::string(villager.properties["stops"].text())};
  for (std::string name; std::getline(names, name, ',');) {
    if (const tiled::Object* stop = map.object(name)) stops.push_back(stop->position);
  }
  return stops;
}

}  // namespace

std::vector<AssetRequest> Village::needs() const {
  std::vector all = {asset<TexturedMap>(story_->map), asset<TexturedRig>("demo/village/folk.json"),
                     asset<TexturedRig>("fox/fox.json"), asset<TexturedModel>("models/kit.glb")};
  need<Texture>(all, {"village/bubble.png", "village/cursor.png", "village/glow.png", "village/icon-coin.png",
                      "village/message.png", "village/plate.png", "panel.png"});
  need<ParticleEffect>(all, {"village/fireflies.json", "village/fireworks.json", "village/frost.json"});
  need<Sound>(all,
              {"village/bell.ogg", "village/coin.ogg", "village/door.ogg", "village/gust.ogg", "village/village.ogg"});
  return all;
}

void Village::create() {
  story_->hearts = kMostHearts;
  world_ = add();
  map_ = world_->add<TileMap>(story_->map, {.filter = Filter::Linear});
  map_->setName("map");
  things_ = map_->layerNode("things");
  things_->setSortsByY(true);
  hero_ = things_->add<Villager>(map_, "hero", arrival_.empty() ? story_->position : mark(arrival_));
  placeObjects(map_->map());
  watchExits();
  bubble_ = add<Sprite>("demo/village/bubble.png");
  camera().setLimits(map_->localBounds());
  camera().follow(hero_, {.offset = {0, -40}, .lag = 120ms});

  sky_ = add<Layer>();
  hud_ = add<Layer>()->add<VillageScreen>();
  hud_->pause->onClick([this] { pause(); });
  hud_->goal->setPhrase(story_->goal());
  talk_ = add<Conversation>(story_);
  const auto skip = add<Layer>()->add<SkipScreen>();
  skip->skip->onClick([this] { script_.skip(); });
  skip_ = skip;
  skip_->setVisible(false);
  overlayClosed();

  app().audio().playMusic("demo/village/village.ogg", {.crossfade = 1s, .restart = false});
  setLit(story_->chapter == Chapter::Opening || story_->map != kVillageMap, 0);
  if (story_->chapter == Chapter::Opening) script_ = run(opening());
  if (story_->chapter == Chapter::Festival) script_ = run(finale());
}

void Village::placeObjects(const tiled::Map& map) {
  for (const tiled::Object* place : map.objectsOfClass("Villager")) {
    const auto villager = things_->add<Villager>(map_, place->name, place->position);
    villager->lookAt(hero_->position());
    villager->setStops(stopsOf(*place, map));
    villager->stroll();
    targets_.emplace_back(villager);
  }
  for (const tiled::Object* shrine : map.objectsOfClass("Shrine")) targets_.push_back(map_->objectNode(shrine->id));
  // Beside the map and not in it, so that the night's tint leaves them bright.
  for (const tiled::Object* lantern : map.objectsOfClass("Lantern")) {
    const tiled::Properties& flame = lantern->properties;
    const auto glow = glows_.emplace_back(world_->add<Sprite>("demo/village/glow.png", {.blend = Blend::Additive}));
    glow->setPosition(lantern->position + Vec2(flame["glowX"].number(), flame["glowY"].number()));
  }
}

void Village::watchExits() {
  const auto enterDoor = [this](const tiled::Object& door) {
    if (std::exchange(leaving_, true)) return;
    story_->map = door.properties["map"].text();
    app().audio().play("demo/village/door.ogg");
    app().change<Village>(kFade, story_, std::string(door.properties["to"].text()));
  };
  const auto enterGate = [this](const tiled::Object&) {
    if (!std::exchange(leaving_, true)) app().change<Level>(kFade, story_);
  };
  map_->onEnter(hero_, "Door", enterDoor, {.box = Villager::kFeet, .ignoresStart = true});
  map_->onEnter(hero_, "Gate", enterGate, {.box = Villager::kFeet, .ignoresStart = true});
}

void Village::destroy() { story_->backlog = talk_->box()->backlog(); }

/// The player may be about to save.
void Village::overlayOpened() {
  story_->position = hero_->position();
  story_->backlog = talk_->box()->backlog();
}

/// The player may have changed hats, or options.
void Village::overlayClosed() {
  wearHat(*hero_, story_->hat);
  talk_->box()->setSpeed(app().store("settings").get("textSpeed", kTextSpeed));
}

void Village::update(Seconds elapsed) {
  if (skip_->visible() && input().pressed("pause")) script_.skip();
  if (!busy()) followPlayer(elapsed);

  const Ref<Node> target = busy() ? Ref<Node>() : withinReach();
  bubble_->setVisible(static_cast<bool>(target));
  if (target) bubble_->setPosition(target->position() - Vec2(0, 140 + (4 * std::sin(6 * scene().time()))));
  const bool usesButtons =
      input().lastDevice() == InputDevice::Keyboard || input().lastDevice() == InputDevice::Gamepad;
  hud_->hint->setVisible(target && usesButtons);
  if (hud_->hint->visible()) {
    hud_->hint->setPhrase({target.as<Villager>() ? "hint.talk" : "hint.save", {{"jump", input().label("jump")}}});
  }
  hud_->coins->setText(std::to_string(story_->coins));
  hud_->setVisible(!script_.running());
}

Vec2 Village::mark(std::string_view name) const {
  const tiled::Object* point = map_->map().object(name);
  return point != nullptr ? point->bounds().center() : map_->localBounds().center();
}

Ref<Node> Village::withinReach() const {
  const auto distance = [this](const Ref<Node>& target) {
    return glm::distance(target->position(), hero_->position());
  };
  const auto nearest = std::ranges::min_element(targets_, {}, distance);
  return nearest != targets_.end() && distance(*nearest) < kReach ? *nearest : Ref<Node>();
}

void Village::followPlayer(Seconds elapsed) {
  const Vec2 way(input().axis("left", "right"), input().axis("up", "down"));
  if (way != Vec2(0)) {
    errand_.cancel();
    if (hero_->walking()) hero_->stop();
  }
  if (!hero_->walking()) hero_->steer(way / std::max(glm::length(way), 1.0F) * kHeroSpeed, elapsed);
  for (const PointerChange& change : input().pointerChanges()) {
    if (change.type == PointerChange::Type::Down && !change.consumed)
      followPointer(map_->screenToLocal(change.position));
  }
  if (input().pressed("pause")) {
    pause();
  } else if (const Ref<Node> target = withinReach();
             target && (input().pressed("jump") || input().pressed("ui.confirm"))) {
    input().consume("jump");
    input().consume("ui.confirm");
    address(target);
  }
}

/// A click or a tap sends the hero to a place, or to someone.
void Village::followPointer(Vec2 point) {
  errand_.cancel();
  const auto pointedAt = std::ranges::find_if(targets_, [point](const Ref<Node>& target) {
    return Rect{-50, -120, 100, 140}.contains(point - target->position());
  });
  if (pointedAt != targets_.end()) {
    errand_ = run(approach(*pointedAt));
  } else {
    hero_->walkTo(point, kHeroSpeed);
  }
}

Script Village::approach(Ref<Node> target) {
  const auto arrived = [&] { return glm::distance(target->position(), hero_->position()) < kReach; };
  // Whoever strolls on meanwhile is followed, as long as there is a way.
  for (Vec2 before = hero_->position() + 1.0F; !arrived() && before != hero_->position();) {
    before = hero_->position();
    const Vec2 inFront = target->position() + Vec2(0, 64);  // So not behind a counter.
    co_await anyOf(hero_->walkTo(inFront, kHeroSpeed), until(arrived));
  }
  if (arrived() && !busy()) address(target);
}

void Village::address(const Ref<Node>& target) {
  errand_.cancel();
  hero_->stop();
  hero_->lookAt(target->position());
  if (const Ref<Villager> villager = target.as<Villager>()) {
    script_ = run(talkTo(villager));
  } else {
    app().push<SaveSlots>({}, story_, *this);
  }
}

void Village::pause() {
  if (!busy()) app().push<Pause>({}, story_, this);
}

}  // namespace demo
