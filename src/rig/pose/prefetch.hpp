#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include <hwy/cache_control.h>

#include "rig/pose/puppet_state.hpp"

/// Asks for the memory that a puppet's update will touch. Each stage follows pointers that the one before has fetched.
/// All of these are inlined, since GCC drops a call to a function that only prefetches.
namespace butai::rig {

HWY_INLINE void prefetch(const void* first, std::size_t size = 1) {
  for (std::size_t at = 0; at < size; at += kCacheLine) hwy::Prefetch(static_cast<const char*>(first) + at);
}

template <class T>
HWY_INLINE void prefetch(const Pooled<T>& items) {
  prefetch(items.data(), items.size() * sizeof(T));
}

/// How much of a PuppetState a single-clip update reads.
inline constexpr std::size_t kSingleClipStateBytes = 5 * kCacheLine;

HWY_INLINE void prefetchState(const PuppetState& puppet) { prefetch(&puppet, kSingleClipStateBytes); }

/// Whether a single clip is likely to pass a key or its clip's end, and so to go through its slots.
HWY_INLINE bool leavesInterval(const SingleClip& singleClip, float dt) {
  return singleClip.time + dt >= std::min(singleClip.end, singleClip.binding->clip.source->duration);
}

HWY_INLINE void prefetchHeads(const PuppetState& puppet, float dt) {
  prefetch(puppet.player.tracks.data());
  prefetch(puppet.geometry.get());
  const SingleClip& singleClip = puppet.singleClip;
  if (singleClip.binding != nullptr && singleClip.binding->colorGroups.empty() && !leavesInterval(singleClip, dt))
    return;
  prefetch(reinterpret_cast<const char*>(&puppet) + kSingleClipStateBytes, sizeof puppet - kSingleClipStateBytes);
}

HWY_INLINE void prefetchColors(const PuppetState& puppet, const Binding& binding) {
  for (const ColorGroup& group : binding.colorGroups) {
    for (std::size_t i = 0; i < kGroupChannels; i += 2) prefetch(&puppet.animated.values[group.targets[i]]);
  }
}

HWY_INLINE void prefetchAnimated(const PuppetState& puppet, float dt) {
  const Player& player = puppet.player;
  if (puppet.geometry) prefetch(&puppet.geometry->drawMesh(), DrawMesh::kHotBytes);
  if (puppet.singleClip.binding != nullptr && !player.tracks.empty()) {
    prefetchColors(puppet, *puppet.singleClip.binding);
    const Entry* const entry = &player.entries[player.tracks.front().current];
    if (!leavesInterval(puppet.singleClip, dt)) return prefetch(entry, Entry::kClockBytes);
    prefetch(puppet.animated.attachments);
    prefetch(player.events.items.data());
    prefetch(puppet.geometry.get(), sizeof(Geometry));
    return prefetch(entry, sizeof(Entry));
  }
  // An entry takes the first free place, so those in use are mostly among the first few.
  prefetch(player.entries.data(), std::min(player.entries.size(), player.tracks.size() + 2) * sizeof(Entry));
  prefetch(puppet.touched);
  prefetch(puppet.animated.deforms);
  const RigData& rig = *puppet.data;
  const float* const values = puppet.animated.values.data();
  const std::size_t shapes = rig.shapeValue(0), constraints = 2 * shapes;
  prefetch(values, shapes * sizeof(float));
  prefetch(values + constraints, (rig.firstSlotValue - constraints) * sizeof(float));
  prefetch(puppet.animated.attachments);
}

HWY_INLINE void prefetchMixing(const PuppetState& puppet) {
  if (puppet.singleClip.binding != nullptr) return;
  if (puppet.geometry && puppet.skinningOnUpdate) prefetch(puppet.geometry->drawMesh().regions);
  // Few bones are ever scaled or sheared. A cache line holds four.
  const RigData& rig = *puppet.data;
  const float* const shapes = puppet.animated.values.data() + rig.shapeValue(0);
  for (std::size_t bone = 0; bone < rig.bones.size(); bone += 4) {
    std::uint32_t touched = 0;
    std::memcpy(&touched, &puppet.touched[bone], sizeof touched);
    if ((touched & (0x01010101U * kReshaped)) != 0) prefetch(shapes + ((bone + 2) * kQuad));
  }
  const Player& player = puppet.player;
  for (const Track& track : player.tracks) {
    for (std::int32_t index = track.current; index != kNone; index = player.entries[index].from) {
      const Entry& entry = player.entries[index];
      if (entry.binding != nullptr) prefetchColors(puppet, *entry.binding);
      if (entry.from == kNone && entry.to == kNone && entry.track == 0) continue;
      prefetch(entry.roles);
      prefetch(entry.arcs);
    }
  }
}

/// For a puppet whose draw list is about to be revised.
HWY_INLINE void prefetchSlots(const PuppetState& puppet) {
  if (!puppet.geometry) return;
  prefetch(puppet.geometry.get(), sizeof(Geometry));
  const DrawMesh& drawMesh = puppet.geometry->drawMesh();
  if (drawMesh.key != 0) return;
  prefetch(&drawMesh, sizeof drawMesh);
  if (!puppet.animated.needsRebuild()) return;
  prefetch(&puppet, sizeof puppet);
  prefetch(puppet.animated.attachments);
  const Pooled<float>& values = puppet.animated.values;
  const std::size_t firstColor = puppet.data->firstSlotValue;
  prefetch(values.data() + firstColor, (values.size() - firstColor) * sizeof(float));
}

HWY_INLINE void prefetchParts(const PuppetState& puppet) {
  if (!puppet.geometry || puppet.geometry->drawMesh().key != 0) return;
  const DrawMesh& drawMesh = puppet.geometry->drawMesh();
  prefetch(drawMesh.sources);
  prefetch(drawMesh.faded);
  if (!puppet.animated.needsRebuild()) return;
  prefetch(drawMesh.batches);
  prefetch(drawMesh.partOffsets);
  prefetch(drawMesh.parts);
}

/// A batch mostly runs the jobs of its first puppet.
HWY_INLINE void prefetchJobs(const PuppetState& puppet) {
  if (!puppet.geometry || puppet.geometry->drawMesh().key != 0) return;
  prefetch(puppet.geometry->drawMesh().meshes);
  prefetch(puppet.geometry->drawMesh().regions);
}

}  // namespace butai::rig
