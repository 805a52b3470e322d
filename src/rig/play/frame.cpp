#include "rig/play/frame.hpp"

#include <algorithm>
#include <utility>

#include "rig/kernels/kernels.hpp"

namespace butai::rig {
namespace {

void dropOldEvents(PuppetState& puppet) {
  // A handler that updates its own puppet must still get the events that it has not reached.
  const bool delivering = puppet.rare && puppet.rare->delivering;
  const std::uint32_t count = delivering ? std::min(puppet.settled, puppet.handled) : puppet.settled;
  std::vector<Notice>& notices = puppet.player.notices;
  notices.erase(notices.begin(), notices.begin() + count);
  for (std::uint32_t* cursor : {&puppet.settled, &puppet.polled, &puppet.handled}) *cursor -= std::min(*cursor, count);
}

void applyOverride(const BoneOverride& hold, float* motion, float* shape) {
  const auto offset = [&](float& value, float goal) { value += hold.alpha * (hold.additive ? goal : goal - value); };
  const auto factor = [&](float& value, float goal) {
    value += hold.alpha * ((hold.additive ? value * goal : goal) - value);
  };
  if (hold.rotation) offset(motion[kRotation], *hold.rotation);
  for (int axis = 0; axis < 2; ++axis) {
    if (hold.position) offset(motion[kX + axis], (*hold.position)[axis]);
    if (hold.scale) factor(shape[kScaleX + axis], (*hold.scale)[axis]);
    if (hold.shear) offset(shape[kShearX + axis], (*hold.shear)[axis]);
  }
}

void holdMix(const Constraint& constraint, float mix, float* values) {
  values += constraint.firstValue;
  switch (static_cast<ConstraintKind>(constraint.spec.index())) {
    case ConstraintKind::Ik:
      values[kIkMix] = mix;
      break;
    case ConstraintKind::Transform:
      std::fill_n(values, kPropertyCount, mix);
      break;
    case ConstraintKind::Path:
      std::fill_n(values + kPathMixRotate, kPathPosition, mix);
      break;
    case ConstraintKind::Physics:
      values[kPhysicsMix] = mix;
      break;
    case ConstraintKind::Slider:
      values[kSliderMix] = mix;
      break;
  }
}

void prepareWorkingPose(PuppetState& puppet) {
  const RigData& rig = *puppet.data;
  const Extras& extras = *puppet.rare;
  Pose& working = *puppet.rare->working;
  working.copyFrom(puppet.animated);
  working.slotsChanged = std::exchange(puppet.animated.slotsChanged, false) || working.slotsChanged || rig.hasSliders;
  working.colorsChanged = std::exchange(puppet.animated.colorsChanged, false) || working.colorsChanged;
  float* values = working.values.data();
  if (extras.rootMotion) {
    const std::uint32_t at = RigData::motionValue(extras.rootMotion->bone);
    if (extras.rootMotion->x) values[at + kX] = rig.setupValues[at + kX];
    if (extras.rootMotion->y) values[at + kY] = rig.setupValues[at + kY];
  }
  for (const BoneHold& hold : extras.boneHolds) {
    if (hold.values)
      applyOverride(*hold.values, values + RigData::motionValue(hold.bone), values + rig.shapeValue(hold.bone));
  }
  for (const auto& [constraint, mix] : extras.constraintMixes) holdMix(rig.constraints[constraint], mix, values);
}

}  // namespace

void animate(PuppetState& puppet, double dt, Workspace& workspace) {
  if (puppet.settled > 0) dropOldEvents(puppet);
  puppet.player.advance(dt, puppet.data->rules);
  applyTracks(puppet, workspace);
  puppet.clock += dt;
  puppet.skinned = false;
  puppet.noteChange();
  if (puppet.rare && puppet.rare->rootMotion) {
    Extras::Travel& travel = *puppet.rare->rootMotion;
    travel.moved = keyedMotion(puppet.player, travel.bone) * Vec2(travel.x, travel.y);
  }
}

void poseBatch(std::span<PuppetState* const> puppets, Workspace& workspace) {
  for (PuppetState* puppet : puppets) {
    if (puppet->rare && puppet->rare->working) prepareWorkingPose(*puppet);
    puppet->posed = true;
    puppet->skinned = false;
  }
  puppets.front()->data->compiled->kernels.pose(puppets, workspace);
}

void skin(PuppetState& puppet, Workspace& workspace) {
  if (!puppet.geometry) {
    constexpr std::size_t kUsualNotices = 8;
    puppet.geometry = std::make_unique<Geometry>();
    puppet.animated.reserveOrder(*puppet.data);
    puppet.player.notices.reserve(kUsualNotices);
    puppet.shown().slotsChanged = true;
  }
  puppet.geometry->update(puppet, workspace);
  puppet.skinned = true;
}

void ensurePosed(PuppetState& puppet) {
  if (puppet.posed) return;
  const PhysicsMode mode = puppet.physicsMode;
  if (mode != PhysicsMode::Off) puppet.physicsMode = PhysicsMode::Hold;
  PuppetState* const alone = &puppet;
  poseBatch({&alone, 1}, *WorkspaceLease(*puppet.data));
  puppet.physicsMode = mode;
}

void applySlider(PuppetState& puppet, const SliderSpec& slider, float time, float mix, Workspace& workspace) {
  const Binding& binding = puppet.data->compiled->binding(*puppet.program, slider.animation);
  const double duration = binding.clip.source->duration;
  const std::array<float, 2> weights = {mix, mix};
  Application how = {.time = sampleTime(slider.loop && duration != 0 ? remainderOf(time, duration) : time),
                     .adds = slider.additive,
                     .weights = weights.data()};
  how.forceOrigin(Origin::Current);
  applyClip(binding, how, puppet, *puppet.rare->working, workspace);
}

void deliverEvents(const std::weak_ptr<PuppetState>& puppet) {
  // Ends the delivery even if the handler throws.
  struct Delivery {
    const std::weak_ptr<PuppetState>& owner;
    ~Delivery() {
      if (PuppetState* state = owner.lock().get()) state->rare->delivering = false;
    }
  };
  PuppetState* state = puppet.lock().get();
  if (state == nullptr || std::exchange(state->rare->delivering, true)) return;
  const Delivery delivery{puppet};
  // A handler may cause more events without end. Past this many, they wait for the next update.
  constexpr std::size_t kMostCaused = 256;
  for (std::size_t left = state->settled - state->handled + kMostCaused; state != nullptr;
       state = puppet.lock().get()) {
    if (!settleEvents(*state)) return;
    if (left-- == 0) {
      state->settled = state->handled;
      return;
    }
    // An event's texts belong to the rig, and both it and the handler may lose their last other owner in the call.
    const Rig rig = state->rig;
    const auto handler = state->rare->handler;
    (*handler)(state->eventOf(state->player.notices[state->handled++]));
  }
}

}  // namespace butai::rig
