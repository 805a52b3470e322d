#pragma once

#include <hwy/cache_control.h>

#include "rig/play/puppet_state.hpp"

/// A large crowd does not fit in the cache, so each puppet's memory is asked for a little before it is needed.
namespace butai::rig {

inline void prefetchLine(const void* address) { hwy::Prefetch(static_cast<const char*>(address)); }

inline void prefetchBytes(const void* first, std::size_t size) {
  constexpr std::size_t kLine = 64;
  for (std::size_t at = 0; at < size; at += kLine) prefetchLine(static_cast<const char*>(first) + at);
}

template <class T>
void prefetchAll(const std::vector<T>& items) {
  prefetchBytes(items.data(), items.size() * sizeof(T));
}

inline void prefetchState(const PuppetState& puppet) { prefetchBytes(&puppet, sizeof puppet); }

inline void prefetchForAnimating(const PuppetState& puppet) {
  prefetchLine(puppet.player.tracks.data());
  prefetchAll(puppet.player.entries);
  prefetchAll(puppet.animated.values);
  prefetchAll(puppet.animated.attachments);
  prefetchAll(puppet.animated.deforms);
  prefetchAll(puppet.touched);
  prefetchBytes(puppet.geometry.get(), puppet.geometry ? 128 : 0);
}

inline void prefetchForPosing(const PuppetState& puppet) {
  prefetchAll(puppet.world);
  prefetchAll(puppet.physics);
  if (!puppet.geometry || !puppet.skinsOnUpdate) return;
  prefetchAll(puppet.geometry->regions);
  prefetchAll(puppet.geometry->meshes);
}

}  // namespace butai::rig
