#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

#include "rig/pose/fetch_queue.hpp"
#include "rig/pose/puppet_state.hpp"

/// Asks for the memory that a puppet's update will touch. Each stage follows pointers that the one before has fetched,
/// and is called about a batch later. All of these are inlined, since GCC drops a call to a function that only
/// prefetches.
namespace butai::rig {

template <class T>
HWY_INLINE void prefetch(const Pooled<T>& items) {
  prefetch(items.data(), items.size() * sizeof(T));
}

/// How much of a PuppetState a single-clip update reads.
inline constexpr std::size_t kSingleClipStateBytes = 5 * kCacheLine;

HWY_INLINE void prefetchState(const PuppetState& puppet, FetchQueue& queue) {
  queue.add(&puppet, kSingleClipStateBytes);
}

/// Whether it plays a single clip that is likely to pass no key and no end, and so to leave its slots alone.
HWY_INLINE bool looksSteady(const PuppetState& puppet, float dt) {
  return puppet.singleClip.binding != nullptr && puppet.singleClip.time + dt < puppet.singleClip.steadyUntil;
}

HWY_INLINE void prefetchHeads(const PuppetState& puppet, float dt) {
  const bool steady = looksSteady(puppet, dt);
  const bool recolors = !steady || !puppet.singleClip.binding->colorLines.empty();
  if (puppet.packer) {
    recolors ? prefetch(puppet.packer.get(), PosePacker::kRecoloredBytes)
             : prefetch(puppet.packer.get(), PosePacker::kHotBytes);
  } else {
    recolors ? prefetch(puppet.geometry.get(), Geometry::kRevisedBytes) : prefetch(puppet.geometry.get());
  }
  if (steady) prefetch(&puppet.player.entries[puppet.singleClip.entry], Entry::kClockBytes);
  if (!steady) prefetch(puppet.player.tracks.data());
  if (!steady || !puppet.allowsPartialPose() || !puppet.program->pruning.allowsPartialPoses) {
    return prefetch(reinterpret_cast<const char*>(&puppet) + kSingleClipStateBytes,
                    sizeof puppet - kSingleClipStateBytes);
  }
  if (puppet.overridden) prefetch(&puppet.extras);
  if (!recolors) return;
  prefetch(&puppet.animated.changedColors);
  prefetch(&puppet.color);
}

HWY_INLINE void prefetchColors(const PuppetState& puppet, const Binding& binding) {
  if (binding.colorLines.empty()) return;
  const float* const values = puppet.animated.values.data();
  for (const std::uint32_t at : binding.colorLines) prefetch(values + at);
  if (puppet.packer) {
    prefetch(puppet.packer->partSlots().data(), puppet.packer->partSlots().size_bytes());
    prefetch(puppet.packer->packed().parts.data(), puppet.packer->packed().parts.size_bytes());
  } else if (puppet.geometry) {
    prefetch(puppet.geometry->colors().data(), 3 * kCacheLine);
  }
}

HWY_INLINE void prefetchAnimated(const PuppetState& puppet, float dt, FetchQueue& queue) {
  const Player& player = puppet.player;
  if (puppet.overridden) prefetch(puppet.extras.get(), sizeof(PoseOverrides));
  if (!puppet.allowsPartialPose() || !puppet.program->pruning.allowsPartialPoses) {
    queue.add(puppet.physics);
    queue.add(puppet.world);
  }
  if (puppet.singleClip.binding != nullptr) {
    prefetchColors(puppet, *puppet.singleClip.binding);
    if (looksSteady(puppet, dt)) return;
    queue.add(puppet.animated.attachments);
    prefetch(player.events.items.data());
    return prefetch(&player.entries[puppet.singleClip.entry], sizeof(Entry));
  }
  for (const Track& track : player.tracks) prefetch(&player.entries[track.current], sizeof(Entry));
  // An entry takes the first free place, so those that fade out are mostly among the first few.
  queue.add(player.entries.data(), std::min(player.entries.size(), player.tracks.size() + 1) * sizeof(Entry));
  queue.add(puppet.touched);
  queue.add(puppet.animated.deforms);
  const RigData& rig = *puppet.data;
  const float* const values = puppet.animated.values.data();
  const std::size_t shapes = rig.shapeValue(0), constraints = 2 * shapes;
  queue.add(values, shapes * sizeof(float));
  queue.add(values + constraints, (rig.firstSlotValue - constraints) * sizeof(float));
  queue.add(puppet.animated.attachments);
}

HWY_INLINE void prefetchMixing(const PuppetState& puppet, const Entry& entry) {
  prefetchColors(puppet, *entry.binding);
  if (entry.from == kNone && entry.to == kNone && entry.track == 0) return;
  prefetch(entry.roles);
  prefetch(entry.arcs);
}

/// Few bones are ever scaled or sheared. A cache line holds four.
HWY_INLINE void prefetchShapes(const PuppetState& puppet) {
  const RigData& rig = *puppet.data;
  const float* const shapes = puppet.animated.values.data() + rig.shapeValue(0);
  for (std::size_t bone = 0, bones = rig.bones.size(); bone < bones; bone += 4) {
    std::uint32_t touched = 0;
    std::memcpy(&touched, &puppet.touched[bone], sizeof touched);
    if ((touched & (0x01010101U * kReshaped)) != 0) prefetch(shapes + ((bone + 2) * kQuad));
  }
}

/// The last stage, for a batch that is about to be animated. Finding a row is a chain of loads that each miss the
/// cache, so this begins the chains of all entries that mix side by side, as far as their sets of rows.
HWY_INLINE void prefetchBatch(std::span<PuppetState* const> batch, double dt) {
  for (const PuppetState* puppet : batch) {
    if (puppet->overridden) prefetch(puppet->extras->overrides.bones.data(), sizeof(BoneControl));
    if (puppet->singleClip.binding != nullptr) continue;
    prefetchShapes(*puppet);
    const Player& player = puppet->player;
    for (const Track& track : player.tracks) {
      for (std::int32_t index = track.current; index != kNone; index = player.entries[index].from) {
        const Entry& entry = player.entries[index];
        if (entry.binding == nullptr) continue;
        prefetchMixing(*puppet, entry);
        const Clip& clip = entry.binding->clip;
        const auto time = static_cast<float>(entry.applied.animationTime + (dt * entry.speed));
        for (const RowSearch& search : clip.searches) {
          const std::size_t set = search.cells[clip.cellAt(time) >> search.cellShift];
          prefetch(search.starts + set + 1);
          prefetch(search.sets + set, 3 * sizeof(RowSet));
        }
      }
    }
  }
}

/// For a puppet whose pose will soon be packed.
HWY_INLINE void prefetchRecord(const PuppetState& puppet) {
  if (puppet.packer) prefetch(puppet.packer->packed().record.data(), puppet.packer->packed().record.size_bytes());
}

}  // namespace butai::rig
