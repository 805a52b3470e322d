// A puppet's bounds and hit tests.

#include <algorithm>
#include <cmath>

#include "butai/rig/internal/outlines.hpp"
#include "butai/rig/puppet.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/pose/frame.hpp"

namespace butai {
namespace {

Rect nothingAt(Vec2 position) { return {position.x, position.y, 0, 0}; }

template <class Test>
Slot firstBoundingBox(rig::PuppetState& puppet, const Test& hits) {
  const rig::Lane lane = rig::ownLane(puppet);
  const rig::RigData& data = *puppet.data;
  const rig::WorkspaceLease workspace(data);
  for (std::size_t slot = 0; slot < data.slots.size(); ++slot) {
    const std::int32_t shown = puppet.shown().attachments[slot];
    if (shown == rig::kNone || data.attachments[shown].kind != AttachmentKind::BoundingBox ||
        puppet.program->plan.activeBones[data.slots[slot].bone] == 0) {
      continue;
    }
    if (hits(rig::placeAttachment(lane, slot, (*workspace).clipper.positionScratch)))
      return puppet.partHandle<Slot>(slot);
  }
  return {};
}

/// Makes a new puppet stand and look as another does.
void imitate(rig::PuppetState& copy, const rig::PuppetState& model) {
  copy.placement = model.placement;
  copy.yDown = model.yDown;
  copy.physicsMode = model.physicsMode == PhysicsMode::Off ? PhysicsMode::Off : PhysicsMode::Update;
  copy.setSkinSet(model.skinSet);
  copy.editSlots([&](rig::Pose& pose) { pose.resetSlots(*copy.data, *copy.skinSet); });
  if (!model.extras) return;
  copy.editOverrides([&](rig::PoseOverrides& all) { all.rootMotion = model.extras->overrides.rootMotion; });
  copy.extras->slotOverrides = model.extras->slotOverrides;
  copy.slotsOverridden = model.slotsOverridden;
  copy.extras->forces = model.extras->forces;
}

}  // namespace

Rect Puppet::bounds() const {
  const std::span<const Vec2> positions = drawList().positions;
  if (positions.empty()) return nothingAt(position());
  return state_->data->compiled->kernels.boundsOf(positions);
}

Rect Puppet::looseBounds() const {
  // How loose the box is depends on what has been made of the pose, so a restored puppet catches up first.
  if (state_->status.skinned() || state_->status.originalWasSkinned()) return bounds();
  if (state_->status.originalWasPacked() && state_->packer) rig::ensurePacked(*state_);
  if (state_->status.packed() && !state_->packer->packed().record.empty()) {
    const Rect box = state_->packer->looseBounds(*state_->data);
    return box != Rect{} ? box : nothingAt(position());
  }
  rig::ensurePosed(*state_);
  const rig::RigData& data = *state_->data;
  const auto reachOf = [&](std::span<const rig::Reach> bones) {
    return data.compiled->kernels.reachOf(bones, state_->world.data());
  };
  const std::vector<rig::Reach>& reaches = state_->program->plan.reaches;
  Rect box = reaches.empty() ? nothingAt(position()) : reachOf(reaches);
  for (std::size_t slot = 0; state_->extras && slot < state_->extras->slotOverrides.size(); ++slot) {
    const rig::SlotOverride& laid = state_->extras->slotOverrides[slot];
    const std::int32_t shown = state_->shown().attachments[slot];
    const rig::Frame* image = laid.looseFrame(shown);
    if (image == nullptr) image = laid.replacedFrame(shown);
    if (image == nullptr) continue;
    rig::Reach reach = {.world = data.slots[slot].bone * rig::kWorldFloats};
    for (const float coordinate : image->corners) reach.radius = std::max(reach.radius, std::abs(coordinate));
    box = box.united(reachOf({&reach, 1}));
  }
  return box;
}

Rect Puppet::setupBounds() const {
  Puppet copy(rig());
  imitate(*copy.state_, *state_);
  return copy.bounds();
}

Rect Puppet::animationBounds(NameOrIndex animation) const {
  constexpr double kSamplesPerSecond = 60, kMostSamples = 36'000;
  Puppet copy(rig());
  imitate(*copy.state_, *state_);
  const TrackEntry entry = copy.play(0, animation);
  Rect box = nothingAt(position());
  if (!entry) return box;
  const double duration = entry.loopEnd();
  const auto steps = static_cast<int>(std::clamp(std::ceil(duration * kSamplesPerSecond), 1.0, kMostSamples));
  for (int step = 0; step <= steps; ++step) {
    // The last sample must not fall a rounding short of the last key.
    copy.update(step == 0 ? 0 : duration / steps * (step == steps ? 1.001 : 1));
    if (const Rect now = copy.bounds(); !now.empty()) box = box.united(now);
  }
  return box;
}

Slot Puppet::hitBoundingBox(Vec2 point) const {
  return firstBoundingBox(*state_, [&](std::span<const Vec2> polygon) { return rig::polygonHolds(polygon, point); });
}

Slot Puppet::hitBoundingBox(Vec2 from, Vec2 to) const {
  return firstBoundingBox(*state_, [&](std::span<const Vec2> polygon) { return rig::outlineMeets(polygon, from, to); });
}

Slot Puppet::hitTriangles(Vec2 point) const {
  const DrawList list = drawList();
  for (std::size_t i = list.parts.size(); i-- > 0;) {
    const DrawPart& part = list.parts[i];
    const Vec2* positions = list.positions.data() + list.batches[part.batch].firstVertex;
    for (std::size_t at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
      const std::array triangle = {positions[list.indices[at]], positions[list.indices[at + 1]],
                                   positions[list.indices[at + 2]]};
      if (rig::polygonHolds(triangle, point)) return state_->partHandle<Slot>(part.slot);
    }
  }
  return {};
}

}  // namespace butai
