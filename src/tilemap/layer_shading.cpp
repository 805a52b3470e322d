#include "tilemap/layer_shading.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

namespace butai::tilemap {
namespace {

// INTERLOCK: the rasteriser rounds each tile's corners differently, so at a texel's edge two tiles can both choose
// their transparent side and leave a pinhole. Choosing the map's pixel from the fragment's position makes all tiles
// agree.
//
// MIX: the blend modes of the W3C's compositing specification, which Tiled follows. The result is the colour that
// normal blending turns into theirs. Modes are numbered as in tiled::BlendMode.
constexpr std::string_view kLayerEffect = R"(
uniform sampler2D backdrop;
uniform int mode;
uniform vec4 gridFromTarget;
uniform vec4 targetFromGrid;
uniform vec2 gridShift;

vec3 hardLight(vec3 s, vec3 b) { return mix(2.0 * s * b, 1.0 - 2.0 * (1.0 - s) * (1.0 - b), step(0.5, s)); }
vec3 softLight(vec3 s, vec3 b) {
  vec3 lifted = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
  return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lifted - b, step(0.5, s));
}
vec3 mixed(vec3 s, vec3 b) {
  if (mode == 4) return hardLight(b, s);
  if (mode == 5) return min(s, b);
  if (mode == 6) return max(s, b);
  if (mode == 7) return min(b / max(1.0 - s, 1e-5), 1.0);
  if (mode == 8) return 1.0 - min((1.0 - b) / max(s, 1e-5), 1.0);
  if (mode == 9) return hardLight(s, b);
  if (mode == 10) return softLight(s, b);
  if (mode == 11) return abs(s - b);
  return s + b - 2.0 * s * b;
}
vec3 straight(vec4 color) { return min(color.rgb / max(color.a, 1e-5), 1.0); }

vec4 effect(vec2 uv) {
#if INTERLOCK
  vec2 place = mat2(gridFromTarget.xy, gridFromTarget.zw) * gl_FragCoord.xy + gridShift;
  vec2 toMiddle = mat2(targetFromGrid.xy, targetFromGrid.zw) * (0.5 - fract(place));
  uv += dFdx(uv) * toMiddle.x + dFdy(uv) * toMiddle.y;
#endif
  vec4 color = tinted(texel(uv));
#if MIX
  vec4 below = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
  if (mode == 1) {
    float cover = below.a < 1.0 ? min(color.a / (1.0 - below.a), 1.0) : 0.0;
    return vec4(color.rgb + below.rgb * cover, cover);
  }
  color.rgb = mix(color.rgb, color.a * mixed(straight(color), straight(below)), below.a);
#endif
  return color;
}
)";

}  // namespace

LayerShading::LayerShading(Scene& /*scene*/) {
  for (std::size_t effects = 1; effects < shaders_.size(); ++effects) {
    shaders_[effects] =
        Shader(fmt::format("#define INTERLOCK {}\n#define MIX {}{}", effects % 2, effects / 2, kLayerEffect));
  }
}

Blend LayerShading::begin(Canvas& canvas, tiled::BlendMode mode, bool interlocks) {
  const Blend blend = mode == tiled::BlendMode::Multiply ? Blend::Multiply
                      : mode == tiled::BlendMode::Screen ? Blend::Screen
                                                         : Blend::Normal;
  const bool mixes = blend == Blend::Normal && mode != tiled::BlendMode::Normal;
  gfx::Renderer& renderer = canvas.renderer();
  gfx::DrawSettings state = renderer.settings();
  // The game's own shader wins over one that only refines.
  interlocks = interlocks && !state.shader && describePixelGrid(canvas);
  if (!mixes && !interlocks) return blend;
  if (mixes) {
    copyBackdrop(renderer);
    uniforms_.set("backdrop", backdrop_.texture());
    uniforms_.set("mode", static_cast<int>(mode));
  }
  state.shader = shaders_[(interlocks ? 1 : 0) + (mixes ? 2 : 0)];
  state.uniforms = &uniforms_;
  renderer.setSettings(state);
  return blend;
}

void LayerShading::copyBackdrop(gfx::Renderer& renderer) {
  const Target target = renderer.target();
  if (backdrop_.size() != target.size()) backdrop_ = Target(target.size());
  renderer.setTarget(backdrop_);
  renderer.setSettings({});
  renderer.clear({0, 0, 0, 0});
  renderer.drawRect({.texture = &target.texture()}, {}, {-1, 1, 2, -2});
  renderer.setTarget(target);
}

/// False if the layer is seen in perspective or edge on.
bool LayerShading::describePixelGrid(const Canvas& canvas) {
  const Mat4& toClip = canvas.renderer().settings().viewProjection;
  const Vec4 x = toClip * Vec4(canvas.transform.x, 0);
  const Vec4 y = toClip * Vec4(canvas.transform.y, 0);
  const Vec4 origin = toClip * Vec4(canvas.transform.origin, 1);
  const glm::dvec2 half = glm::dvec2(canvas.renderer().target().size()) / 2.0;
  const auto inPixels = [&](Vec4 clip) { return glm::dvec2(clip.x, -clip.y) * half / static_cast<double>(origin.w); };
  const glm::dmat2 toTarget(inPixels(x), inPixels(y));
  if (x.w != 0 || y.w != 0 || !std::isnormal(glm::determinant(toTarget))) return false;
  const glm::dmat2 toGrid = glm::inverse(toTarget);
  uniforms_.set("gridFromTarget", Vec4(toGrid[0], toGrid[1]));
  uniforms_.set("targetFromGrid", Vec4(toTarget[0], toTarget[1]));
  uniforms_.set("gridShift", Vec2(glm::fract(-(toGrid * (inPixels(origin) + half)))));
  return true;
}

}  // namespace butai::tilemap
