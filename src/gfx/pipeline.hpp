#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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
  unsigned slotOf(const Texture& texture) {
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

 private:
  DrawContext* context_;
  Shader plain_{"vec4 effect(vec2 uv) { return tinted(texel(uv)); }"};
};

}  // namespace butai::gfx
