#include "fox.hpp"

#include <butai/butai.hpp>

#include "touch_buttons.hpp"

namespace demo {
namespace {

constexpr float kFoxSize = 0.44F;
constexpr float kRunSpeed = 380;
constexpr float kJumpSpeed = 1000;
constexpr float kHopSpeed = 450;
constexpr double kJumpGrace = 0.1;  // A press this much too early or too late still jumps.

}  // namespace

Fox::Fox(Scene& scene, Ref<TileMap> map, Vec2 start, std::function<void(Vec2)> throwFire)
    : Runner(scene, std::move(map), kFoxSize), footing_(start), lastFooting_(start) {
  setName("fox");
  teleport(start);
  playEventAudio();  // The rig's "footstep" events name their sound.
  onEvent("hit", [this, throwFire = std::move(throwFire)](const TrackEvent&) {
    throwFire(worldTransform().flat() * bone("hand").world().position());
  });
}

void Fox::hurt() {
  if (!playing_) return;
  --hearts_;
  blinking_.cancel();
  blinking_ = run(parallel(playSound("demo/hurt.ogg"), blink(1400ms, {.times = 7, .lowest = 0.2F})));
  run(sequence(tintTo(Color::rgb(0xff5050), 50ms), tintTo(Color{}, 400ms)));
}

void Fox::update(Seconds elapsed) {
  const Input& input = scene().input();
  if (playing_) followJumpButton(elapsed);
  const bool attacks = input.pressed("attack") || input.held("attack") || isPressed(input, TouchButton::Attack) ||
                       isHeld(input, TouchButton::Attack);
  if (playing_ && attacks && current(1).animation() != "attack") {
    play(1, "attack", {.mix = 50ms, .timeScale = 1.7});
    queueFadeOut(1, 100ms);
  }
  float direction = input.axis("left", "right");
  if (isHeld(input, TouchButton::Left)) direction = -1;
  if (isHeld(input, TouchButton::Right)) direction = 1;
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
  sinceJumpPress_ = input.pressed("jump") || isPressed(input, TouchButton::Jump) ? 0 : sinceJumpPress_ + elapsed;
  if (sinceGround_ < kJumpGrace && sinceJumpPress_ < kJumpGrace) {
    sinceGround_ = sinceJumpPress_ = kJumpGrace;
    jump(kJumpSpeed);
    run(playSound("demo/jump.ogg", {.volume = 0.4F}));
  }
  // Letting go early makes a lower jump.
  if (!input.held("jump") && !isHeld(input, TouchButton::Jump)) velocity().y = std::max(velocity().y, -kHopSpeed);
}

}  // namespace demo
