// The clocks of physics constraints, which take whole steps of a fixed length.
//
// The time that is left over waits for the next update, so the steps taken do not depend on the frame rate. This is
// scalar work in doubles, lane by lane, and is done once for a run of constraints that keep the same time.

#include <algorithm>
#include <cmath>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// How far each lane's simulation moves on in this update.
struct PhysicsClock {
  Mask advances, primed;
  Real step, steps;
  Pair reach;  ///< How far a bone gets in the time that has passed, at a speed of 1 and the skeleton's scale.
  int mostSteps;
  /// How much of the latest step is still to be shown, before and after the update. Zero where nothing interpolates.
  Real behindBefore, behindAfter;
};

/// Adds the time since each lane's last update to its unspent time, and counts the whole steps in that. `rates` are the
/// steps in a second: 0 where a lane does not run, and negative where its constraint has no spring to step.
HWY_NOINLINE inline PhysicsClock advanceClocks(const Batch& batch, const LaneArrays& states, std::size_t at,
                                               Real rates) {
  // After a long pause, an oscillator has come to rest well within this many.
  constexpr int kMostSteps = 4096;
  const auto stateOf = [&](std::size_t lane) { return reinterpret_cast<PhysicsState*>(states[lane] + at); };
  LaneArray fps, elapsed = {}, steps = {}, before = {}, after = {};
  store(rates, fps.data());
  // Spare lanes share a state with another, so all are read before any is written.
  std::array<PhysicsTime, kLanes> times;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const PuppetState& puppet = batch.puppet(lane);
    if (fps[lane] != 0 && puppet.physicsMode == PhysicsMode::Reset) stateOf(lane)->reset(puppet.clock);
    times[lane] = stateOf(lane)->time;
  }
  LaneBits advances = 0, primed = 0;
  int mostSteps = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (fps[lane] == 0) continue;
    const PuppetState& puppet = batch.puppet(lane);
    const PhysicsTime time = times[lane];
    double unspent = time.primed() ? time.unspent : 0;
    before[lane] = static_cast<float>(unspent);
    if (puppet.physicsMode != PhysicsMode::Hold) {
      const double passed = std::max(puppet.clock - time.lastClock, 0.0), step = 1.0 / fps[lane];
      unspent += passed;
      int count = 0;
      if (time.primed() && step > 0) {
        for (; unspent >= step && count < kMostSteps; ++count) unspent -= step;
        if (count == kMostSteps) unspent = std::fmod(unspent, step);
      }
      advances |= 1U << lane;
      primed |= time.primed() ? 1U << lane : 0;
      mostSteps = std::max(mostSteps, count);
      elapsed[lane] = static_cast<float>(passed);
      steps[lane] = static_cast<float>(count);
      stateOf(lane)->time = {unspent, puppet.clock};
    }
    after[lane] = static_cast<float>(unspent);
  }
  const auto behind = [&](const LaneArray& unspent) HWY_ATTR {
    return batch.rules.physicsInterpolates ? greater(negMulAdd(load(unspent.data()), abs(rates), 1), 0) : Real(0);
  };
  const Pair reach = Pair{abs(batch.skeleton.scale.x), abs(batch.skeleton.scale.y)} * load(elapsed.data());
  return {maskOf(advances), maskOf(primed), reciprocal(abs(rates)), load(steps.data()), reach,
          mostSteps,        behind(before), behind(after)};
}

/// A puppet's constraints nearly always keep the same time, so one that starts as the last did takes over its result.
/// The times are compared and copied as bits.
class PhysicsClocks {
 public:
  HWY_INLINE void open(bool resets) {
    resets_ = resets;
    rates_ = 0;
    before_ = {0, 0, 0, 0};
  }

  /// Some lane must run.
  HWY_INLINE const PhysicsClock& advance(const Batch& batch, const LaneArrays& states, std::size_t at, Real rates) {
    const Quad times = loadRows(states, at);
    const auto differences =
        hn::Or3(hn::Or(hn::Xor(times.a.v, before_.a.v), hn::Xor(times.b.v, before_.b.v)),
                hn::Or(hn::Xor(times.c.v, before_.c.v), hn::Xor(times.d.v, before_.d.v)), hn::Xor(rates.v, rates_.v));
    if (!resets_ && hn::AllTrue(IntTag(), hn::Eq(hn::BitCast(IntTag(), differences), hn::Zero(IntTag())))) {
      storeRows(after_, states, at);
      return clock_;
    }
    before_ = times;
    rates_ = rates;
    clock_ = advanceClocks(batch, states, at, rates);
    after_ = loadRows(states, at);
    return clock_;
  }

 private:
  bool resets_;
  Real rates_;
  Quad before_, after_;
  PhysicsClock clock_;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
