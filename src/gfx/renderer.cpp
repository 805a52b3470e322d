#include "butai/gfx/renderer.hpp"

#include <algorithm>
#include <deque>

#include <glm/common.hpp>

#include "butai/core/pixels.hpp"
#include "gfx/batch.hpp"
#include "gfx/crowd_batch.hpp"

namespace butai::gfx {
namespace {

/// The crowd batch needs a draw call of its own, so puppets go there only after this many in a row.
constexpr std::size_t kPuppetsInACrowd = 8;
constexpr float kWidestOutline = 32;

constexpr std::string_view kOutlineEffect = R"(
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

/// The whole pixels of a target that an area touches.
Rect pixelsIn(const Rect& area, IVec2 size) {
  if (area.empty() || !std::isfinite(area.x + area.y + area.width + area.height)) return {};
  return Rect::between(glm::clamp(glm::floor(area.low()), Vec2(0), Vec2(size)),
                       glm::clamp(glm::ceil(area.high()), Vec2(0), Vec2(size)));
}

Mat4 pixelProjection(Vec2 size) {
  return Affine3{{2 / size.x, 0, 0}, {0, -2 / size.y, 0}, {0, 0, 0}, {-1, 1, 0}}.matrix();
}

}  // namespace

/// Drawing goes to one of three batches: `batch` for anything, `crowd` for long rows of puppets, and the extra pass for
/// models. At most one of them holds anything at a time, which keeps the order of drawing.
class Renderer::Impl {
 public:
  explicit Impl(Backend backend) : context(backend == Backend::OpenGl ? makeGlDevice() : makeNullDevice()) {}

  void flush2D() {
    batch.flush();
    crowd.flush();
    puppetsInARow = 0;
  }
  void flushExtraPass() const {
    if (context.extraPass) context.extraPass->flush();
  }
  void flush() {
    flush2D();
    flushExtraPass();
  }

  /// The state takes effect only when something is drawn, so that setting it and setting it back splits no batch.
  void applyState() {
    if (!std::exchange(stateChanged, false)) return;
    DrawSettings& active = context.settings;
    if (wanted.viewProjection == active.viewProjection && wanted.clip == active.clip &&
        wanted.depthTest == active.depthTest && wanted.shader == active.shader && wanted.uniforms == active.uniforms &&
        wanted.replaceAtOpacity == active.replaceAtOpacity) {
      return;
    }
    flush();
    active = wanted;
  }

  Batch& streamed() {
    applyState();
    flushExtraPass();
    if (std::exchange(puppetsInARow, 0) > kPuppetsInACrowd) crowd.flush();
    return batch;
  }

  void bindGroup() {
    Group* group = openGroups > 0 ? &groups[openGroups - 1] : nullptr;
    context.setTarget(group != nullptr ? group->target : base, base);
    batch.coverage = group != nullptr ? &group->coverage : nullptr;
  }

  struct Group {
    Target target;
    Rect coverage;  ///< Outside it, the target is clear.
  };

  DrawContext context;
  Pipeline pipeline{context};
  Batch batch{context, pipeline};
  CrowdBatch crowd{context, pipeline};
  DrawSettings wanted;
  bool stateChanged = false;
  std::size_t puppetsInARow = 0;
  Target base;
  std::deque<Group> groups;
  std::size_t openGroups = 0;
  Shader outline{std::string(kOutlineEffect)};
  Uniforms outlineUniforms;
};

Renderer::Renderer(Backend backend) : impl_(std::make_unique<Impl>(backend)) {}
Renderer::~Renderer() = default;

void Renderer::beginFrame(const Target& target, Seconds time) {
  impl_->flush();
  impl_->openGroups = 0;
  impl_->batch.beginFrame();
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
    self.batch.coverage = nullptr;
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
  if (impl_->batch.coverage != nullptr) *impl_->batch.coverage = Rect::between({0, 0}, impl_->base.size());
  impl_->context.clearColor(color);
  clearDepth();
}

void Renderer::clearDepth() {
  flush();
  impl_->context.clearDepth();
}

void Renderer::drawRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv) {
  impl_->streamed().addRect(paint, transform, area, uv);
}

void Renderer::drawQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads) {
  impl_->streamed().addQuads(paint, transform, quads);
}

void Renderer::drawTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                             std::span<const std::uint32_t> indices) {
  impl_->streamed().addTriangles(paint, transform, vertices, indices);
}

void Renderer::drawPuppet(const DrawList& list, std::span<const Texture> pages, const Affine3& transform, Color tint,
                          PuppetCache* cache) {
  if (list.indices.empty()) return;
  Impl& self = *impl_;
  if (cache == nullptr || self.openGroups > 0 || !self.crowd.accepts(list, pages, transform, *cache)) {
    self.streamed().addPuppet(list, pages, transform, tint);
    return;
  }
  self.applyState();
  self.flushExtraPass();
  if (self.puppetsInARow++ < kPuppetsInACrowd) {
    self.batch.addPuppet(list, pages, transform, tint);
  } else {
    self.batch.flush();
    self.crowd.add(list, pages, transform.flat(), tint, *cache);
  }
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
  flush();
  const Impl::Group& group = self.groups[--self.openGroups];
  self.bindGroup();
  if (group.coverage.empty()) return;

  const float width = style.outlineWidth > 0 ? std::min(style.outlineWidth, kWidestOutline) : 0;
  const Vec2 size(group.target.size());
  const Rect area =
      pixelsIn(Rect::between(group.coverage.low() - width, group.coverage.high() + width), group.target.size());
  const DrawSettings before = self.wanted;
  DrawSettings flat{.viewProjection = pixelProjection(size), .clip = before.clip};
  if (width > 0) {
    self.outlineUniforms.set("outlineColor", style.outlineColor);
    self.outlineUniforms.set("outlineWidth", width);
    flat.shader = self.outline;
    flat.uniforms = &self.outlineUniforms;
  }
  setSettings(flat);
  drawRect({.texture = &group.target.texture(), .tint = Color{}.withAlpha(style.opacity)}, {}, area,
           Rect::between(area.low() / size, area.high() / size));
  flush();
  setSettings(before);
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
  if (self.batch.coverage != nullptr) *self.batch.coverage = Rect::between({0, 0}, self.base.size());
  return self.context;
}

}  // namespace butai::gfx
