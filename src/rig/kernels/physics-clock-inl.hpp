// The clocks of physics constraints, which take whole steps of a fixed length.
//
// The time that is left over waits for the next update, so the steps taken do not depend on the frame rate. This is
// scalar work in doubles, lane by lane, and is done once for a run of constraints that keep the same time.

#include <tuple>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// How far each lane's simulation moves on in this update.
struct PhysicsClock {
  Mask advances, primed;
  Real elapsed, steps;
  int mostSteps;
  /// How much of the latest step is still to be shown, before and after the update. Zero where nothing interpolates.
  Real behindBefore, behindAfter;
};

HWY_INLINE bool spendsTime(const PhysicsSpec& spec) {
  return spec.x > 0 || spec.y > 0 || spec.rotate > 0 || spec.shearX > 0 || spec.scaleX > 0;
}

/// Adds the time since each lane's last update to its unspent time, and counts the whole steps in that.
HWY_NOINLINE inline PhysicsClock advanceClocks(const Batch& batch, const PhysicsSpec& spec, LaneBits running) {
  // After a long pause, an oscillator has come to rest well within this many.
  constexpr int kMostSteps = 4096;
  const double step = 1.0 / spec.fps;
  const bool spends = spendsTime(spec);
  LaneArray elapsed = {}, steps = {}, before = {}, after = {};
  LaneBits advances = 0, primed = 0;
  int mostSteps = 0;
  for (std::size_t lane = 0; lane < batch.members.size(); ++lane) {
    if ((running >> lane & 1U) == 0) continue;
    PuppetState& puppet = batch.puppet(lane);
    PhysicsState& state = puppet.physics[spec.state];
    if (puppet.physicsMode == PhysicsMode::Reset) state.reset(puppet.clock);
    double unspent = state.time.unspent;
    before[lane] = static_cast<float>(unspent);
    if (puppet.physicsMode != PhysicsMode::Hold) {
      const double passed = std::max(puppet.clock - state.time.lastClock, 0.0);
      unspent += passed;
      int count = 0;
      if (state.primed != 0 && spends) {
        for (; unspent >= step && count < kMostSteps; ++count) unspent -= step;
        if (count == kMostSteps) unspent = std::fmod(unspent, step);
      }
      advances |= 1U << lane;
      primed |= state.primed != 0 ? 1U << lane : 0;
      mostSteps = std::max(mostSteps, count);
      elapsed[lane] = static_cast<float>(passed);
      steps[lane] = static_cast<float>(count);
      state.time.lastClock = puppet.clock;
      state.time.unspent = unspent;
    }
    after[lane] = static_cast<float>(unspent);
  }
  for (std::size_t lane = batch.members.size(); lane < kLanes; ++lane) {
    for (LaneArray* numbers : {&elapsed, &steps, &before, &after}) (*numbers)[lane] = numbers->front();
    advances |= (advances & 1U) << lane;
    primed |= (primed & 1U) << lane;
  }
  const auto behind = [&](const LaneArray& unspent) HWY_ATTR {
    return batch.rules.physicsInterpolates
               ? greater(negMulAdd(load(unspent.data()), static_cast<float>(spec.fps), 1), 0)
               : Real(0);
  };
  return {maskOf(advances), maskOf(primed), load(elapsed.data()), load(steps.data()),
          mostSteps,        behind(before), behind(after)};
}

/// A puppet's constraints nearly always keep the same time, so one that starts as the last did takes over its result.
class PhysicsClocks {
 public:
  HWY_INLINE void open(const Batch& batch) {
    resets_ = false;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      states_[lane] = batch.puppet(lane).physics.data();
      resets_ = resets_ || batch.puppet(lane).physicsMode == PhysicsMode::Reset;
    }
    kind_ = {};
  }

  [[nodiscard]] PhysicsState& state(std::size_t lane, const PhysicsSpec& spec) const {
    return states_[lane][spec.state];
  }

  HWY_INLINE const PhysicsClock& advance(const Batch& batch, const PhysicsSpec& spec, LaneBits running) {
    const Kind kind = {spec.fps, spendsTime(spec), running};
    if (kind == kind_ && !resets_ && startsAsBefore(spec)) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) state(lane, spec).time = after_[lane];
      return clock_;
    }
    kind_ = kind;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      before_[lane] = state(lane, spec).time;
      primed_[lane] = state(lane, spec).primed;
    }
    clock_ = advanceClocks(batch, spec, running);
    for (std::size_t lane = 0; lane < kLanes; ++lane) after_[lane] = state(lane, spec).time;
    return clock_;
  }

 private:
  /// The steps in a second, whether they are taken, and the lanes that run.
  using Kind = std::tuple<std::int32_t, bool, LaneBits>;

  [[nodiscard]] HWY_INLINE bool startsAsBefore(const PhysicsSpec& spec) const {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    std::uint64_t differences = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const PhysicsState& own = state(lane, spec);
      differences |= (bits(own.time.unspent) ^ bits(before_[lane].unspent)) |
                     (bits(own.time.lastClock) ^ bits(before_[lane].lastClock)) |
                     (std::bit_cast<std::uint32_t>(own.primed) ^ std::bit_cast<std::uint32_t>(primed_[lane]));
    }
    return differences == 0;
  }

  std::array<PhysicsState*, kLanes> states_;
  bool resets_;
  Kind kind_;
  std::array<PhysicsTime, kLanes> before_, after_;
  LaneArray primed_;
  PhysicsClock clock_;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
