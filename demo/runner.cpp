#include "runner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace demo {
namespace {

constexpr float kGravity = 2800;

}  // namespace

Runner::Runner(Scene& scene, Ref<TileMap> map, float size)
    : Character(scene, "fox/fox.json"), map_(std::move(map)), size_(size) {
  setScale(size);
  setDefaultMix(0.1);
  setUpdating(true);
}

Rect Runner::body() const { return Rect::between(position() + box().low(), position() + box().high()); }

void Runner::jump(float speed) {
  velocity_.y = -speed;
  grounded_ = false;
}

void Runner::move(float speed, float grip, Seconds elapsed) {
  const auto step = static_cast<float>(elapsed);
  // Half of the gravity on each side of the move makes a jump as high at any frame rate.
  const float pull = kGravity * step / 2;
  velocity_ = {std::lerp(speed, velocity_.x, std::exp(-grip * step)), velocity_.y + pull};
  const SlideResult moved = map_->moveAndSlide(*this, velocity_, elapsed, {.box = box(), .sideView = true});
  grounded_ = moved.onFloor;
  blocked_ = moved.onWall;
  velocity_.y = grounded_ ? 0 : moved.velocity.y + pull;
  // The level has no walls at its ends.
  const float reach = box().width / 2;
  setPosition({std::max(std::min(position().x, map_->localBounds().high().x - reach), reach), position().y});

  if (speed != 0) setScale({std::copysign(size_, speed), size_});
  chooseAnimation();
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
