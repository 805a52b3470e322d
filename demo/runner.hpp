#pragma once

#include <vector>

#include <butai/scene/character.hpp>
#include <butai/tiled/map.hpp>

namespace demo {

using namespace butai;

/// What there is to stand on, from the collision shapes of the map's tiles.
struct Terrain {
  [[nodiscard]] static Terrain of(const tiled::Map& map);

  Rect bounds;
  std::vector<Rect> walls;
  std::vector<Rect> ledges;  ///< Solid only from above.
};

/// A Spine fox that runs, jumps and falls. Its position is between its feet.
class Runner : public Character {
 public:
  /// The terrain must outlive it.
  Runner(Scene& scene, const Terrain& terrain, float size);

  [[nodiscard]] Rect body() const;
  /// -1 is left and 1 is right.
  [[nodiscard]] float facing() const { return scale().x < 0 ? -1 : 1; }
  [[nodiscard]] bool grounded() const { return grounded_; }
  [[nodiscard]] bool fellOut() const { return body().y > terrain_->bounds.high().y; }

 protected:
  /// Heads for a speed, in pixels a second, and moves. `grip` is how quickly it gets there.
  void move(float speed, float grip, Seconds elapsed);
  void jump(float speed);
  /// Whether the last move ended at a wall.
  [[nodiscard]] bool blocked() const { return blocked_; }
  [[nodiscard]] Vec2& velocity() { return velocity_; }

 private:
  void moveAcross(float distance);
  void moveDown(float distance);
  void chooseAnimation();

  const Terrain* terrain_;
  float size_;
  Vec2 velocity_{0, 0};
  bool grounded_ = true;
  bool blocked_ = false;
};

}  // namespace demo
