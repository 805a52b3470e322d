#pragma once

#include <cstddef>

#include <hwy/cache_control.h>

#include "rig/play/puppet_state.hpp"

/// Asks for the memory that a puppet's update will touch. Each stage follows pointers that the one before has fetched.
/// All of these are inlined, since GCC drops a call to a function that only prefetches.
namespace butai::rig {

HWY_INLINE void prefetch(const void* first, std::size_t size = 1) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < size; at += kCacheLine) hwy::Prefetch(static_cast<const char*>(first) + at);
}

template <class T>
HWY_INLINE void prefetch(const Pooled<T>& items) {
  prefetch(items.data(), items.size() * sizeof(T));
}

HWY_INLINE void prefetchState(const PuppetState& puppet) { prefetch(&puppet, sizeof puppet); }

HWY_INLINE void prefetchHeads(const PuppetState& puppet) {
  prefetch(puppet.player.tracks.data());
  prefetch(puppet.touched.data());
  if (puppet.geometry) prefetch(puppet.geometry.get(), Geometry::kHotBytes);
}

HWY_INLINE void prefetchAnimated(const PuppetState& puppet) {
  for (const Track& track : puppet.player.tracks) prefetch(&puppet.player.entries[track.current], sizeof(Entry));
  prefetch(puppet.animated.values.data(), puppet.data->firstSlotValue * sizeof(float));
  prefetch(puppet.animated.attachments);
  if (puppet.geometry && puppet.skinsOnUpdate) prefetch(puppet.geometry->regions);
}

}  // namespace butai::rig
