#pragma once

#include <cstdint>
#include <span>

#include "butai/gfx/renderer.hpp"
#include "butai/rig/internal/packed_pose.hpp"

namespace butai::gfx {

/// One appearance of a puppet that the device skins. Its runs may be drawn in several pieces, with anything between
/// them, and its record is sent once for all of those that share a batch.
struct PackedPuppet {
  /// `pose` must have a record, and the renderer's skinning must be the device's.
  void draw(Renderer& renderer, std::span<const rig::PackedRun> runs);

  const Puppet& puppet;
  const rig::PackedPose& pose;
  std::span<const Texture> pages;  ///< As `findPage` reads them.
  const Affine3& transform;
  const Color& tint;
  /// The batch that has its record and parts, and their addresses.
  std::uint64_t sentIn = 0;
  std::uint32_t record = 0, parts = 0;
  bool lacksPage = false;  ///< Whether a run was left out, since `pages` has nothing for it.
};

}  // namespace butai::gfx
