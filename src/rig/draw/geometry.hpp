#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rig/draw/draw_mesh_cache.hpp"
#include "rig/draw/listed_parts.hpp"
#include "rig/draw/slot_colors.hpp"

namespace butai::rig {

class Clipper;
struct Lane;
struct PuppetState;

/// One puppet's part in skinning.
struct SkinTarget {
  const float* world;
  const Deform* deforms;
  float* positions;
  std::span<const RegionJob> regions;
  /// The positions of a later puppet, which are fetched in step with writing these. They may be fewer, or none.
  const float* upcoming;
  std::uint8_t lane;  ///< Its place in the batch that was posed.
  bool yDown;
};

/// The draw stage of a puppet: its own positions and colours, and a DrawMesh that others may share. Most frames only
/// run that one's jobs. A change of slots is first looked up in the cache, and else rebuilt in a private copy.
class alignas(kCacheLine) Geometry {
 public:
  /// An update in which no slot has changed touches only the first cache line, and any other only these bytes.
  static constexpr std::size_t kRevisedBytes = 2 * kCacheLine;

  explicit Geometry(ArrayPool* pool) : positions_(pool), colors_(pool), listed_(pool), clipped_(pool) {}
  ~Geometry() { leaveCache(); }
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;

  [[nodiscard]] ArrayPool* pool() const { return positions_.get_allocator().pool; }
  [[nodiscard]] const DrawMesh& drawMesh() const { return *drawMesh_; }
  [[nodiscard]] const SlotColors& colors() const { return colors_; }
  [[nodiscard]] float* positionFloats() { return reinterpret_cast<float*>(positions_.data()); }

  /// Brings the colours and the draw mesh up to date with the slots. It needs no world transform.
  const DrawMesh& prepare(const PuppetState& puppet, Pose& pose) {
    if (outdated_ || pose.needsRevising()) revise(puppet, pose);
    return *drawMesh_;
  }
  /// Once the draw mesh's jobs have run, cuts the parts that are under a clip.
  void clip(const Lane& lane, Clipper& clipper);
  /// What those have left.
  [[nodiscard]] DrawList list(PuppetState& puppet);

  /// Makes the next update rebuild everything.
  void invalidate();
  /// The same when the skin set changes.
  void leaveCache() noexcept;

 private:
  void revise(const PuppetState& puppet, Pose& pose);
  void joinCache(const PuppetState& puppet);
  DrawMesh& editDrawMesh();

  const DrawMesh* drawMesh_ = &DrawMeshCache::none();
  Pooled<Vec2> positions_;
  bool outdated_ = true;  ///< It needs a revision that the pose does not tell of.
  bool listLacksParts_ = true, listLacksColors_ = true;
  bool clippedIsOfMesh_ = false;  ///< `clipped_` begins as the draw mesh does.
  std::uint64_t slotsHash_ = 0;
  std::shared_ptr<DrawMeshCache> cache_;
  SlotColors colors_;
  ListedParts listed_;
  TriangleList clipped_;  ///< It stands for the draw mesh's triangles while some of those are under a clip.
};

/// Writes the vertices of what a slot shows, padded to whole blocks, into `vertices`. Returns those that count.
std::span<const Vec2> placeAttachment(const Lane& lane, std::size_t slot, std::vector<Vec2>& vertices);

}  // namespace butai::rig
