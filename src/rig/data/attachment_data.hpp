#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "butai/rig/parts.hpp"
#include "butai/rig/rig.hpp"
#include "rig/data/name_index.hpp"

namespace butai::rig {

/// Skinning works on blocks of four consecutive vertices, as eight floats: x, y, x, y...
inline constexpr std::size_t kBlockVertices = 4;
inline constexpr std::size_t kBlockFloats = 2 * kBlockVertices;

/// One bone's influence on one vertex.
struct Influence {
  std::uint32_t bone = 0;
  float x = 0, y = 0, weight = 0;
  std::uint32_t deformAt = 0;  ///< Where its offset lies in a deform.
};

/// One bone's influence on a block: the points already times their weights, and each weight twice.
struct alignas(32) Term {
  std::array<float, kBlockFloats> points;
  std::array<float, kBlockFloats> weights;
};

/// One bone's influence on one vertex, as a batch reads it with a puppet in each lane.
struct LaneTerm {
  /// Where the bone's transform lies, in bytes for each lane. It is odd unless this is its vertex's first term.
  std::uint32_t world = 0;
  float x = 0, y = 0, weight = 0;  ///< The point is already times its weight.
};

/// The vertices of a mesh, path, bounding box or clipping polygon. Linked meshes share one.
struct Shape {
  std::uint32_t vertexCount = 0;
  std::vector<float> points;  ///< If unweighted; padded to whole blocks.

  std::vector<Influence> influences;
  std::vector<std::uint32_t> influenceEnds;  ///< For each vertex.
  std::vector<Term> terms;
  /// For each run of blocks that the same bones influence: how many bones and blocks there are, the bones as offsets in
  /// floats, and each block's first float in the output.
  std::vector<std::uint32_t> runTable;
  /// A weighted mesh's, for an even number of vertices and then one more term.
  std::vector<LaneTerm> laneTerms;

  std::vector<Vec2> uvs;  ///< Over the untrimmed image; padded to whole blocks.
  std::vector<std::uint16_t> triangles;
  std::vector<float> curveLengths;

  [[nodiscard]] bool weighted() const { return !influenceEnds.empty(); }
  /// The floats of a deform as files give it, and as skinning wants it.
  [[nodiscard]] std::size_t fileDeformSize() const { return 2 * (weighted() ? influences.size() : vertexCount); }
  [[nodiscard]] std::size_t deformSize() const { return weighted() ? terms.size() * kBlockFloats : points.size(); }
};

inline constexpr std::array<std::uint16_t, 6> kRegionTriangles = {0, 1, 2, 2, 3, 0};

/// One image of a region or mesh.
struct Frame {
  std::array<float, kBlockFloats> corners = {};  ///< A region's, in its bone's space.
  Affine toUv;                                   ///< From a mesh's own UVs, or a region's unit square, to the page's.
  std::uint32_t page = 0;
};

/// Where a region's picture lies in its bone's space before it is trimmed.
struct RegionBox {
  Affine placement;  ///< Of its middle.
  Vec2 size = {0, 0};
};

struct Attachment {
  AttachmentKind kind = AttachmentKind::Region;
  bool closed = false, constantSpeed = true;  // A path's.
  bool convex = false, inverse = false;       // A clipping polygon's.
  std::int32_t endSlot = kNone;
  std::int32_t shape = kNone;
  /// The attachment whose deform and sequence timelines drive this one.
  std::int32_t timelineSource = kNone;
  Color color;
  std::uint32_t firstFrame = 0;
  std::uint32_t storedFrames = 0;  ///< Fewer than `frameCount` only where the atlas lacks regions.
  std::int32_t frameCount = 1;
  std::int32_t setupFrame = 0;
  PointPose point;
  /// Other slots that hold a linked mesh which follows this one's timelines.
  std::vector<std::uint32_t> extraSlots;

  [[nodiscard]] bool drawable() const { return kind == AttachmentKind::Region || kind == AttachmentKind::Mesh; }
};

}  // namespace butai::rig
