#pragma once

#include <algorithm>
#include <cstdint>

#include <hwy/base.h>

#include "gfx/pipeline.hpp"

namespace butai::gfx {

/// Makes the VertexStyle of each vertex of one piece of geometry.
class VertexStyler {
 public:
  HWY_INLINE VertexStyler(const Color& tint, unsigned slot, Blend blend)
      : tint_(tint == Color{} ? kWhite : tint.bytes()),
        flags_(static_cast<std::uint8_t>(slot | (blend == Blend::Additive ? kAdditiveBit : 0))) {}

  [[nodiscard]] Rgba8 tint() const { return tint_; }
  [[nodiscard]] Rgba8 color(Rgba8 own) const {
    if (tint_ == kWhite) return own;
    return {times(own.r, tint_.r), times(own.g, tint_.g), times(own.b, tint_.b), times(own.a, tint_.a)};
  }
  [[nodiscard]] Rgba8 dark(Rgba8 own) const {
    if (own != Rgba8{}) own = color(own);
    own.a = flags_;
    return own;
  }

 private:
  static constexpr Rgba8 kWhite{255, 255, 255, 255};
  static std::uint8_t times(unsigned a, unsigned b) { return static_cast<std::uint8_t>((a * b + 127) / 255); }

  Rgba8 tint_;
  std::uint8_t flags_;
};

/// The page of a batch, or plain white.
inline const Texture& pageOf(const DrawBatch& batch, std::span<const Texture> pages, const Texture* white) {
  const Texture* page = findPage(pages, batch.page);
  return *(page != nullptr ? page : white);
}

}  // namespace butai::gfx
