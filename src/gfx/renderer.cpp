#include "butai/gfx/renderer.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "butai/core/pixels.hpp"
#include "gfx/renderer_impl.hpp"

namespace butai::gfx {

Renderer::Renderer(Backend backend) : impl_(std::make_unique<Impl>(backend)) {}
Renderer::~Renderer() = default;

void Renderer::beginFrame(const Target& target, Seconds time) {
  impl_->flush();
  impl_->openGroups = 0;
  impl_->clips.clear();
  impl_->context.ignoreMasks(0);
  impl_->context.setStencil({});
  impl_->batch.beginFrame();
  impl_->skinned.beginFrame();
  impl_->crowd.beginFrame();
  impl_->context.stats = {};
  impl_->context.time = static_cast<float>(time);
  impl_->context.device->deleteDropped();
  setTarget(target);
  setSettings({.viewProjection = pixelProjection(glm::max(target.size(), 1))});
}

void Renderer::flush() { impl_->flush(); }

void Renderer::present(IVec2 windowSize, const Rect& area, Filter filter) {
  flush();
  if (impl_->context.rasterizes()) impl_->context.device->present(windowSize, area, filter);
}

const DrawStats& Renderer::stats() const { return impl_->context.stats; }

int Renderer::largestSide() const { return impl_->context.device->largestSide(); }

void Renderer::setRasterizing(bool rasterizing) {
  flush();
  impl_->context.rasterizing = rasterizing;
}

Skinning Renderer::skinning() const {
  Impl& self = *impl_;
  if (self.skinning == Skinning::Processor) return Skinning::Processor;
  if (!self.canSkin) self.canSkin = self.pipeline.canSkin();
  return *self.canSkin ? Skinning::Device : Skinning::Processor;
}

void Renderer::setSkinning(Skinning skinning) { impl_->skinning = skinning; }

const Target& Renderer::target() const { return impl_->context.target(); }

void Renderer::setTarget(const Target& target) {
  flush();
  Impl& self = *impl_;
  if (self.context.extraPass) self.context.extraPass->forgetDepth();
  if (self.openGroups == 0) self.base = target;
  // A node inside a group may draw into a target of its own, and then come back.
  if (self.openGroups == 0 || target.texture() == self.groups[self.openGroups - 1].target.texture()) {
    self.bindGroup();
  } else {
    self.context.setTarget(target, target);
    self.setCoverage(nullptr);
  }
}

const DrawSettings& Renderer::settings() const { return impl_->wanted; }

void Renderer::setSettings(const DrawSettings& settings) {
  if (impl_->context.settings.uniforms != nullptr) {
    flush();
    impl_->context.settings.uniforms = nullptr;
  }
  impl_->wanted = settings;
  impl_->stateChanged = true;
}

void Renderer::clear(Color color) {
  flush();
  impl_->coverAll();
  impl_->context.clearColor(color);
  clearDepth();
}

void Renderer::clearDepth() {
  flush();
  impl_->context.clearDepth();
}

void Renderer::drawRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv) {
  impl_->addPlain(1, [&](auto& batch) { batch.addRect(paint, transform, area, uv); });
}

void Renderer::drawQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads) {
  impl_->addPlain(quads.size(), [&](auto& batch) { batch.addQuads(paint, transform, quads); });
}

void Renderer::drawTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                             std::span<const std::uint32_t> indices) {
  impl_->addPlain(indices.size() / 3, [&](auto& batch) { batch.addTriangles(paint, transform, vertices, indices); });
}

void Renderer::drawPuppet(const DrawList& list, std::span<const Texture> pages, const Affine3& transform, Color tint,
                          PuppetCache* cache) {
  if (list.indices.empty()) return;
  Impl& self = *impl_;
  if (cache == nullptr || self.batch.coverage.area != nullptr || !self.crowd.accepts(list, pages, transform, *cache)) {
    self.streamed().addPuppet(list, pages, transform, tint);
    return;
  }
  self.applyState();
  self.flushExtraPass();
  self.skinned.flush();
  if (self.puppetsInARow++ < Impl::kPuppetsInACrowd) {
    self.batch.addPuppet(list, pages, transform, tint);
  } else {
    self.batch.flush();
    self.crowd.add(list, pages, transform.flat(), tint, *cache);
  }
}

void PackedPuppet::draw(Renderer& renderer, std::span<const rig::PackedRun> runs) {
  if (runs.empty()) return;
  Renderer::Impl& self = *renderer.impl_;
  self.applyState();
  if (self.skinned.empty()) self.flush();
  self.skinned.addPuppet(*this, runs);
}

Image Renderer::read(const Target& target, std::optional<Rect> area) {
  flush();
  Image image =
      impl_->context.read(target, pixelsIn(area.value_or(Rect::between({0, 0}, target.size())), target.size()));
  // Additive light has colour and no alpha, which straight alpha cannot express: it gets the least that holds it.
  for (Rgba8& pixel : image.pixels) pixel.a = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
  unpremultiply(image.pixels);
  return image;
}

Result<Upload> Renderer::upload(const Texture& texture, std::size_t bytes, Image* spent) {
  return impl_->context.upload(texture, bytes, spent);
}

Result<> Renderer::compile(const Shader& shader) { return impl_->pipeline.compile(shader); }

DrawContext& DrawContext::of(Renderer& renderer) {
  Renderer::Impl& self = *renderer.impl_;
  self.applyState();
  self.flush2D();
  self.coverAll();
  return self.context;
}

// The batches go with the old device. All that outlasts them asks the device whether it `owns` what it has there.
void DrawContext::replaceDevice(Renderer& renderer, Backend backend) {
  Renderer::Impl& old = *renderer.impl_;
  old.context.device->markLost();
  auto fresh = std::make_unique<Renderer::Impl>(backend);
  fresh->skinning = old.skinning;
  fresh->context.rasterizing = old.context.rasterizing;
  fresh->context.keepsPixels = old.context.keepsPixels;
  renderer.impl_ = std::move(fresh);
}

}  // namespace butai::gfx
