#pragma once

#include <functional>

#include "runner.hpp"

namespace demo {

/// The player. Track 0 moves the whole body, and an attack plays over it on track 1.
class Fox final : public Runner {
 public:
  /// `throwFire` is called at the moment of each attack that the animator keyed, with the place of the paw.
  Fox(Scene& scene, Ref<TileMap> map, Vec2 start, std::function<void(Vec2)> throwFire);

  [[nodiscard]] int hearts() const { return hearts_; }
  /// It is safe while it blinks, after a hurt.
  [[nodiscard]] bool safe() const { return blinking_.running(); }
  void hurt();
  /// Takes the controls from the player.
  void retire() { playing_ = false; }

 private:
  void update(Seconds elapsed) override;
  void followJumpButton(Seconds elapsed);

  int hearts_ = 5;
  bool playing_ = true;
  ActionHandle blinking_;
  Vec2 footing_;
  Vec2 lastFooting_;  ///< Where it comes back after a fall.
  double sinceGround_ = 0;
  double sinceJumpPress_ = 1;
};

}  // namespace demo
