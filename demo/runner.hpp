#pragma once

#include <butai/scene/character.hpp>
#include <butai/tilemap/tile_map.hpp>

namespace demo {

using namespace butai;

/// A Spine fox that runs, jumps and falls. Its position is between its feet.
class Runner : public Character {
 public:
  Runner(Scene& scene, Ref<TileMap> map, float size);

  [[nodiscard]] Rect body() const;
  /// -1 is left and 1 is right.
  [[nodiscard]] float facing() const { return scale().x < 0 ? -1 : 1; }
  [[nodiscard]] bool grounded() const { return grounded_; }
  [[nodiscard]] bool fellOut() const { return body().y > map_->localBounds().high().y; }

 protected:
  /// Heads for a speed, in pixels a second, and moves. `grip` is how quickly it gets there.
  void move(float speed, float grip, Seconds elapsed);
  void jump(float speed);
  /// Whether the last move ended at a wall.
  [[nodiscard]] bool blocked() const { return blocked_; }
  [[nodiscard]] Vec2& velocity() { return velocity_; }

 private:
  /// Its body, around its position.
  [[nodiscard]] Rect box() const { return Rect::between(Vec2(-55, -230) * size_, Vec2(55, 0) * size_); }
  void chooseAnimation();

  Ref<TileMap> map_;
  float size_;
  Vec2 velocity_{0, 0};
  bool grounded_ = true;
  bool blocked_ = false;
};

}  // namespace demo
