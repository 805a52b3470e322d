#pragma once

#include <cstdint>
#include <vector>

#include "butai/rig/draw_list.hpp"
#include "rig/compile/compiled.hpp"

namespace butai::rig {

struct PuppetState;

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

/// A puppet's draw list. Most frames only run its jobs, which rewrite the positions; the rest is laid out again from
/// the first slot that shows something new.
class Geometry {
 public:
  void update(PuppetState& puppet, Workspace& workspace);
  [[nodiscard]] DrawList list() const;

  /// Makes the next update lay everything out afresh.
  void forget() { truncate(0); }

  /// What an update in which no slot has changed reads and writes.
  std::vector<RegionJob> regions;
  std::vector<MeshJob> meshes;
  std::vector<Vec2> positions;
  std::uint32_t vertexCount = 0;

 private:
  class Builder;

  /// What a part was made from, and what came before it.
  struct Source {
    const Frame* frame;
    const Attachment* attachment;  ///< Null for a loose image.
    Rgba8 color, dark;
    std::uint32_t regionsBefore, meshesBefore;
    bool batchHasDark;
  };

  void reserve(const DrawSizes& sizes, bool dark);
  void truncate(std::size_t parts);

  bool volatile_ = false;  ///< The layout depends on the pose, as it does under a clip.
  std::uint32_t indexCount_ = 0;
  std::uint64_t revision_ = 0;
  // The arrays of vertices and indices stay at their full size, so that filling them clears nothing first.
  std::vector<Vec2> uvs_;
  std::vector<Rgba8> colors_, darkColors_;
  std::vector<std::uint16_t> indices_;
  std::vector<DrawBatch> batches_;
  std::vector<DrawPart> parts_;
  std::vector<Source> sources_;
  /// The slots that show something whose alpha is 0.
  std::vector<std::uint32_t> faded_;
};

/// Writes the vertices of what a slot shows, padded to whole blocks, into `vertices`. Returns those that count.
std::span<const Vec2> placeAttachment(PuppetState& puppet, std::size_t slot, std::vector<Vec2>& vertices);

}  // namespace butai::rig
