#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rig/draw/draw_mesh_cache.hpp"

namespace butai::rig {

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
};

/// The draw stage of a puppet: its own positions, and a DrawMesh that others may share. Most frames only run that one's
/// jobs. A change of slots is first looked up in the cache, and else rebuilt in a private copy.
class alignas(kCacheLine) Geometry {
 public:
  explicit Geometry(ArrayPool* pool) : positions_(pool) {}
  ~Geometry() { leaveCache(); }
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;

  [[nodiscard]] const DrawMesh& drawMesh() const { return *drawMesh_; }
  [[nodiscard]] float* positionFloats() { return reinterpret_cast<float*>(positions_.data()); }
  [[nodiscard]] DrawList list() const;

  /// The bones that the next draw mesh will depend on. `prepare` must follow.
  [[nodiscard]] const SmallSet& neededBones(PuppetState& puppet, const Pose& pose) {
    if (!drawMesh_->bonesKnown || pose.needsRebuild()) findBones(puppet);
    return drawMesh_->bones;
  }
  /// Brings all but the positions up to date. False if it has written those too, as it must under a clip.
  bool prepare(const Lane& lane, const Pose& pose, Workspace& workspace) {
    return (!pose.needsRevising() && !drawMesh_->followsPose) || revise(lane, workspace);
  }
  /// Makes the next update rebuild everything.
  void invalidate();
  /// The same when the skin set changes.
  void leaveCache() noexcept;

 private:
  bool revise(const Lane& lane, Workspace& workspace);
  void findBones(PuppetState& puppet);
  /// Takes a shared draw mesh that shows the puppet's slots, if there is one.
  bool adoptShared(PuppetState& puppet);
  [[nodiscard]] std::uint64_t keyFor(PuppetState& puppet);
  DrawMesh& editDrawMesh();

  // `list`, and an update in which no slot has changed, touch only the first cache line.
  const DrawMesh* drawMesh_ = &DrawMeshCache::none();
  Pooled<Vec2> positions_;
  ChangeLog log_;
  /// A key that the cache lacked, until the draw mesh has been rebuilt. 0 if that is not to be shared.
  std::optional<std::uint64_t> missedKey_;
  /// Clipping grows a draw mesh, and another would have to grow again in a steady frame.
  bool staysPrivate_ = false;
  /// Changes of slots to go before it shares again. Colours that have changed mostly soon do again, and each time
  /// that would cost a copy.
  std::uint8_t privateChanges_ = 0;
  std::shared_ptr<DrawMeshCache> cache_;
};

/// Writes the vertices of what a slot shows, padded to whole blocks, into `vertices`. Returns those that count.
std::span<const Vec2> placeAttachment(const Lane& lane, std::size_t slot, std::vector<Vec2>& vertices);

}  // namespace butai::rig
