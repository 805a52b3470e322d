#pragma once

#include <span>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {

inline float* ownWorld(PuppetState& puppet) {
  puppet.world.resize(puppet.data->bones.size() * kWorldFloats);
  return puppet.world.data();
}

void addGeometry(PuppetState& puppet);

inline Geometry& geometryOf(PuppetState& puppet) {
  if (!puppet.geometry) addGeometry(puppet);
  return *puppet.geometry;
}

/// Skins the lanes that have a bit in `wanted`. Unless there is only one lane, they have just been posed.
void skinLanes(std::span<const Lane> lanes, unsigned wanted, std::span<PuppetState* const> upcoming,
               Workspace& workspace);

}  // namespace butai::rig
