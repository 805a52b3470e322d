#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "butai/core/color.hpp"

namespace butai {

/// Multiplies each pixel's colour by its alpha.
void premultiply(std::span<Rgba8> pixels);
/// Undoes that, as far as eight bits allow: for saving a rendered picture that has transparency.
void unpremultiply(std::span<Rgba8> pixels);

/// What an image's pixels say about how its alpha is stored.
enum class AlphaEvidence : std::uint8_t {
  Straight,
  Premultiplied,
  Either,   ///< Both readings draw the same, as for an opaque image or a black shadow.
  Unclear,  ///< The readings differ, and nothing tells which is right.
};

/// Colour brighter than its alpha means straight, and so do edges that keep their colour as their alpha falls.
/// Edges whose colour falls with it mean premultiplied. Without a `width`, edges are followed along rows only.
[[nodiscard]] AlphaEvidence examineAlpha(std::span<const Rgba8> pixels, std::size_t width = 0);

/// Whether `examineAlpha` finds anything but straight alpha. Premultiplied was the default of Spine 3's packer.
[[nodiscard]] bool looksPremultiplied(std::span<const Rgba8> pixels);

}  // namespace butai
