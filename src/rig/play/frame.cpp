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
  Pooled<Notice>& notices = puppet.player.notices;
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
  if (std::exchange(puppet.animated.colorsChanged, false)) {
    working.colorsChanged = true;
    working.changedColors |= std::exchange(puppet.animated.changedColors, {});
  }
  // Copying has undone what sliders did to colours.
  if (rig.hasSliders) working.markAllColors();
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

using Batch = std::span<PuppetState* const>;
using Worlds = std::array<float*, kMostLanes>;

void pose(Batch puppets, const Route& route, const Worlds& worlds, Workspace& workspace) {
  for (PuppetState* puppet : puppets) {
    if (puppet->rare && puppet->rare->working) prepareWorkingPose(*puppet);
    puppet->posed = true;
  }
  puppets.front()->data->compiled->kernels.pose(puppets, route, worlds.data(), workspace);
}

Route wholeRoute(const PuppetState& puppet) { return {puppet.program->plan.steps, puppet.program->plan.posedBones}; }

void poseAloneInFull(PuppetState& puppet) {
  PuppetState* const alone = &puppet;
  pose({&alone, 1}, wholeRoute(puppet), {puppet.world.data()}, *WorkspaceLease(*puppet.data));
  puppet.drafted = false;
}

Geometry& geometryOf(PuppetState& puppet) {
  if (!puppet.geometry) {
    constexpr std::size_t kUsualNotices = 8;
    puppet.geometry = {new (puppet.pool->allocate(sizeof(Geometry))) Geometry(puppet.pool), {puppet.pool}};
    puppet.animated.reserveOrder(*puppet.data);
    puppet.player.notices.reserve(kUsualNotices);
    puppet.shown().slotsChanged = true;
  }
  return *puppet.geometry;
}

bool mayDraft(const PuppetState& puppet) {
  return puppet.skinsOnUpdate && puppet.fullPosesDue == 0 &&
         !(puppet.rare && (puppet.rare->working || !puppet.rare->looks.empty()));
}

/// Puppets that show the same meshes are skinned together, which reads each mesh once for all of them.
void skin(Batch puppets, Batch upcoming, const Worlds& worlds, Workspace& workspace) {
  const Kernels& kernels = puppets.front()->data->compiled->kernels;
  std::array<SkinTarget, kMostLanes> waiting, alike;
  std::array<const Geometry*, kMostLanes> geometries;
  std::size_t count = 0;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    if (!puppet.skinned) continue;
    Geometry& geometry = geometryOf(puppet);
    if (!geometry.prepare(puppet, worlds[i], workspace)) continue;
    Geometry* const next = i < upcoming.size() ? upcoming[i]->geometry.get() : nullptr;
    geometries[count] = &geometry;
    waiting[count++] = {worlds[i], puppet.shown().deforms.data(), geometry.positionFloats(), geometry.regions,
                        (next != nullptr ? *next : geometry).positionFloats()};
  }
  while (count > 0) {
    const Geometry& model = *geometries[0];
    std::size_t taken = 0, left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (geometries[i]->meshesHash == model.meshesHash) {
        alike[taken++] = waiting[i];
      } else {
        geometries[left] = geometries[i];
        waiting[left++] = waiting[i];
      }
    }
    kernels.skin(model.meshes, std::span(alike).first(taken));
    count = left;
  }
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

void poseAndSkin(Batch puppets, Batch upcoming, Workspace& workspace) {
  const Needs& needs = puppets.front()->program->needs;
  const bool drafts =
      needs.allowsDrafts && std::ranges::all_of(puppets, [](const PuppetState* puppet) { return mayDraft(*puppet); });
  SmallSet steps;
  Worlds worlds = {};
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    worlds[i] = drafts && needs.selfContained ? &workspace.draftWorlds[i * workspace.draftWorlds.size() / kMostLanes]
                                              : puppet.world.data();
    puppet.drafted = drafts;
    puppet.skinned = puppet.skinsOnUpdate;
    if (puppet.fullPosesDue > 0) --puppet.fullPosesDue;
    if (!drafts) continue;
    puppet.draftPlacement = puppet.placement;
    steps |= geometryOf(puppet).neededSteps(puppet.animated, needs);
  }
  const PuppetState& first = *puppets.front();
  pose(puppets, drafts ? workspace.routes.routeFor(first.outfit->program, steps) : wholeRoute(first), worlds,
       workspace);
  skin(puppets, upcoming, worlds, workspace);
}

void completeDraft(PuppetState& puppet) {
  constexpr std::uint8_t kFullPoses = 16;
  if (puppet.everUpdated) puppet.fullPosesDue = kFullPoses;
  if (!puppet.drafted || !puppet.posed) return;
  const Placement present = std::exchange(puppet.placement, puppet.draftPlacement);
  poseAloneInFull(puppet);
  puppet.placement = present;
}

void ensurePosed(PuppetState& puppet) {
  completeDraft(puppet);
  if (puppet.posed) return;
  const PhysicsMode mode = puppet.physicsMode;
  if (mode != PhysicsMode::Off) puppet.physicsMode = PhysicsMode::Hold;
  poseAloneInFull(puppet);
  puppet.physicsMode = mode;
  puppet.skinned = false;
}

void ensureSkinned(PuppetState& puppet) {
  if (puppet.posed && puppet.skinned) return;
  ensurePosed(puppet);
  puppet.skinned = true;
  PuppetState* const alone = &puppet;
  skin({&alone, 1}, {}, {puppet.world.data()}, *WorkspaceLease(*puppet.data));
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
