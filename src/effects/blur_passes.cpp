// A blur halves the picture until its radius is a few texels, and then runs a Gaussian across it and another down it.
// So its cost does not grow with the radius.

#include <algorithm>
#include <array>
#include <cmath>

#include "effects/passes.hpp"

namespace butai::effects {
namespace {

constexpr float kLargestRadius = 256;
constexpr float kReachInRadii = 3;
/// In texels. A tap reads two of them through the linear filter, so there are 3 * 4 / 2 taps on each side.
constexpr float kWidestKernel = 4;
constexpr std::size_t kMostTaps = 6;

constexpr const char* kGaussianShader = R"(
uniform vec2 direction;
uniform vec2 taps[6];  // A distance and a weight.
uniform int tapCount;
uniform float ownWeight;
vec4 effect(vec2 uv) {
  vec2 stride = direction * texelSize();
  vec4 sum = texel(uv) * ownWeight;
  for (int i = 0; i < tapCount; ++i) sum += (texel(uv + stride * taps[i].x) + texel(uv - stride * taps[i].x)) * taps[i].y;
  return sum;
}
)";

/// Draws at half the size. Each pixel is judged before the four are averaged, so that a thin line glows steadily.
constexpr const char* kBrightShader = R"(
uniform float threshold;
vec3 bright(vec2 uv) {
  vec3 color = texel(uv).rgb;
  float peak = max(color.r, max(color.g, color.b));
  return color * clamp((peak - threshold) / max(peak * (1.0 - threshold), 1e-4), 0.0, 1.0);
}
vec4 effect(vec2 uv) {
  vec2 a = 0.5 * texelSize(), b = vec2(a.x, -a.y);
  return vec4((bright(uv + a) + bright(uv - a) + bright(uv + b) + bright(uv - b)) / 4.0, 0.0);
}
)";

/// The glow is screened over the picture, since adding it would burn out the detail of what is bright.
constexpr const char* kGlowShader = R"(
uniform sampler2D glow;
uniform vec2 glowScale;
uniform float strength;
vec4 effect(vec2 uv) {
  vec4 own = texel(uv);
  return own + vec4(texture(glow, uv * glowScale).rgb * strength * (1.0 - own.rgb), 0.0);
}
)";

float limitedRadius(float radius) { return radius > 0 ? std::min(radius, kLargestRadius) : 0; }

/// With room for the filter, which reads a texel further.
Rect filteredArea(const gfx::Picture& picture) { return gfx::grown(picture.area, static_cast<float>(picture.shrink)); }

void setKernel(Uniforms& uniforms, float deviation) {
  const auto weightAt = [deviation](float texels) { return std::exp(-texels * texels / (2 * deviation * deviation)); };
  const std::size_t count = std::min(static_cast<std::size_t>(std::ceil(kReachInRadii * deviation / 2)), kMostTaps);
  std::array<Vec2, kMostTaps> taps{};
  float total = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto inner = static_cast<float>((2 * i) + 1);
    const float weight = weightAt(inner) + weightAt(inner + 1);
    taps[i] = {inner + (weightAt(inner + 1) / weight), weight};
    total += 2 * weight;
  }
  for (Vec2& tap : taps) tap.y /= total;
  uniforms.set("taps", taps);
  uniforms.set("tapCount", static_cast<double>(count));
  uniforms.set("ownWeight", 1 / total);
}

/// The last pass of a blur, which is to be drawn at the size of its source.
gfx::PicturePass gaussianPass(gfx::Picture picture, float radius, const PassContext& context) {
  const gfx::Compositor& compositor = context.compositor;
  const float pixels = limitedRadius(radius) * compositor.density();
  while (pixels > kWidestKernel * static_cast<float>(picture.shrink)) {
    picture = compositor.render({picture, picture.area}, 2 * picture.shrink);
  }
  // Shrinking and enlarging blur too. With that taken off, a growing radius does not jump where the size halves.
  const auto texel = static_cast<float>(picture.shrink);
  const float resampling = picture.shrink > 1 ? texel * texel / 4 : 0;
  constexpr float kLeastVariance = 0.01F;
  const float deviation = std::sqrt(std::max(((pixels * pixels) - resampling) / (texel * texel), kLeastVariance));
  setKernel(context.uniforms, deviation);

  const Rect area = gfx::grown(picture.area, ((kReachInRadii * deviation) + 2) * texel);
  const Shader& shader = compositor.shader(kGaussianShader);
  context.uniforms.set("direction", Vec2(1, 0));
  picture = compositor.render({picture, area, shader, &context.uniforms}, picture.shrink);
  context.uniforms.set("direction", Vec2(0, 1));
  return {picture, area, shader, &context.uniforms};
}

}  // namespace

float blurReach(float radius) { return (kReachInRadii + 1) * limitedRadius(radius); }

gfx::PicturePass passOf(const Blur& blur, const gfx::Picture& picture, const PassContext& context) {
  gfx::PicturePass last = gaussianPass(picture, blur.radius, context);
  if (last.source.shrink == 1) return last;
  const gfx::Picture shrunk = context.compositor.render(last, last.source.shrink);
  return {shrunk, filteredArea(shrunk)};
}

gfx::PicturePass passOf(const Bloom& bloom, const gfx::Picture& picture, const PassContext& context) {
  const gfx::Compositor& compositor = context.compositor;
  Uniforms& uniforms = context.uniforms;
  uniforms.set("threshold", bloom.threshold);
  const gfx::PicturePass last =
      gaussianPass(compositor.render({picture, picture.area, compositor.shader(kBrightShader), &uniforms}, 2),
                   bloom.radius, context);
  const gfx::Picture glow = compositor.render(last, last.source.shrink);
  uniforms.set("glow", glow.texture);
  uniforms.set("glowScale", Vec2(picture.texture.size()) / Vec2(glow.texture.size() * glow.shrink));
  uniforms.set("strength", bloom.strength);
  return {picture, filteredArea(glow), compositor.shader(kGlowShader), &uniforms, glow};
}

}  // namespace butai::effects
