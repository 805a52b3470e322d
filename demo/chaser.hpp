#pragma once

#include "runner.hpp"

namespace demo {

/// A frost fox: the player's rig in another skin. The stage poses and draws all of them as one batch.
class Chaser final : public Runner {
 public:
  /// `temper`, from 0 to 1, makes it smaller and quicker.
  Chaser(Scene& scene, Ref<TileMap> map, Ref<Node> prey, float temper);

 private:
  void update(Seconds elapsed) override;

  Ref<Node> prey_;
  float speed_;
};

}  // namespace demo
