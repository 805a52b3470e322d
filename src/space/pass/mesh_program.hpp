#pragma once

#include <string_view>

#include "butai/gfx/internal/device.hpp"

namespace butai::gfx {

/// What a program is specialised for.
enum MeshFeature : std::uint16_t {
  Skinned = 1U << 0,
  Morphed = 1U << 1,
  Textured = 1U << 2,
  NormalMapped = 1U << 3,
  EmissionMapped = 1U << 4,
  Cutout = 1U << 5,
  Blended = 1U << 6,
  Lit = 1U << 7,
  Toon = 1U << 8,
  Shadowed = 1U << 9,
  Masked = 1U << 10,
};

enum MeshTextureUnit : std::uint8_t { BaseUnit, NormalUnit, EmissionUnit, MaskUnit, DataUnit, MorphUnit, ShadowUnit };

/// Instances, joints and morph offsets are read from float textures this wide, so that none of them has a small limit.
inline constexpr std::size_t kDataTextureWidth = 2048;

inline constexpr std::string_view kSurfaceSource = "vec4 effect(vec2 uv) { return tinted(lit(texel(uv))); }";
inline constexpr std::string_view kDepthOnlySource = "vec4 effect(vec2 uv) { return vec4(1.0); }";

/// The shell is also pushed back, which keeps the bevels of hollow edges under the surface.
inline constexpr std::string_view kOutlineSource = R"(
uniform vec4 color;
uniform float width;
vec3 displace() { return (worldNormal - 2.0 * toEye) * max(width, 0.0) * pixelSize; }
vec4 effect(vec2 uv) {
  if (!(width > 0.0)) discard;
  return vec4(color.rgb, 1.0) * color.a * tint.a;
}
)";

/// The whole program around an effect, for a set of MeshFeature.
[[nodiscard]] ProgramSource meshSource(std::string_view effect, unsigned features);

}  // namespace butai::gfx
