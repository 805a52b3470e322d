#include "villager.hpp"

#include <algorithm>
#include <cmath>

#include <butai/butai.hpp>

#include "story.hpp"

namespace demo {
namespace {

constexpr float kStrollSpeed = 70;

}  // namespace

void wearHat(Character& wearer, std::string_view hat) {
  if (hat.empty()) {
    wearer.clearSlotImage("hat");
  } else {
    wearer.setSlotImage("hat", hatPicture(hat), {.size = Vec2(220, 160), .offset = {6, -108}});
  }
}

Villager::Villager(Scene& scene, Ref<TileMap> map, const std::string& who, Vec2 place)
    : Character(scene, "demo/village/folk.json"), map_(std::move(map)), size_(who == "child" ? 0.27F : 0.36F) {
  setName(who);
  setSkin(who);
  setScale(size_);
  teleport(place);
  setDefaultMix(150ms);
  showPace(0);
  add<Shape>(Figure::ellipse({-80, -22, 160, 44}), {.fill = Color::rgb(0x1f1d42, 0.3F)})->setOrder(-1);
}

void Villager::lookAt(Vec2 point) {
  const float way = point.x - position().x;
  if (std::abs(way) > 0.1F) setScale({std::copysign(size_, way), size_});
}

void Villager::steer(Vec2 velocity, Seconds elapsed) {
  lookAt(position() + velocity);
  showPace(glm::length(map_->moveAndSlide(*this, velocity, elapsed, {.box = kFeet}).velocity));
}

ActionHandle Villager::walkTo(Vec2 goal, float speed) {
  walk_.cancel();
  const MapPath path = map_->findPath(position(), goal, {.box = kFeet, .nearest = true});
  showPace(speed);
  const auto turn = [this](Vec2 way) { lookAt(position() + way); };
  return walk_ = run(sequence(map_->walk(path, speed, {.onTurn = turn}), call([this] { showPace(0); })));
}

void Villager::stop() {
  stroll_.cancel();
  walk_.cancel();
  showPace(0);
}

void Villager::stroll() {
  if (!stops_.empty() && !stroll_.running()) stroll_ = run(visitStops());
}

Script Villager::visitStops() {
  for (;; ++nextStop_) {
    co_await 2s;
    co_await walkTo(stops_[nextStop_ % stops_.size()], kStrollSpeed);
  }
}

void Villager::showPace(float speed) {
  const bool runs = speed > 120;
  const std::string_view wanted = runs ? "run" : speed > 5 ? "walk" : "idle";
  if (current(0).animation() != wanted) play(0, wanted, {.loop = true});
  // At these speeds of the rig's, its feet do not slide.
  current(0).setTimeScale(wanted == "idle" ? 1 : std::min(speed / ((runs ? 320.0F : 100.0F) * size_), 1.8F));
}

}  // namespace demo
