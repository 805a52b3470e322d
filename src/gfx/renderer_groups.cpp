// A Renderer's clips and groups.

#include <algorithm>

#include "gfx/clip_shape.hpp"
#include "gfx/renderer_impl.hpp"

namespace butai::gfx {
namespace {

constexpr float kWidestOutline = 32;

constexpr const char* kOutlineEffect = R"(
uniform vec4 outlineColor;
uniform float outlineWidth;
vec4 effect(vec2 uv) {
  float cover = 0.0;
  for (float radius = outlineWidth; radius > 0.0; radius -= 3.0) {
    float steps = ceil(clamp(radius * 4.0, 8.0, radius == outlineWidth ? 64.0 : 16.0) / 4.0) * 4.0;
    for (float i = 0.0; i < steps; i += 1.0) {
      float angle = 6.2831853 * i / steps;
      cover = max(cover, texel(uv + vec2(cos(angle), sin(angle)) * radius * texelSize()).a);
    }
  }
  vec4 inside = texel(uv);
  return tinted(inside + vec4(outlineColor.rgb, 1.0) * outlineColor.a * cover * (1.0 - inside.a));
}
)";

}  // namespace

const Shader& Renderer::Impl::builtInShader(const char* source) {
  const auto known = std::ranges::find(builtInShaders, source, &std::pair<const char*, Shader>::first);
  return (known != builtInShaders.end() ? *known : builtInShaders.emplace_back(source, Shader(source))).second;
}

bool Renderer::beginClip(const Affine3& transform, const Rect& area) {
  Impl& self = *impl_;
  DrawSettings narrowed = self.wanted;
  const ClipShape shape = ClipShape::of(narrowed, transform, area, target().size());
  if (shape.box.empty()) return false;
  const bool masks = !shape.fillsBox && self.context.stencilLevel() < Stencil::kMostLevels;
  self.clips.push_back({narrowed.clip, masks, narrowed.viewProjection, transform, area});
  if (masks) self.changeMask(self.clips.back(), 1);
  narrowed.clip = shape.box;
  setSettings(narrowed);
  return true;
}

void Renderer::endClip() {
  Impl& self = *impl_;
  if (self.clips.empty()) return;
  if (self.clips.back().masks) self.changeMask(self.clips.back(), -1);
  DrawSettings widened = self.wanted;
  widened.clip = self.clips.back().scissorBefore;
  setSettings(widened);
  self.clips.pop_back();
}

void Renderer::beginGroup() {
  flush();
  Impl& self = *impl_;
  if (self.groups.size() == self.openGroups) self.groups.emplace_back();
  Impl::Group& group = self.groups[self.openGroups++];
  if (group.target.size() != self.base.size()) group = {Target(self.base.size())};
  self.bindGroup();
  self.context.clearColor({0, 0, 0, 0}, group.coverage);
  if (self.context.rasterizes()) group.coverage = {};
}

void Renderer::endGroup(const GroupStyle& style) {
  Impl& self = *impl_;
  if (self.openGroups == 0) return;
  const Impl::Group& group = self.closeGroup();
  if (group.coverage.empty()) return;

  const float width = style.outlineWidth > 0 ? std::min(style.outlineWidth, kWidestOutline) : 0;
  const Vec2 size(group.target.size());
  const Rect area = pixelsIn(grown(group.coverage, width), group.target.size());
  const DrawSettings before = self.wanted;
  DrawSettings flat{.viewProjection = pixelProjection(size), .clip = before.clip};
  if (width > 0) {
    self.outlineUniforms.set("outlineColor", style.outlineColor);
    self.outlineUniforms.set("outlineWidth", width);
    flat.shader = self.builtInShader(kOutlineEffect);
    flat.uniforms = &self.outlineUniforms;
  }
  setSettings(flat);
  drawRect({.texture = &group.target.texture(), .tint = Color{}.withAlpha(style.opacity)}, {}, area,
           Rect::between(area.low() / size, area.high() / size));
  flush();
  setSettings(before);
}

}  // namespace butai::gfx
