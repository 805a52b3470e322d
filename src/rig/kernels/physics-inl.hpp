// Physics constraints: four damped springs on a bone, for x, y, angle (in radians) and scale.
//
// A spring's offset is how far the shown bone lags behind the animated one. The bone's movement since the last update
// adds to it, by the inertia, and fixed steps of semi-implicit Euler pull it back against wind and gravity. Every lane
// runs as many steps as the one that needs most, and masks those beyond its own count.

#include <cmath>
#include <cstddef>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// `lag` is what the latest steps added to the offset. Holding some of it back smooths the motion between steps.
struct Oscillator {
  Real offset, velocity, lag;

  [[nodiscard]] HWY_INLINE Real shown(Real behind) const { return negMulAdd(lag, behind, offset); }
};

/// What is the same for all constraints of a batch.
struct PhysicsSetting {
  Mask simulates;
  Pair wind, gravity;
  PhysicsClocks clocks;
};

inline void preparePhysics(const Batch& batch, PhysicsSetting& setting) {
  LaneArray windX, windY, gravityX, gravityY;
  LaneBits simulates = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const PuppetState& puppet = batch.puppet(lane);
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
  setting.clocks.open(batch);
}

/// One constraint in one update.
class Simulation {
 public:
  HWY_INLINE Simulation(const Batch& batch, const Constraint& constraint, const PhysicsSpec& spec,
                        PhysicsSetting& setting, const Quad& outer, Mask running)
      : batch_(batch),
        spec_(spec),
        boneLength_(batch.rig.bones[constraint.bones.front()].length),
        step_(1 / static_cast<float>(spec.fps)),
        clock_(setting.clocks.advance(batch, spec, bitsOf(running))),
        force_(mulAdd(setting.wind, outer.a, setting.gravity * outer.b)),
        mix_(outer.c) {
    const Quad inner = batch.valueQuad(constraint.firstValue);
    inertia_ = inner.a;
    strength_ = inner.b;
    damping_ = inner.c;
    if (spec.fps != 60)
      damping_ = only(damping_ > 0, hn::Exp(Tag(), (hn::Log(Tag(), damping_.v) * Real(60 * step_)).v));
    stepOverMass_ = step_ / inner.d;
    limit_ = Pair{abs(batch.skeleton.scale.x), abs(batch.skeleton.scale.y)} * (clock_.elapsed * spec.limit);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      states_[lane] = reinterpret_cast<float*>(&setting.clocks.state(lane, spec));
  }

  /// Loads the state, simulates, stores it, and returns the bone with its offsets. The first update only primes.
  HWY_INLINE World run(World world) {
    const Quad offsets = batch_.loadQuad(states_, kOffsets), velocities = batch_.loadQuad(states_, kVelocities);
    const Quad lags = batch_.rules.physicsInterpolates ? batch_.loadQuad(states_, kLags) : Quad{0, 0, 0, 0};
    const Quad places = batch_.loadQuad(states_, kPlaces), tipAndPrimed = batch_.loadQuad(states_, kTip);
    Oscillator x = {offsets.a, velocities.a, lags.a}, y = {offsets.b, velocities.b, lags.b};
    Oscillator angle = {offsets.c, velocities.c, lags.c}, scale = {offsets.d, velocities.d, lags.d};
    Pair unshifted = select(clock_.advances & ~clock_.primed, world.origin, Pair{places.a, places.b});
    Pair shifted = {places.c, places.d}, tip = {tipAndPrimed.a, tipAndPrimed.b};

    const Pair pull = force_ * batch_.skeleton.scale * batch_.rig.referenceScale;
    if (spec_.x > 0) slide(x, world.origin.x, unshifted.x, pull.x, limit_.x, spec_.x);
    if (spec_.y > 0) slide(y, world.origin.y, unshifted.y, pull.y, limit_.y, spec_.y);
    if (swings() || spec_.scaleX > 0) {
      const Pair dragged = shifted - world.origin;
      swing(angle, scale, world.axes.x, {clamp(dragged.x, -limit_.x, limit_.x), clamp(dragged.y, -limit_.y, limit_.y)},
            tip);
      world.axes = bent(world.axes, angle, scale);
    }
    shifted = select(clock_.advances, world.origin, shifted);
    tip = select(clock_.advances, world.axes.x * boneLength_, tip);

    batch_.storeQuad({flushed(x.offset), flushed(y.offset), flushed(angle.offset), flushed(scale.offset)}, states_,
                     kOffsets);
    batch_.storeQuad({flushed(x.velocity), flushed(y.velocity), flushed(angle.velocity), flushed(scale.velocity)},
                     states_, kVelocities);
    if (batch_.rules.physicsInterpolates)
      batch_.storeQuad({flushed(x.lag), flushed(y.lag), flushed(angle.lag), flushed(scale.lag)}, states_, kLags);
    batch_.storeQuad({unshifted.x, unshifted.y, shifted.x, shifted.y}, states_, kPlaces);
    batch_.storeQuad({tip.x, tip.y, select(clock_.advances, 1, tipAndPrimed.c), 0}, states_, kTip);
    return world;
  }

 private:
  static constexpr std::size_t kOffsets = offsetof(PhysicsState, offsets) / sizeof(float),
                               kVelocities = offsetof(PhysicsState, velocities) / sizeof(float),
                               kLags = offsetof(PhysicsState, lags) / sizeof(float),
                               kPlaces = offsetof(PhysicsState, unshifted) / sizeof(float),
                               kTip = offsetof(PhysicsState, tip) / sizeof(float);

  /// An oscillator must neither die down into slow denormal numbers nor stay blown up.
  static HWY_INLINE Real flushed(Real value) { return only((abs(value) > 1e-15F) & (abs(value) < 1e15F), value); }

  [[nodiscard]] bool swings() const { return spec_.rotate > 0 || spec_.shearX > 0; }

  /// The velocity first, from the force and the spring; then the offset, from the new velocity; then damping.
  HWY_INLINE void takeStep(Oscillator& oscillator, Real force, int number) const {
    const Mask steps = clock_.steps > static_cast<float>(number);
    const Real velocity = mulAdd(negMulAdd(strength_, oscillator.offset, force), stepOverMass_, oscillator.velocity);
    oscillator.offset = select(steps, mulAdd(velocity, step_, oscillator.offset), oscillator.offset);
    oscillator.velocity = select(steps, velocity * damping_, oscillator.velocity);
  }

  HWY_INLINE void noteLag(Oscillator& oscillator, Real before) const {
    if (batch_.rules.physicsInterpolates)
      oscillator.lag = select(clock_.steps > 0, oscillator.offset - before, oscillator.lag);
  }

  /// The x or y spring. `remembered` is where the bone was, and the limit caps how much one update's movement counts.
  HWY_INLINE void slide(Oscillator& oscillator, Real& position, Real& remembered, Real force, Real limit,
                        float weight) const {
    const Real before =
        oscillator.offset + only(clock_.primed, clamp((remembered - position) * inertia_, -limit, limit));
    oscillator.offset = before;
    remembered = select(clock_.primed, position, remembered);
    for (int i = 0; i < clock_.mostSteps; ++i) takeStep(oscillator, force, i);
    noteLag(oscillator, before);
    position =
        mulAdd(only(clock_.primed | ~clock_.advances, oscillator.shown(clock_.behindAfter)), mix_ * weight, position);
  }

  /// The angle and scale springs. The tip lags, so moving the bone sideways turns it, and lengthways scales it.
  HWY_INLINE void swing(Oscillator& angle, Oscillator& scale, Pair axis, Pair dragged, Pair tip) const {
    const bool turns = swings(), scales = spec_.scaleX > 0;
    const Real rest = angleOf(axis), degreesPerOffset = mix_ * (turns ? (spec_.rotate + spec_.shearX) / kDegree : 0);
    if (turns) {
      const Real left =
          wrapHigh(angleOf(dragged + tip) - mulAdd(angle.shown(clock_.behindBefore), degreesPerOffset, rest));
      angle.offset = angle.offset + only(clock_.primed, left * kDegree * inertia_);
    }
    Pair heading = direction(mulAdd(angle.shown(clock_.behindBefore), degreesPerOffset, rest));
    if (scales) {
      const Real reach = (length(axis) * boneLength_) - (turns ? Real(0) : scale.lag * clock_.behindBefore);
      scale.offset = scale.offset + only(clock_.primed & (reach > 0), dot(dragged, heading) * inertia_ / reach);
    }
    const Real angleBefore = angle.offset, scaleBefore = scale.offset;
    for (int i = 0; i < clock_.mostSteps; ++i) {
      if (i > 0 && turns) heading = direction(mulAdd(angle.offset, degreesPerOffset, rest));
      if (scales) takeStep(scale, dot(force_, heading), i);
      if (turns) takeStep(angle, cross(heading, force_) * (boneLength_ / batch_.rig.referenceScale), i);
    }
    noteLag(angle, angleBefore);
    noteLag(scale, scaleBefore);
  }

  [[nodiscard]] HWY_INLINE Matrix bent(Matrix axes, const Oscillator& angle, const Oscillator& scale) const {
    const Real degrees = angle.shown(clock_.behindAfter) * mix_ * (1 / kDegree);
    if (spec_.rotate > 0) axes = turned(axes, direction(degrees * spec_.rotate));
    if (spec_.shearX > 0) axes.x = turned(axes.x, direction(degrees * spec_.shearX));
    if (spec_.scaleX > 0) {
      const Real factor = mulAdd(scale.shown(clock_.behindAfter), mix_ * spec_.scaleX, 1), size = abs(factor);
      axes.x = axes.x * factor;
      if (spec_.scaleY == ScaleYMode::Uniform) axes.y = axes.y * factor;
      if (spec_.scaleY == ScaleYMode::Volume)
        axes.y = axes.y * select(size >= 0.7F, 1 / size, negMulAdd(size, 3.67347F, 4));
    }
    return axes;
  }

  const Batch& batch_;
  const PhysicsSpec& spec_;
  float boneLength_, step_;
  const PhysicsClock& clock_;
  Pair force_, limit_;
  Real mix_, inertia_, strength_, damping_, stepOverMass_;
  LaneArrays states_;
};

HWY_NOINLINE inline void runPhysics(Batch& batch, const Constraint& constraint, const PhysicsSpec& spec,
                                    PhysicsSetting& setting) {
  const Quad outer = batch.valueQuad(constraint.firstValue + kWind);
  const Mask running = setting.simulates & (outer.c != 0);
  if (!any(running)) return;
  const std::uint32_t bone = constraint.bones.front();
  batch.editWorld(bone, running, Simulation(batch, constraint, spec, setting, outer, running).run(batch.world(bone)));
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
