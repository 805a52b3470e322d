#include "fox.hpp"

#include <butai/butai.hpp>

namespace demo {
namespace {

constexpr float kFoxSize = 0.44F;
constexpr float kRunSpeed = 380;
constexpr float kJumpSpeed = 1000;
constexpr float kHopSpeed = 450;
constexpr double kJumpGrace = 0.1;  // A press this much too early or too late still jumps.

}  // namespace

Fox::Fox(Scene& scene, Ref<TileMap> map, Vec2 start, SharedStory story, std::function<void(Vec2)> throwFire)
    : Runner(scene, std::move(map), kFoxSize), story_(std::move(story)), footing_(start), lastFooting_(start) {
  setName("fox");
  teleport(start);
  wearHat();
  playEventAudio();  // The rig's "footstep" events name their sound.
  onEvent("hit", [this, throwFire = std::move(throwFire)](const TrackEvent&) {
    throwFire(worldTransform().flat() * bone("hand").world().position());
  });
}

void Fox::wearHat() {
  if (hat_) hat_->remove();
  if (story_->hat.empty()) return;
  // This rig has no slot for a hat, so it is a node that follows the head.
  hat_ = inSlot("head")->add<Sprite>(hatPicture(story_->hat));
  hat_->setName("hat");
  hat_->setPosition({6, -108});
  hat_->setScale(2.0F / 3);
}

void Fox::hurt() {
  if (!playing_) return;
  --story_->hearts;
  scene().freeze(120ms);
  scene().root().camera().shake(10, 300ms);
  blinking_.cancel();
  blinking_ = run(parallel(playSound("demo/hurt.ogg"), blink(1400ms, {.times = 7, .lowest = 0.2F})));
  run(sequence(tintTo(Color::rgb(0xff5050), 50ms), tintTo(Color{}, 400ms)));
}

void Fox::update(Seconds elapsed) {
  const Input& input = scene().input();
  if (playing_) followJumpButton(elapsed);
  const bool attacks = input.pressed("attack") || input.held("attack");
  if (playing_ && attacks && current(1).animation() != "attack") {
    play(1, "attack", {.mix = 50ms, .timeScale = 1.7});
    queueFadeOut(1, 100ms);
  }
  float direction = input.axis("left", "right");
  if (input.held(Mouse::Left)) {
    const float way = input.mousePosition().x - localToScreen(Vec2(0)).x;
    if (std::abs(way) > 24) direction = std::copysign(1.0F, way);
  }
  move(playing_ ? kRunSpeed * direction : 0, 18, elapsed);

  // Some steps back from the edge, so that a player who still holds the key has time to jump.
  if (grounded() && std::abs(position().x - footing_.x) > 100) lastFooting_ = std::exchange(footing_, position());
  if (fellOut()) {
    hurt();
    teleport(footing_ = lastFooting_);
    velocity() = {0, 0};
  }
}

void Fox::followJumpButton(Seconds elapsed) {
  const Input& input = scene().input();
  sinceGround_ = grounded() ? 0 : sinceGround_ + elapsed;
  sinceJumpPress_ = input.pressed("jump") ? 0 : sinceJumpPress_ + elapsed;
  if (sinceGround_ < kJumpGrace && sinceJumpPress_ < kJumpGrace) {
    sinceGround_ = sinceJumpPress_ = kJumpGrace;
    jump(kJumpSpeed);
    run(playSound("demo/jump.ogg", {.volume = 0.4F}));
  }
  // Letting go early makes a lower jump.
  if (!input.held("jump")) velocity().y = std::max(velocity().y, -kHopSpeed);
}

}  // namespace demo
