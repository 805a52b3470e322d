#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "butai/rig/puppet.hpp"

namespace butai::test {

/// Makes every kind of call on a puppet of any rig. A seed gives the same calls with every compiler and library, so no
/// two rolls share a list of arguments, whose order is the compiler's choice.
class RandomCalls {
 public:
  explicit RandomCalls(std::uint32_t seed) : dice_(seed + 1) { dice_.discard(2); }

  /// About a third of them are updates.
  void make(Puppet& puppet, int count) {
    static constexpr std::array kKinds = {&RandomCalls::step,     &RandomCalls::step,      &RandomCalls::step,
                                          &RandomCalls::start,    &RandomCalls::editTrack, &RandomCalls::place,
                                          &RandomCalls::editBone, &RandomCalls::editSlot,  &RandomCalls::editWhole};
    for (int i = 0; i < count; ++i) (this->*kKinds[below(kKinds.size())])(puppet);
  }

 private:
  std::size_t below(std::size_t count) { return (dice_() >> 8) % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  /// From 0 to 1.
  float share() { return static_cast<float>(below(11)) / 10; }
  float offset() { return (static_cast<float>(below(1001)) - 500) / 7; }
  Vec2 point() { return Vec2{offset(), offset()}; }
  Color color() { return {share(), share(), share(), share()}; }
  int track() { return oneIn(2) ? 0 : static_cast<int>(below(3)); }
  template <class... Calls>
  void oneOf(const Calls&... calls) {
    std::size_t left = below(sizeof...(calls));
    ((left-- == 0 ? static_cast<void>(calls()) : void()), ...);
  }

  void step(Puppet& puppet) {
    const double dt = oneIn(6) ? share() : 1.0 / 60;
    if (!oneIn(6)) return puppet.update(dt);
    puppet.animate(dt);
    if (oneIn(2)) puppet.pose();
  }

  void start(Puppet& puppet) {
    if (puppet.rig().animations().empty()) return;
    const std::size_t animation = below(puppet.rig().animations().size());
    TrackOptions options = {.loop = !oneIn(3)};
    if (oneIn(2)) options.mix = share();
    if (oneIn(4)) options.alpha = share();
    options.time = share();
    options.reverse = oneIn(8);
    options.additive = oneIn(8);
    oneIn(3) ? puppet.queue(track(), animation, options) : puppet.play(track(), animation, options);
  }

  void editTrack(Puppet& puppet) {
    const int number = track();
    const float amount = share();
    const TrackEntry entry = puppet.current(number);
    const std::size_t animations = puppet.rig().animations().size();
    oneOf([&] { puppet.fadeOut(number, amount); }, [&] { puppet.queueFadeOut(number, amount); },
          [&] { puppet.clear(number); }, [&] { puppet.setDefaultMix(amount); },
          [&] { puppet.setTimeScale(amount + 0.5); }, [&] { entry.setTrackTime(amount); },
          [&] { entry.setTimeScale(2 * amount); }, [&] { entry.setThresholds({amount, amount, amount}); },
          [&] { animations > 0 ? puppet.setMix(below(animations), 0, amount) : void(); });
  }

  void place(Puppet& puppet) {
    const Vec2 where = point();
    oneOf([&] { puppet.setPosition(where); }, [&] { puppet.teleport(where); },
          [&] { puppet.setScale(oneIn(8) ? Vec2(0, 1) : where / 40.0F); }, [&] { puppet.setYDown(oneIn(2)); },
          [&] { puppet.movePhysics(where); }, [&] { puppet.turnPhysics(where, offset()); },
          [&] { puppet.setPhysicsForces(where / 50.0F, {0, -share()}); });
  }

  void editBone(Puppet& puppet) {
    const Bone bone = puppet.bone(below(puppet.rig().bones().size()));
    oneOf([&] { bone.setPose({point(), 9 * offset(), {share(), 1}, point()}); },
          [&] { bone.setOverride({.rotation = offset(), .alpha = share(), .additive = oneIn(2)}); },
          [&] { bone.pin(point()); }, [&] { bone.clearOverride(); },
          [&] { puppet.setRootMotion(oneIn(3) ? std::nullopt : std::optional(RootMotion{bone.index()})); });
  }

  void editSlot(Puppet& puppet) {
    const std::span<const AttachmentInfo> attachments = puppet.rig().attachments();
    if (attachments.empty()) return;
    const AttachmentInfo& attachment = attachments[below(attachments.size())];
    const Slot slot = puppet.slot(attachment.slot);
    oneOf([&] { slot.setAttachment(attachment.key); }, [&] { slot.setAttachment(""); }, [&] { slot.setColor(color()); },
          [&] { slot.setTint(color()); }, [&] { slot.setVisible(oneIn(2)); },
          [&] { slot.setImage(oneIn(3) ? std::nullopt : std::optional(LooseImage{7, point()})); },
          [&] { slot.replaceImage(oneIn(3) ? std::nullopt : std::optional(ReplacementImage{8, {4, 6}, point()})); });
  }

  void editWhole(Puppet& puppet) {
    const std::size_t skins = puppet.rig().skins().size(), constraints = puppet.rig().constraints().size();
    const std::optional<float> mix = oneIn(3) ? std::nullopt : std::optional(share());
    oneOf([&] { skins > 0 ? puppet.setSkin(below(skins)) : void(); },
          [&] { skins > 0 ? puppet.setSkins({below(skins), below(skins)}) : void(); }, [&] { puppet.resetBones(); },
          [&] { puppet.resetSlots(); }, [&] { puppet.setColor(color()); }, [&] { puppet.resetPhysics(); },
          [&] { puppet.setPhysicsMode(oneIn(2) ? PhysicsMode::Update : static_cast<PhysicsMode>(below(4))); },
          [&] { constraints > 0 ? puppet.setConstraintMix(below(constraints), mix) : void(); });
  }

  std::minstd_rand dice_;
};

}  // namespace butai::test
