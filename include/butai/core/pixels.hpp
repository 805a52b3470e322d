#pragma once

#include <span>

#include "butai/core/color.hpp"

namespace butai {

/// Multiplies each pixel's colour by its alpha.
void premultiply(std::span<Rgba8> pixels);
/// Undoes that, as far as eight bits allow: for saving a rendered picture that has transparency.
void unpremultiply(std::span<Rgba8> pixels);

/// Whether an image's colour seems to be multiplied by its alpha already: almost no channel exceeds its alpha.
/// An opaque image counts as premultiplied, since both readings agree.
[[nodiscard]] bool looksPremultiplied(std::span<const Rgba8> pixels);

}  // namespace butai
