#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "butai/rig/draw_list.hpp"
#include "rig/play/change_log.hpp"
#include "rig/play/pose.hpp"

namespace butai::rig {

struct Lane;

template <class Items>
void growTo(Items& items, std::size_t size) {
  if (items.size() < size) items.resize(std::max(size, items.size() * 2));
}

/// Puts one region's corners in place. `world` and `output` count floats.
struct RegionJob {
  const float* corners;
  std::uint32_t world, output;
};

/// The same for a mesh. It may write up to three vertices past its end.
struct MeshJob {
  const Shape* shape;
  std::uint32_t world, output;
  std::int32_t deform;
};

/// One puppet's part in skinning.
struct SkinTarget {
  const float* world;
  const Deform* deforms;
  float* positions;
  std::span<const RegionJob> regions;
  /// The positions of a later puppet, which are fetched in step with writing these. They may be fewer, or none.
  const float* upcoming;
};

/// A puppet's draw list. Most frames only run its jobs, which rewrite the positions; the rest is laid out again from
/// the first slot that shows something new.
class alignas(kCacheLine) Geometry {
 public:
  explicit Geometry(ArrayPool* pool);

  /// Brings all but the positions up to date. False if it has written those too, as it must under a clip.
  bool prepare(const Lane& lane, const Pose& pose, Workspace& workspace) {
    return (!pose.needsRevising() && !volatile_) || revise(lane, workspace);
  }
  [[nodiscard]] DrawList list() const;
  /// Whole cache lines of positions, with room for what a mesh writes past its end.
  [[nodiscard]] static std::size_t roomFor(std::size_t vertices) {
    constexpr std::size_t kInLine = kCacheLine / sizeof(Vec2);
    return (vertices + kBlockVertices - 1 + kInLine - 1) / kInLine * kInLine;
  }
  [[nodiscard]] float* positionFloats() { return reinterpret_cast<float*>(positions.data()); }

  /// The bones that the next layout will depend on.
  [[nodiscard]] const SmallSet& neededBones(const RigData& rig, const Pose& pose, const Needs& needs) {
    if (!bonesKnown_ || pose.needsLayout()) findBones(rig, pose, needs);
    return bones_;
  }
  /// Asks for the memory that `prepare` will touch.
  void prefetchFor(const Pose& pose) const;

  /// Makes the next update lay everything out afresh.
  void forget() { truncate(0); }

  // An update in which no slot has changed touches only the first bytes.
  static constexpr std::size_t kHotBytes = 3 * kCacheLine;
  Pooled<RegionJob> regions;
  Pooled<MeshJob> meshes;
  Pooled<Vec2> positions;
  std::uint64_t meshesHash = 0, regionsHash = 0;
  std::uint32_t vertexCount = 0;

 private:
  class Builder;

  /// What a part was made from.
  struct Source {
    static constexpr std::int32_t kClipped = -2;

    std::int32_t attachment;  ///< kNone for a loose image.
    std::uint16_t slot, place;
    std::uint32_t color, dark;  ///< Each an Rgba8.
    std::int16_t frame;
    std::uint16_t colorQuad;  ///< As `Pose::changedColors` counts it.
    std::uint32_t firstVertex, vertexCount;
  };

  /// What came before a part.
  struct Before {
    std::uint32_t regions, meshes;
    bool batchHasDark;  ///< With the part itself.
  };

  bool revise(const Lane& lane, Workspace& workspace);
  void findBones(const RigData& rig, const Pose& pose, const Needs& needs);
  void reserve(const DrawSizes& sizes, bool dark);
  void truncate(std::size_t parts);

  bool volatile_ = false;  ///< The layout depends on the pose, as it does under a clip.
  bool bonesKnown_ = false;
  SmallSet bones_;
  Pooled<Source> sources_;
  /// The slots that show something whose alpha is 0.
  Pooled<std::uint32_t> faded_;
  std::uint32_t indexCount_ = 0;
  std::uint64_t revision_ = 0;
  // The arrays of vertices and indices stay at their full size, so that filling them clears nothing first.
  Pooled<Vec2> uvs_;
  Pooled<Rgba8> colors_, darkColors_;
  Pooled<std::uint16_t> indices_;
  Pooled<DrawBatch> batches_;
  Pooled<DrawPart> parts_;
  ChangeLog log_;
  Pooled<Before> befores_;
};

/// Writes the vertices of what a slot shows, padded to whole blocks, into `vertices`. Returns those that count.
std::span<const Vec2> placeAttachment(const Lane& lane, std::size_t slot, std::vector<Vec2>& vertices);

}  // namespace butai::rig
