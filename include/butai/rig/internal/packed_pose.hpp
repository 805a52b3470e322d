#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/rig/puppet.hpp"

/// A puppet in the form that a vertex shader skins: its rig's meshes, which never change, and a small record for each
/// pose. Both are arrays of texels.
///
/// Triangles come in quads. Corners 0, 1, 2 and 2, 3, 0 make two that follow each other in the draw list, and a lone
/// one repeats corner 0. An address counts texels from the start of its array, and a pair counts halves of texels.
namespace butai::rig {

using Texel = std::array<std::uint32_t, 4>;

/// The most in either array: 1,024 by 2,048 fits every OpenGL ES 3.0 device, with room for more than one.
inline constexpr std::size_t kMostTexels = std::size_t{1} << 20;
/// Bones and quads are looked up in groups of this many, by counting the bits of a mask.
inline constexpr std::uint32_t kGroupSize = 32;

/// Every picture that a rig can show.
///
///     quad             corners 0 and 1 (16 bits each), corners 2 and 3, address of vertex 0, bone or kWeighted
///     vertex           u, v, x, y
///     weighted vertex  u, v, address of its first influence, how many it has
///     influence        x * weight, y * weight, weight, bone
struct PackedMeshes {
  static constexpr std::uint32_t kWeighted = ~std::uint32_t{0};

  std::uint64_t serial = 0;  ///< No other in the process has it.
  std::vector<Texel> texels;
};

/// Quads of one page and one way of blending. Additive parts say so themselves, and their run is `Normal`.
struct PackedRun {
  /// The number of its first quad among those that are not loose; or the address of a loose part.
  std::uint32_t first = 0;
  std::uint32_t quads = 0, triangles = 0, page = 0;
  Blend blend = Blend::Normal;
  bool loose = false;
};

/// Finds the part of a quad: number `before`, and one further on for each bit of `starts` up to the quad's own.
struct QuadGroup {
  std::uint32_t starts = 0, before = 0;
};

/// One pose. A part is a colour, a dark colour with kAdditive, the address of its quads less their numbers, and the
/// pair of its positions in the record or 0. The record holds, in this order:
///
///     bone groups  a pair each: a bit for each bone that has a matrix, and the pair of the first such matrix
///     matrices     three pairs each: a, d, c, b, x, y
///     positions    a pair for each vertex of each deformed part, which the processor has skinned
///     loose parts  a part, and then x, y, u, v for each corner of its quads. The processor has made these whole:
///                  clipped parts, a game's own images, and what did not fit among the meshes
struct PackedPose {
  static constexpr std::uint32_t kAdditive = 16U << 24;

  std::span<const Texel> record;    ///< Empty if it would be longer than kMostTexels. Use the draw list then.
  std::span<const PackedRun> runs;  ///< From back to front.
  const QuadGroup* groups = nullptr;
  const PackedMeshes* meshes = nullptr;
  std::uint64_t partsHash = 0;  ///< Poses with the same one have the same parts, which need be sent only once.
  bool recolored = false;       ///< By the last update, so that few others will have its parts.
  std::span<const Texel> parts = {};
};

/// Where a slot is, for what a game draws in it.
struct FollowedSlot {
  std::uint32_t slot = 0;
  std::uint32_t order = 0;       ///< Its place in the draw order.
  std::uint32_t runsBehind = 0;  ///< How many runs hold it and the slots behind it.
  bool active = false;           ///< Whether its bone is. If not, `world` means nothing.
  float alpha = 1;
  Affine world;
};

/// What a renderer that skins asks of a puppet.
class Packing {
 public:
  /// While this is on, an update that would skin packs instead, and the draw list is made when it is asked for.
  static void setEnabled(Puppet& puppet, bool on);
  /// The last pose, with the slots as they are now. It turns packing on. The object stays until that is turned off,
  /// and its spans until the puppet is next changed or updated.
  [[nodiscard]] static const PackedPose& poseOf(Puppet& puppet);
  /// A slot in the last pose, or null unless that is packed. From the first call on, the slot ends a run, and updates
  /// keep its bone posed. The pointer lasts until the next call.
  [[nodiscard]] static const FollowedSlot* follow(Puppet& puppet, std::size_t slot);
  /// Fetches what drawing will read, in three steps of which each follows the pointers of the one before. So a puppet
  /// should be each of these in turn. Any may be null.
  static void prefetch(const Puppet* latest, const Puppet* later, const Puppet* next);
};

}  // namespace butai::rig
