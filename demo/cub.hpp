#pragma once

#include <butai/scene/model.hpp>

namespace demo {

using namespace butai;

/// The pickup: an outlined 3D model, which a 2D layer places, moves and picks as it does a sprite.
class Cub final : public Model {
 public:
  explicit Cub(Scene& scene);

  [[nodiscard]] Rect body() const { return Rect::between(position() - Vec2(30, 90), position() + Vec2(30, 0)); }
  /// Has it leap away in joy. False if it was rescued before.
  bool rescue();

 private:
  bool rescued_ = false;
};

}  // namespace demo
