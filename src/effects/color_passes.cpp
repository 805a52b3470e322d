// The effects that take each pixel by itself.

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "effects/passes.hpp"

namespace butai::effects {
namespace {

constexpr const char* kFlashShader = R"(
uniform vec4 color;
uniform float fills;
vec4 effect(vec2 uv) {
  vec4 own = texel(uv);
  float cover = max(max(own.r, own.g), max(own.b, own.a));
  return mix(own, vec4(color.rgb * max(cover, fills), max(own.a, fills)), color.a);
}
)";

constexpr const char* kVignetteShader = R"(
uniform vec4 color;
uniform vec4 frame;  // Its middle and half of its size.
uniform float radius;
vec4 effect(vec2 uv) {
  float away = length((uv - frame.xy) / frame.zw) * 0.70710678;
  return mix(texel(uv), vec4(color.rgb, 1.0), color.a * smoothstep(radius, 1.0, away));
}
)";

/// The surface is graded with straight alpha, so that edges get no rim. Additive light is graded as if it lay on black.
constexpr const char* kGradeShader = R"(
uniform vec4 levels;  // Brightness, contrast, saturation and the hue's turn.
uniform vec4 color;
uniform sampler2D lookup;
uniform float lookupSide;
vec3 looked(vec3 c) {
  c *= lookupSide - 1.0;
  float square = floor(c.b);
  vec2 at = (c.rg + vec2(square * lookupSide, 0.0) + 0.5) / vec2(lookupSide * lookupSide, lookupSide);
  return mix(textureLod(lookup, at, 0.0).rgb, textureLod(lookup, at + vec2(1.0 / lookupSide, 0.0), 0.0).rgb, c.b - square);
}
vec3 graded(vec3 c) {
  const vec3 grey = vec3(0.57735027);
  c = (c * levels.x - 0.5) * levels.y + 0.5;
  c = mix(vec3(dot(c, vec3(0.2126, 0.7152, 0.0722))), c, levels.z);
  c = mix(grey * dot(grey, c), c, cos(levels.w)) + cross(grey, c) * sin(levels.w);
  c = clamp(c * color.rgb, 0.0, 1.0);
  return lookupSide > 0.0 ? looked(c) : c;
}
vec4 effect(vec2 uv) {
  vec4 own = texel(uv);
  vec3 surface = min(own.rgb, own.a), light = own.rgb - surface;
  vec3 result = graded(surface / max(own.a, 1e-4)) * own.a;
  if (light != vec3(0.0)) result += max(graded(light) - graded(vec3(0.0)), 0.0);
  return vec4(mix(own.rgb, result, color.a), own.a);
}
)";

float clampedShare(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

}  // namespace

gfx::PicturePass passOf(const Flash& flash, const gfx::Picture& picture, const PassContext& context) {
  context.uniforms.set("color", flash.color.withAlpha(clampedShare(flash.amount * flash.color.a)));
  context.uniforms.set("fills", context.fillsScreen ? 1.0 : 0.0);
  return {picture, context.fillsScreen ? context.compositor.wholeArea() : picture.area,
          context.compositor.shader(kFlashShader), &context.uniforms};
}

gfx::PicturePass passOf(const Vignette& vignette, const gfx::Picture& picture, const PassContext& context) {
  constexpr float kOutermost = 0.999F;  // GLSL's smoothstep needs two different edges.
  const Rect whole = context.compositor.wholeArea(), frame = context.compositor.clipArea();
  context.uniforms.set("color", vignette.color.withAlpha(clampedShare(vignette.strength * vignette.color.a)));
  context.uniforms.set("frame", Vec4(frame.center() / whole.size(), frame.size() / (2.0F * whole.size())));
  context.uniforms.set("radius", std::min(clampedShare(vignette.radius), kOutermost));
  return {picture, whole, context.compositor.shader(kVignetteShader), &context.uniforms};
}

gfx::PicturePass passOf(const ColorGrade& grade, const Texture& table, const gfx::Picture& picture,
                        const PassContext& context) {
  context.uniforms.set("levels", Vec4(grade.brightness, grade.contrast, grade.saturation, glm::radians(grade.hue)));
  context.uniforms.set("color", grade.tint.withAlpha(clampedShare(grade.amount)));
  context.uniforms.set("lookup", table.withSampling({}));
  context.uniforms.set("lookupSide", table.size().y);
  return {picture, picture.area, context.compositor.shader(kGradeShader), &context.uniforms};
}

}  // namespace butai::effects
