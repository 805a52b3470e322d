#include "butai/gfx/internal/compositor.hpp"

#include <algorithm>

#include "gfx/renderer_impl.hpp"

namespace butai::gfx {
namespace {

Rect commonPart(const Rect& one, const Rect& other) {
  const Rect common = Rect::between(glm::max(one.low(), other.low()), glm::min(one.high(), other.high()));
  return common.empty() ? Rect{} : common;
}

Rect scaledBy(const Rect& area, Vec2 factor) { return Rect::between(area.low() * factor, area.high() * factor); }

std::shared_ptr<ScratchTarget> takeScratch(std::vector<std::shared_ptr<ScratchTarget>>& all, IVec2 full, int shrink) {
  const IVec2 size = (full + shrink - 1) / shrink;
  for (const std::shared_ptr<ScratchTarget>& each : all) {
    if (each.use_count() == 1 && each->target.size() == size) return each;
  }
  std::erase_if(all, [full](const auto& each) { return each->fullSize != full; });
  return all.emplace_back(std::make_shared<ScratchTarget>(ScratchTarget{Target(size), full}));
}

}  // namespace

const Shader& Compositor::shader(const char* source) const { return renderer_->impl_->builtInShader(source); }

void Compositor::beginCapture(float margin) const {
  Renderer::Impl& self = *renderer_->impl_;
  renderer_->beginGroup();
  Renderer::Impl::Group& group = self.groups[self.openGroups - 1];
  group.scissorBefore = self.wanted.clip;
  group.ignoredMasksBefore = self.context.ignoreMasks(self.context.stencilLevel());
  if (!self.wanted.clip) return;
  DrawSettings widened = self.wanted;
  widened.clip = commonPart(grown(*widened.clip, margin), wholeArea());
  renderer_->setSettings(widened);
}

Picture Compositor::endCapture() const {
  Renderer::Impl& self = *renderer_->impl_;
  if (self.openGroups == 0) return {};
  const Renderer::Impl::Group& group = self.closeGroup();
  const Rect area = commonPart(group.coverage, clipArea());
  self.context.ignoreMasks(group.ignoredMasksBefore);
  DrawSettings narrowed = self.wanted;
  narrowed.clip = group.scissorBefore;
  renderer_->setSettings(narrowed);
  return {group.target.texture(), pixelsIn(area, group.target.size())};
}

Picture Compositor::render(const PicturePass& pass, int shrink) const {
  Renderer::Impl& self = *renderer_->impl_;
  self.flush();
  const IVec2 full = renderer_->target().size();
  const Vec2 texel(static_cast<float>(shrink));
  const std::shared_ptr<ScratchTarget> scratch = takeScratch(self.scratch, full, shrink);
  const Rect texels = pixelsIn(scaledBy(pass.area, 1.0F / texel), scratch->target.size());
  self.context.setTarget(scratch->target, {});
  self.setCoverage(nullptr);
  self.context.clearColor({0, 0, 0, 0}, scratch->drawn);
  if (self.context.rasterizes()) scratch->drawn = texels;
  const Rect area = scaledBy(texels, texel);
  draw(pass, area, Vec2(scratch->target.size()) * texel, full, std::nullopt, 1);
  self.bindGroup();
  return {scratch->target.texture(), area, shrink, scratch};
}

void Compositor::show(const PicturePass& pass, float opacity) const {
  const IVec2 full = renderer_->target().size();
  draw(pass, pixelsIn(pass.area, full), full, full, renderer_->settings().clip, opacity);
}

void Compositor::draw(const PicturePass& pass, const Rect& area, Vec2 extent, Vec2 full, std::optional<Rect> clip,
                      float opacity) const {
  if (area.empty()) return;
  const Vec2 toLogical = screenSize_ / full;
  const Vec2 sourceExtent = Vec2(pass.source.texture.size()) * static_cast<float>(pass.source.shrink);
  const DrawSettings before = renderer_->settings();
  renderer_->setSettings({.viewProjection = pixelProjection(extent * toLogical),
                          .clip = clip,
                          .shader = pass.shader,
                          .uniforms = pass.uniforms});
  renderer_->drawRect({.texture = &pass.source.texture, .tint = Color{}.withAlpha(opacity)}, {},
                      scaledBy(area, toLogical), scaledBy(area, 1.0F / sourceExtent));
  renderer_->flush();
  renderer_->setSettings(before);
}

}  // namespace butai::gfx
