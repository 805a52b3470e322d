// Physics constraints: four damped springs on a bone, for x, y, angle (in radians) and scale.
//
// A spring's offset is how far the shown bone lags behind the animated one. The bone's movement since the last update
// adds to it, by the inertia, and fixed steps of semi-implicit Euler pull it back against wind and gravity. Every lane
// runs as many steps as the one that needs most, and masks those beyond its own count. Each slice may have a constraint
// of its own, so which springs there are is a matter of masks too.

#include <cmath>
#include <cstddef>
#include <span>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct Oscillator {
  Real offset, velocity;
};

/// The constraints of one register in one update. What a spring needs is loaded where it is used, since all of it
/// would not fit in the registers.
template <class Places>
class Simulation {
 public:
  HWY_INLINE Simulation(const Batch& batch, const Places& places, PhysicsSetting& setting, const Quad& outer,
                        Mask running)
      : batch_(batch),
        places_(places),
        interpolates_(batch.rules.physicsInterpolates),
        force_(mulAdd(setting.wind, outer.a, setting.gravity * outer.b)),
        mix_(outer.c) {
    const auto [x, y, rotate, shear] = places.constants(kPhysicsWeights);
    const auto [stretch, limit, rate, boneLength] = places.constants(kPhysicsTiming);
    weights_ = {x, y, rotate, shear, stretch};
    boneLength_ = boneLength;
    clock_ = &setting.clocks.advance(batch, places.states, places.firstState, only(running, rate));
    limit_ = clock_->reach * limit;

    const Quad inner = loadQuads(places.values, places.firstValue);
    inertia_ = inner.a;
    strength_ = inner.b;
    damping_ = inner.c;
    if (const auto unusual = rate * rate != 60 * 60; any(unusual))
      damping_ = select(unusual, only(damping_ > 0, power(damping_, 60 * clock_->step)), damping_);
    stepOverMass_ = clock_->step / inner.d;
  }

  /// Loads the state, simulates, stores it, and returns the bone with its offsets. The first update only primes.
  HWY_INLINE World run(World world) {
    if (any(weights_.x > 0) || any(weights_.y > 0)) assign(world.origin, slide(world.origin));
    const Quad last = stateAt(offsetof(PhysicsState, shifted));
    Pair shifted = {last.a, last.b}, tip = {last.c, last.d};
    if (any(turns()) || any(weights_.stretch > 0)) {
      const Pair dragged = shifted - world.origin;
      swing(world.axes, {limited(dragged.x, limit_.x), limited(dragged.y, limit_.y)}, tip);
    }
    assign(shifted, select(clock_->advances, world.origin, shifted));
    assign(tip, select(clock_->advances, world.axes.x * boneLength_, tip));
    setState(offsetof(PhysicsState, shifted), {shifted.x, shifted.y, tip.x, tip.y});
    return world;
  }

 private:
  using Setting = typename Places::Setting;

  struct Weights {
    Setting x, y, rotate, shear, stretch;
  };

  static HWY_INLINE Real limited(Real a, Real limit) { return clamp(a, -limit, limit); }

  /// These take the offset of a member of PhysicsState.
  [[nodiscard]] HWY_INLINE Quad stateAt(std::size_t offset) const {
    return loadQuads(places_.states, places_.firstState + (offset / sizeof(float)));
  }
  HWY_INLINE void setState(std::size_t offset, const Quad& quad) const {
    storeQuads(quad, places_.states, places_.firstState + (offset / sizeof(float)));
  }
  /// An oscillator must neither die down into slow denormal numbers nor stay blown up.
  HWY_INLINE void keep(std::size_t offset, const Quad& quad) const {
    const auto flushed = [](Real value) HWY_ATTR { return only((abs(value) > 1e-15F) & (abs(value) < 1e15F), value); };
    setState(offset, {flushed(quad.a), flushed(quad.b), flushed(quad.c), flushed(quad.d)});
  }

  [[nodiscard]] HWY_INLINE auto turns() const {
    if constexpr (std::is_same_v<Setting, float>) {
      return weights_.rotate > 0 || weights_.shear > 0;
    } else {
      return greater(weights_.rotate, weights_.shear) > 0;
    }
  }

  /// The velocity first, from the force and the spring; then the offset, from the new velocity; then damping.
  HWY_INLINE void takeStep(Oscillator& oscillator, Real force, Mask steps) const {
    const Real velocity = mulAdd(negMulAdd(strength_, oscillator.offset, force), stepOverMass_, oscillator.velocity);
    oscillator.offset = select(steps, mulAdd(velocity, clock_->step, oscillator.offset), oscillator.offset);
    oscillator.velocity = select(steps, velocity * damping_, oscillator.velocity);
  }
  [[nodiscard]] HWY_INLINE Mask takesStep(int number) const { return clock_->steps > static_cast<float>(number); }

  /// `lag` is what an oscillator's latest steps added to its offset. Holding some of it back smooths the motion between
  /// steps.
  [[nodiscard]] HWY_INLINE Real shownBefore(Real offset, Real lag) const {
    return interpolates_ ? negMulAdd(lag, clock_->behindBefore, offset) : offset;
  }

  /// The offsets that two oscillators show after their steps. `First` is 0 for x and y, and 2 for angle and scale.
  template <std::size_t First>
  [[nodiscard]] HWY_INLINE Pair shownAfter(Pair before, Pair after) const {
    if (!interpolates_) return after;
    Quad lags = stateAt(offsetof(PhysicsState, lags));
    Real &one = First == 0 ? lags.a : lags.c, &other = First == 0 ? lags.b : lags.d;
    one = select(clock_->steps > 0, after.x - before.x, one);
    other = select(clock_->steps > 0, after.y - before.y, other);
    keep(offsetof(PhysicsState, lags), lags);
    return {negMulAdd(one, clock_->behindAfter, after.x), negMulAdd(other, clock_->behindAfter, after.y)};
  }

  /// The x and y springs. The limit caps how much one update's movement counts.
  [[nodiscard]] HWY_INLINE Pair slide(Pair origin) const {
    const Quad last = stateAt(offsetof(PhysicsState, unshifted));
    const Pair remembered = select(clock_->advances, origin, Pair{last.a, last.b});
    setState(offsetof(PhysicsState, unshifted), {remembered.x, remembered.y, 0, 0});
    const Quad springs = stateAt(offsetof(PhysicsState, slides));
    const Pair moved = (Pair{last.a, last.b} - origin) * inertia_;
    const Pair before = {springs.a + only(clock_->primed, limited(moved.x, limit_.x)),
                         springs.c + only(clock_->primed, limited(moved.y, limit_.y))};
    Oscillator x = {before.x, springs.b}, y = {before.y, springs.d};
    const Pair pull = force_ * batch_.skeleton.scale * batch_.rig.referenceScale;
    for (int i = 0; i < clock_->mostSteps; ++i) {
      takeStep(x, pull.x, takesStep(i));
      takeStep(y, pull.y, takesStep(i));
    }
    keep(offsetof(PhysicsState, slides), {x.offset, x.velocity, y.offset, y.velocity});
    const Pair shown = shownAfter<0>(before, {x.offset, y.offset});
    const Mask shows = clock_->primed | ~clock_->advances;
    return {select(shows & (weights_.x > 0), mulAdd(shown.x, mix_ * weights_.x, origin.x), origin.x),
            select(shows & (weights_.y > 0), mulAdd(shown.y, mix_ * weights_.y, origin.y), origin.y)};
  }

  /// The angle and scale springs. The tip lags, so moving the bone sideways turns it, and lengthways scales it.
  HWY_INLINE void swing(Matrix& axes, Pair dragged, Pair tip) const {
    const Quad springs = stateAt(offsetof(PhysicsState, swings));
    const Quad lags = interpolates_ ? stateAt(offsetof(PhysicsState, lags)) : Quad{0, 0, 0, 0};
    Oscillator angle = {springs.a, springs.b}, scale = {springs.c, springs.d};
    const auto turning = turns(), scales = weights_.stretch > 0;
    const Real degreesPerOffset = only(turning, mix_ * ((weights_.rotate + weights_.shear) * (1 / kDegree)));
    if (any(turning)) {
      const Pair from = withDirection(axes.x), to = withDirection(dragged + tip);
      Real left =
          negMulAdd(shownBefore(angle.offset, lags.c), degreesPerOffset, angleOf({dot(from, to), cross(from, to)}));
      if (!all(abs(left) < 179)) left = wrapHigh(left);
      angle.offset = angle.offset + only(clock_->primed & turning, left * kDegree * inertia_);
    }
    Pair before = {angle.offset, scale.offset};
    if (const Mask forced = ((force_.x != 0) | (force_.y != 0)) & turning; any(scales) || any(forced)) {
      const Real rest = angleOf(axes.x);
      Pair heading = direction(mulAdd(shownBefore(angle.offset, lags.c), degreesPerOffset, rest));
      const Real reach = (length(axes.x) * boneLength_) - select(turning, 0, lags.d * clock_->behindBefore);
      before.y = scale.offset =
          scale.offset + only(clock_->primed & (reach > 0) & scales, dot(dragged, heading) * inertia_ / reach);
      for (int i = 0; i < clock_->mostSteps; ++i) {
        if (i > 0) assign(heading, direction(mulAdd(angle.offset, degreesPerOffset, rest)));
        takeStep(scale, dot(force_, heading), takesStep(i) & scales);
        takeStep(angle, only(forced, cross(heading, force_) * (boneLength_ / batch_.rig.referenceScale)),
                 takesStep(i) & turning);
      }
    } else {
      // Most springs feel neither wind nor gravity, and so need no heading.
      for (int i = 0; i < clock_->mostSteps; ++i) takeStep(angle, 0, takesStep(i) & turning);
    }
    keep(offsetof(PhysicsState, swings), {angle.offset, angle.velocity, scale.offset, scale.velocity});
    const Pair shown = shownAfter<2>(before, {angle.offset, scale.offset});
    bend(axes, shown.x * mix_ * (1 / kDegree), shown.y);
  }

  HWY_INLINE void bend(Matrix& axes, Real degrees, Real growth) const {
    if (const auto rotates = weights_.rotate > 0; any(rotates)) {
      const Pair by = direction(degrees * weights_.rotate);
      assign(axes.x, select(rotates, turned(axes.x, by), axes.x));
      assign(axes.y, select(rotates, turned(axes.y, by), axes.y));
    }
    if (const auto shears = weights_.shear > 0; any(shears))
      assign(axes.x, select(shears, turned(axes.x, direction(degrees * weights_.shear)), axes.x));
    if (!any(weights_.stretch > 0)) return;
    const Real factor = select(weights_.stretch > 0, mulAdd(growth, mix_ * weights_.stretch, 1), 1), size = abs(factor);
    const auto [mode, second, third, fourth] = places_.constants(kPhysicsScaleYMode);
    const Real volume = select(size >= 0.7F, 1 / size, negMulAdd(size, 3.67347F, 4));
    assign(axes.x, axes.x * factor);
    assign(axes.y, axes.y * select(mode == static_cast<float>(ScaleYMode::Volume), volume,
                                   select(mode == static_cast<float>(ScaleYMode::Uniform), factor, 1)));
  }

  const Batch& batch_;
  const Places& places_;
  const bool interpolates_;
  const PhysicsClock* clock_;
  Weights weights_;
  Setting boneLength_;
  Pair force_, limit_;
  Real mix_, inertia_, strength_, damping_, stepOverMass_;
};

template <class Places>
HWY_INLINE void simulate(Batch& batch, std::span<const Step> steps, PhysicsSetting& setting) {
  const Places places(batch, steps, setting);
  const Quad outer = loadQuads(places.values, places.firstValue + kWind);
  const Mask running = setting.simulates & (outer.c != 0);
  if (!any(running)) return;
  const std::span<const std::uint32_t> bones(places.bones.data(), steps.size());
  const World shown = Simulation<Places>(batch, places, setting, outer, running).run(batch.worldsOf(bones));
  if constexpr (std::is_same_v<Places, OnePhysicsPlace>) {
    batch.stepNumber = steps.front().number;
    batch.editWorld(bones.front(), running, shown);
  } else {
    batch.editWorlds(bones, running, shown, [steps](std::size_t i) -> const Step& { return steps[i]; });
  }
}

HWY_NOINLINE HWY_FLATTEN inline void runPhysicsInTurn(Batch& batch, std::span<const Step> steps,
                                                      PhysicsSetting& setting) {
  for (const Step& step : steps) simulate<OnePhysicsPlace>(batch, {&step, 1}, setting);
}

HWY_NOINLINE HWY_FLATTEN inline void runPhysicsInSlices(Batch& batch, std::span<const Step> steps,
                                                        PhysicsSetting& setting) {
  simulate<SlicedPhysicsPlaces>(batch, steps, setting);
}

/// The constraints of one stage.
HWY_INLINE void runPhysics(Batch& batch, std::span<const Step> steps, PhysicsSetting& setting) {
  while (batch.slices.count > 1 && steps.size() > 1) {
    const std::size_t count = std::min(batch.slices.count, steps.size());
    runPhysicsInSlices(batch, steps.first(count), setting);
    steps = steps.subspan(count);
  }
  if (!steps.empty()) runPhysicsInTurn(batch, steps, setting);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
