#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/gfx/internal/packed_puppet.hpp"
#include "gfx/coverage.hpp"
#include "gfx/pipeline.hpp"
#include "gfx/texel_textures.hpp"

namespace butai::gfx {

/// Puppets that the device skins, with the sprites that lie among them, in one draw call.
///
/// Instances are drawn in order, so a list of them can stand for any sequence of rigs, parts and sprites. Each is a
/// chunk of up to 32 quads, which the vertex shader fetches from two textures: the meshes, which stay, and the frame's.
/// That one has each puppet's record, after three texels with its transform, tint and the address of its meshes; parts,
/// once for all the puppets that look alike; the corners of sprites; and last the chunks:
///
///     skinned  record, QuadGroup::starts, address of the part before, range with the group's number
///     loose    record, address of the part, address of its corners, range
///     plain    0, 0, address of its corners (x, y, z, colour; u, v, dark, 0), range
///
/// The top two bits of the first word say which it is. A range has 5 bits each for the texture's slot, the first quad
/// and the last.
class SkinnedBatch {
 public:
  /// It draws with whatever settings the context has when it is flushed.
  SkinnedBatch(DrawContext& context, Pipeline& pipeline);

  [[nodiscard]] bool empty() const { return frame_.size() == 0; }
  void beginFrame();
  void flush() {
    if (empty()) return;
    draw();
    frame_.takeNextTexture();
  }

  void addPuppet(PackedPuppet& puppet, std::span<const rig::PackedRun> runs);

  /// Whether so many quads, or triangles, should join the puppets. Batch is quicker for each, and so worth a draw call
  /// of its own for a long row of them.
  [[nodiscard]] bool takes(std::size_t quads) const { return !empty() && quads <= plainRoom_; }
  void addRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv);
  void addQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads);
  void addTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                    std::span<const std::uint32_t> indices);

  Coverage coverage;

 private:
  /// The chunks from `firstChunk` up to those of the next.
  struct Call {
    std::size_t firstChunk;
    Blend blend;
    TextureSlots slots;
  };
  struct SentParts {
    std::uint64_t hash = 0, batch = 0;
    std::uint32_t address = 0;
  };
  struct PlainRoom {
    Texel* corners;
    unsigned slot;
  };

  void draw();
  [[nodiscard]] bool fits(std::size_t texels) const { return frame_.fits(chunkCount_ + texels); }
  /// For texels and chunks together. It may draw what is batched.
  void makeRoom(std::size_t texels);
  /// Begins another call, unless the last can take this too.
  unsigned slotFor(const Texture& texture, Blend blend);
  [[nodiscard]] Texel* appendChunks(std::size_t count);
  void sendRecord(PackedPuppet& puppet, std::size_t chunks);
  /// Returns their address. There must be room.
  std::uint32_t sendParts(const rig::PackedPose& pose);
  void addRun(PackedPuppet& puppet, const rig::PackedRun& run);
  PlainRoom reservePlain(const Paint& paint, std::size_t quads);
  void writeCorner(Texel*& out, Vec3 position, Vec2 uv, Rgba8 color, Rgba8 dark);
  void writeQuad(Texel*& out, Vec3 corner, Vec3 across, Vec3 down, const Rect& uv, Rgba8 color, Rgba8 dark);

  DrawContext* context_;
  Pipeline* pipeline_;
  Resource indices_;
  Resource vertexArray_;
  const Texture white_;
  MeshTexture meshes_;
  TexelStream frame_;
  std::vector<Texel> chunks_;  ///< With room to spare.
  std::size_t chunkCount_ = 0;
  std::array<SentParts, 512> sentParts_;  ///< By hash. One that loses its place is sent again.
  std::vector<Call> calls_;
  std::uint64_t serial_ = 1;   ///< Of what is batched.
  std::size_t plainRoom_ = 0;  ///< In quads, until the next puppet.
  bool extendsChunk_ = false;  ///< The last chunk is plain, of the last call, and its corners end the frame's texels.
};

}  // namespace butai::gfx
