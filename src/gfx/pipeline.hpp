#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/base.h>

#include "butai/gfx/internal/draw_context.hpp"

namespace butai::gfx {

/// What a 2D vertex has besides its position.
struct VertexStyle {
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
  HWY_INLINE unsigned slotOf(const Texture& texture) {
    for (unsigned slot = 0; slot < size_; ++slot) {
      if (textures_[slot] == texture) return slot;
    }
    return add(texture);
  }
  void clear() {
    while (size_ > 0) textures_[--size_] = {};
  }
  [[nodiscard]] std::span<const Texture> textures() const { return {textures_.data(), size_}; }

 private:
  /// Apart, so that the search is small enough to inline.
  unsigned add(const Texture& texture);

  std::array<Texture, kCapacity> textures_;
  unsigned size_ = 0;
};

/// What the chunks of a SkinnedBatch are drawn from.
struct ChunkSource {
  const Resource& vertexArray;
  std::size_t indices;  ///< Of one chunk.
  const Resource &frame, &meshes;
};

/// The one 2D pipeline: its programs, its blending and its vertex layout. It draws with the context's settings.
class Pipeline {
 public:
  explicit Pipeline(DrawContext& context) : context_(&context) {}

  /// `offset` and `stride` say where each vertex's VertexStyle lies in `styles`.
  [[nodiscard]] Resource makeVertexArray(const VertexAttribute& position, const Resource& styles, std::size_t offset,
                                         std::size_t stride, const Resource& indices) const;
  [[nodiscard]] Result<> compile(const Shader& shader) const;
  void draw(const Resource& vertexArray, std::span<const Range> ranges, const TextureSlots& slots, Blend blend,
            std::optional<float> replaceAtOpacity = {});
  /// `chunks` are texels of the frame's texture.
  void drawChunks(const ChunkSource& source, Range chunks, const TextureSlots& slots, Blend blend);
  /// Whether the device takes the shader that skins.
  [[nodiscard]] bool canSkin() const;
  /// Whether pieces that overlap can share a draw call. Multiplying onto a clear target takes two passes, which are
  /// exact only for those that do not.
  [[nodiscard]] bool mayOverlap(Blend blend) const { return blend != Blend::Multiply || context_->targetIsOpaque(); }

 private:
  static constexpr const char* kPlainEffect = "vec4 effect(vec2 uv) { return tinted(texel(uv)); }";

  /// With `chunks`, there is an instance for each.
  void submit(const Resource& vertexArray, std::span<const Range> ranges, std::optional<Range> chunks,
              const TextureSlots& slots, Blend blend, std::optional<float> replaceAtOpacity);

  DrawContext* context_;
  /// Two, since a shader that fails in one variant is not tried in another.
  Shader plain_{kPlainEffect}, plainSkinned_{kPlainEffect};
};

}  // namespace butai::gfx
