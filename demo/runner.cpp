#include "runner.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

constexpr float kGravity = 2800;
constexpr double kLongestStep = 0.02;  // A longer one could pass through a ledge.
constexpr float kClearance = 0.01F;    // Keeps rounding from leaving a body inside a wall.

}  // namespace

Terrain Terrain::of(const tiled::Map& map) {
  Terrain terrain{.bounds = map.bounds()};
  for (const auto& shape : map.collisionShapes({.layer = "ground"})) terrain.walls.push_back(shape.bounds);
  for (const auto& shape : map.collisionShapes({.layer = "ledges"})) terrain.ledges.push_back(shape.bounds);
  return terrain;
}

Runner::Runner(Scene& scene, const Terrain& terrain, float size)
    : Character(scene, "fox/fox.json"), terrain_(&terrain), size_(size) {
  setScale(size);
  setDefaultMix(0.1);
  setUpdating(true);
}

Rect Runner::body() const {
  return Rect::between(position() - Vec2(55, 230) * size_, position() + Vec2(55, 0) * size_);
}

void Runner::jump(float speed) {
  velocity_.y = -speed;
  grounded_ = false;
}

void Runner::move(float speed, float grip, Seconds elapsed) {
  const int steps = static_cast<int>(std::ceil(elapsed / kLongestStep));
  for (int i = 0; i < steps; ++i) {
    const auto step = static_cast<float>(elapsed / steps);
    velocity_.x = std::lerp(speed, velocity_.x, std::exp(-grip * step));
    moveAcross(velocity_.x * step);
    const float drop = (velocity_.y + (kGravity * step / 2)) * step;
    velocity_.y += kGravity * step;
    moveDown(drop);
  }
  if (speed != 0) setScale({std::copysign(size_, speed), size_});
  chooseAnimation();
}

void Runner::moveAcross(float distance) {
  const float reach = (body().width / 2) + kClearance;
  const float x = std::max(std::min(position().x + distance, terrain_->bounds.high().x - reach), reach);
  setPosition({x, position().y});
  blocked_ = false;
  for (const Rect& wall : terrain_->walls) {
    if (!wall.overlaps(body())) continue;
    setPosition({x < wall.center().x ? wall.x - reach : wall.high().x + reach, position().y});
    blocked_ = true;
  }
}

void Runner::moveDown(float distance) {
  const float before = position().y;
  setPosition(position() + Vec2(0, distance));
  grounded_ = false;
  for (const std::vector<Rect>* floors : {&terrain_->walls, &terrain_->ledges}) {
    for (const Rect& top : *floors) {
      if (distance <= 0 || before > top.y || !top.overlaps(body())) continue;
      setPosition({position().x, top.y - kClearance});
      velocity_.y = 0;
      grounded_ = true;
    }
  }
}

void Runner::chooseAnimation() {
  const float speed = std::abs(velocity_.x);
  const std::string_view wanted = !grounded_ ? "jump" : speed > 30 ? "run" : "idle";
  if (current(0).animation() != wanted) {
    // Of the jump, only the part in the air.
    play(0, wanted, grounded_ ? TrackOptions{.loop = true} : TrackOptions{.timeScale = 0.8, .start = 0.3, .end = 0.8});
  }
  if (wanted == "run") current(0).setTimeScale(std::min(speed / (320 * size_), 1.8F));
}

}  // namespace demo
