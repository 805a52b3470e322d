#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "butai/gfx/internal/draw_context.hpp"
#include "butai/rig/internal/packed_pose.hpp"

/// Arrays that a vertex shader reads. OpenGL ES 3.0 has nothing but textures for large ones.
namespace butai::gfx {

using rig::Texel;

/// An array of texels on the device, in rows.
class TexelTexture {
 public:
  static constexpr std::size_t kRow = 1024;

  [[nodiscard]] const Resource& resource() const { return texture_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Drops the content. It never shrinks, and has room for twice `rig::kMostTexels` if that much is wanted.
  void allocate(DrawContext& context, std::size_t wanted);
  /// `address` is that of the start of a row.
  void write(DrawContext& context, std::size_t address, std::span<const Texel> texels) const;

 private:
  Resource texture_;
  std::size_t capacity_ = 0;
};

/// The texels of one batch after another. Each batch of a frame has a texture of its own, since a driver must wait or
/// copy when one is written that a draw call has yet to read.
class TexelStream {
 public:
  explicit TexelStream(DrawContext& context) : context_(&context) {}

  /// The address of the next texel.
  [[nodiscard]] std::size_t size() const { return sent_ + staged_; }
  [[nodiscard]] bool fits(std::size_t count) const { return size() + count <= textures_[current_].capacity(); }
  /// Room for texels that fit. It lasts until the next call.
  [[nodiscard]] Texel* append(std::size_t count) {
    if (staged_ + count > staging_.size()) makeStagingRoom(count);
    return staging_.data() + std::exchange(staged_, staged_ + count);
  }

  /// Ends a batch, and gives the texture that holds it. One of the three below must come before the next.
  [[nodiscard]] const Resource& send();
  void takeNextTexture() { current_ = (current_ + 1) % textures_.size(); }
  void takeFirstTexture() { current_ = 0; }
  void grow(std::size_t wanted) { textures_[current_].allocate(*context_, wanted); }

 private:
  void makeStagingRoom(std::size_t count);

  DrawContext* context_;
  std::array<TexelTexture, 16> textures_;
  std::size_t current_ = 0;
  std::vector<Texel> staging_;
  std::size_t sent_ = 0, staged_ = 0;
};

/// The meshes of all rigs in one texture, so that their puppets can share a draw call. None is freed alone: when the
/// texture is full it starts afresh, and those that are still drawn are sent again.
class MeshTexture {
 public:
  explicit MeshTexture(DrawContext& context) : context_(&context) {}

  [[nodiscard]] const Resource& resource() const { return texture_.resource(); }
  void beginFrame() { ++frame_; }
  [[nodiscard]] std::optional<std::uint32_t> find(const rig::PackedMeshes& meshes);
  /// If not, `add` voids every address.
  [[nodiscard]] bool hasRoomFor(const rig::PackedMeshes& meshes) const;
  std::uint32_t add(const rig::PackedMeshes& meshes);

 private:
  struct Entry {
    std::uint64_t serial, lastFrame;
    std::uint32_t address, room;
  };

  DrawContext* context_;
  TexelTexture texture_;
  std::vector<Entry> entries_;  ///< By serial.
  std::size_t size_ = 0;
  std::uint64_t frame_ = 0;
};

}  // namespace butai::gfx
