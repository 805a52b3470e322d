#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gfx/device.hpp"

namespace butai::gfx {

/// What a 2D vertex has besides its position.
struct Surface {
  Vec2 uv;
  Rgba8 color;  ///< Straight; the vertex shader premultiplies it.
  Rgba8 dark;   ///< Its alpha holds the texture's slot, plus `kAdditiveBit`.
};
/// Additive drawing is normal drawing with an alpha of 0, so the two share a draw call.
inline constexpr unsigned kAdditiveBit = 16;

/// The textures of one draw call.
class TextureSlots {
 public:
  static constexpr unsigned kCapacity = 8;
  static constexpr unsigned kFull = kCapacity;

  /// The texture's slot, which it is given if it has none, or `kFull`.
  unsigned slotOf(const Texture& texture) {
    for (unsigned slot = 0; slot < size_; ++slot) {
      if (textures_[slot] == texture) return slot;
    }
    if (size_ == kCapacity) return kFull;
    textures_[size_] = texture;
    return size_++;
  }
  void clear() {
    while (size_ > 0) textures_[--size_] = {};
  }
  [[nodiscard]] std::span<const Texture> textures() const { return {textures_.data(), size_}; }

 private:
  std::array<Texture, kCapacity> textures_;
  unsigned size_ = 0;
};

/// A run of 32-bit indices.
struct IndexRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Several, as OpenGL takes them.
class IndexRanges {
 public:
  void add(IndexRange range);
  void clear();
  [[nodiscard]] bool empty() const { return counts_.empty(); }

 private:
  friend class Pipeline;

  std::vector<const void*> offsets_;
  std::vector<GLsizei> counts_;
  std::size_t end_ = 0;  ///< Of the last range.
};

/// The one 2D pipeline: its programs, its blending and its vertex layout.
class Pipeline {
 public:
  explicit Pipeline(Device& device);

  /// Describes the vertex array in use. Offsets and strides are in bytes.
  static void describePositions(GLuint buffer, int dimensions, std::size_t stride);
  static void describeSurfaces(GLuint buffer, std::size_t offset, std::size_t stride);

  [[nodiscard]] Result<> compile(const Shader& shader);
  void draw(GLuint vertexArray, const IndexRange& range, const TextureSlots& slots, Blend blend,
            const DrawSettings& state);
  /// With normal blending. It takes one call, but on OpenGL ES one for each range.
  void draw(GLuint vertexArray, const IndexRanges& ranges, const TextureSlots& slots, const DrawSettings& state);

 private:
  /// Sets all but the vertex array and the blend function. False if nothing is to be drawn.
  bool prepare(const TextureSlots& slots, const DrawSettings& state);
  /// Null if the shader does not compile.
  const FlatProgram* programFor(const Shader& shader, std::size_t textures);

  Device* device_;
  Shader plain_;
  bool hasMultiDraw_ = !device_->hasGl() || epoxy_is_desktop_gl();
};

}  // namespace butai::gfx
