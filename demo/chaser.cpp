#include "chaser.hpp"

#include <cmath>

namespace demo {

Chaser::Chaser(Scene& scene, Ref<TileMap> map, Ref<Node> prey, float temper)
    : Runner(scene, std::move(map), std::lerp(0.31F, 0.23F, temper)),
      prey_(std::move(prey)),
      speed_(std::lerp(110.0F, 230.0F, temper)) {
  setName("chaser");
  setSkin("arctic");
  setColor(Color::rgb(0x9cc4ff));
  play(0, "run", {.loop = true, .time = temper});
}

void Chaser::update(Seconds elapsed) {
  // It turns only once it is well past its prey, so that a pack swarms rather than piles up.
  const float way = prey_->position().x - position().x;
  const float heading = std::abs(way) > speed_ / 2 ? way : facing();
  move(std::copysign(speed_, heading), 5, elapsed);
  if (grounded() && blocked()) jump(700);
  if (fellOut()) remove();
}

}  // namespace demo
