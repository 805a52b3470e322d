// Where the lanes of a batch find the settings and the state of their physics constraints.

#include <array>
#include <cstddef>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// What is the same for all constraints of a batch.
struct PhysicsSetting {
  Mask simulates;
  Pair wind, gravity;
  LaneArrays states;
  PhysicsClocks clocks;
};

inline void preparePhysics(const Batch& batch, PhysicsSetting& setting) {
  LaneArray windX, windY, gravityX, gravityY;
  LaneBits simulates = 0;
  bool resets = false;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    PuppetState& puppet = batch.puppet(lane);
    setting.states[lane] = reinterpret_cast<float*>(puppet.physics.data());
    resets = resets || puppet.physicsMode == PhysicsMode::Reset;
    const PhysicsForces forces = puppet.extras ? puppet.extras->forces : PhysicsForces{};
    windX[lane] = forces.wind.x;
    windY[lane] = forces.wind.y;
    gravityX[lane] = forces.gravity.x;
    gravityY[lane] = forces.gravity.y;
    simulates |= puppet.physicsMode != PhysicsMode::Off ? 1U << lane : 0;
  }
  setting.simulates = maskOf(simulates);
  setting.wind = {load(windX.data()), load(windY.data())};
  setting.gravity = {load(gravityX.data()), load(gravityY.data())};
  setting.clocks.open(resets);
}

// One constraint has plain numbers for its settings, and so plain conditions.
HWY_INLINE bool any(bool truth) { return truth; }
HWY_INLINE Mask operator&(Mask a, bool b) { return b ? a : everywhere(false); }
HWY_INLINE Mask operator|(Mask a, bool b) { return b ? everywhere(true) : a; }
HWY_INLINE Real select(bool where, Real yes, Real no) { return where ? yes : no; }
HWY_INLINE Pair select(bool where, Pair yes, Pair no) {
  return {select(where, yes.x, no.x), select(where, yes.y, no.y)};
}
HWY_INLINE Real only(bool where, Real a) { return where ? a : Real(0); }

inline constexpr std::size_t kStateFloats = sizeof(PhysicsState) / sizeof(float);

/// One constraint in all lanes: an offset into the batch's arrays.
class OnePhysicsPlace {
 public:
  using Setting = float;

  HWY_INLINE OnePhysicsPlace(const Batch& batch, std::span<const Step> steps, const PhysicsSetting& setting)
      : values(batch.values), states(setting.states) {
    const Constraint& constraint = batch.rig.constraints[steps.front().index];
    const std::size_t state = std::get_if<PhysicsSpec>(&constraint.spec)->state;
    bones[0] = constraint.bones.front();
    firstValue = constraint.firstValue;
    firstState = state * kStateFloats;
    constants_ = batch.rig.compiled->physicsConstants[state].data();
  }

  [[nodiscard]] HWY_INLINE std::array<float, kQuad> constants(std::size_t at) const {
    return {constants_[at], constants_[at + 1], constants_[at + 2], constants_[at + 3]};
  }

  const LaneArrays &values, &states;
  std::size_t firstValue, firstState;
  std::array<std::uint32_t, 1> bones;

 private:
  const float* constants_;
};

/// A constraint in each slice. Slices that are left over repeat the last.
class SlicedPhysicsPlaces {
 public:
  using Setting = Real;

  HWY_INLINE SlicedPhysicsPlaces(const Batch& batch, std::span<const Step> steps, const PhysicsSetting& setting) {
    for (std::size_t slice = 0, lane = 0; slice < steps.size(); ++slice) {
      const Constraint& constraint = batch.rig.constraints[steps[slice].index];
      const std::size_t state = std::get_if<PhysicsSpec>(&constraint.spec)->state;
      bones[slice] = constraint.bones.front();
      // Only to be read.
      auto* const constants = const_cast<float*>(batch.rig.compiled->physicsConstants[state].data());
      const std::size_t value = constraint.firstValue,
                        end = slice + 1 == steps.size() ? kLanes : lane + batch.slices.width;
      do {
        values[lane] = batch.values[lane] + value;
        states[lane] = setting.states[lane] + (state * kStateFloats);
        constants_[lane] = constants;
      } while (++lane < end);
    }
  }

  [[nodiscard]] HWY_INLINE Quad constants(std::size_t at) const { return loadQuads(constants_, at); }

  LaneArrays values, states;
  static constexpr std::size_t firstValue = 0, firstState = 0;
  std::array<std::uint32_t, kLanes> bones;

 private:
  LaneArrays constants_;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
