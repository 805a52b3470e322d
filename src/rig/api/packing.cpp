#include "butai/rig/internal/packed_pose.hpp"
#include "rig/pose/frame.hpp"
#include "rig/pose/prefetch.hpp"

namespace butai::rig {

void Packing::setEnabled(Puppet& puppet, bool on) {
  PuppetState& state = *puppet.state_;
  if (on) return addPacker(state);
  if (!state.packer) return;
  state.packer->shareChanges(state.shown());
  state.packer.reset();
  state.status.discardPacked();
}

const PackedPose& Packing::poseOf(Puppet& puppet) {
  PuppetState& state = *puppet.state_;
  addPacker(state);
  ensurePacked(state);
  return state.packer->packed();
}

const FollowedSlot* Packing::follow(Puppet& puppet, std::size_t slot) {
  PuppetState& state = *puppet.state_;
  if (!state.status.packed() || slot >= state.data->slots.size()) return nullptr;
  const FollowedSlot* const followed = state.packer->follow(static_cast<std::uint32_t>(slot));
  if (followed == nullptr) state.status.discardPacked();
  return followed;
}

void Packing::prefetch(const Puppet* latest, const Puppet* later, const Puppet* next) {
  if (latest != nullptr) {
    rig::prefetch(&latest->state_->status);
    rig::prefetch(&latest->state_->packer);
  }
  if (later != nullptr) rig::prefetch(later->state_->packer.get(), sizeof(PackedPose));
  if (next == nullptr || !next->state_->packer) return;
  const PackedPose& pose = next->state_->packer->packed();
  rig::prefetch(pose.runs.data());
  rig::prefetch(pose.groups, 3 * kCacheLine);
  rig::prefetch(pose.record.data(), pose.record.size_bytes());
  if (pose.recolored) rig::prefetch(pose.parts.data(), pose.parts.size_bytes());
}

}  // namespace butai::rig
