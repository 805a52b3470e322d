#pragma once

#include <functional>

#include <butai/scene/sprite.hpp>

#include "runner.hpp"
#include "story.hpp"

namespace demo {

/// The player. Track 0 moves the whole body, and an attack plays over it on track 1.
class Fox final : public Runner {
 public:
  /// `throwFire` is called at the moment of each attack that the animator keyed, with the place of the paw.
  Fox(Scene& scene, Ref<TileMap> map, Vec2 start, SharedStory story, std::function<void(Vec2)> throwFire);

  [[nodiscard]] int hearts() const { return story_->hearts; }
  /// It is safe while it blinks, after a hurt.
  [[nodiscard]] bool safe() const { return blinking_.running(); }
  void hurt();
  void wearHat();
  /// Takes the controls from the player.
  void retire() { playing_ = false; }

 private:
  void update(Seconds elapsed) override;
  void followJumpButton(Seconds elapsed);

  SharedStory story_;
  Ref<Sprite> hat_;
  bool playing_ = true;
  ActionHandle blinking_;
  Vec2 footing_;
  Vec2 lastFooting_;  ///< Where it comes back after a fall.
  double sinceGround_ = 0;
  double sinceJumpPress_ = 1;
};

}  // namespace demo
