#include "space/pass/mesh_pipeline.hpp"

#include <algorithm>
#include <cstddef>

#include "space/pass/mesh_shell.hpp"

namespace butai::gfx {
namespace {

/// Below this alpha, a blended material that writes depth leaves a hole.
constexpr float kFaintest = 0.01F;
/// From this alpha up, it hides what is behind it.
constexpr float kSolidAlpha = 0.98F;

unsigned featuresOf(const MeshCall& call, const MeshView& view) {
  const Material& material = call.material;
  const MeshMode& mode = call.mode;
  const bool blended = material.alpha == model::Alpha::Blend;
  const bool cutout = material.alpha == model::Alpha::Cutout || (blended && mode.writesDepth);
  const bool shows = mode.writesColor && !(call.effect && call.effect->isOutline);
  const bool lit = shows && mode.shading != Shading::Unlit;
  const auto when = [](bool condition, MeshFeature feature) { return condition ? unsigned{feature} : 0U; };
  return when(mode.skinned, Skinned) | when(mode.morphed, Morphed) |
         when(material.texture && (shows || cutout), Textured) | when(lit && material.normalMap, NormalMapped) |
         when(shows && material.emissionMap, EmissionMapped) | when(material.mask && (shows || cutout), Masked) |
         when(cutout, Cutout) | when(blended, Blended) | when(lit, Lit) |
         when(lit && mode.shading == Shading::Toon, Toon) | when(lit && view.hasShadow, Shadowed);
}

RenderState stateOf(const MeshCall& call, const MeshView& view) {
  const Blend blend = call.effect ? call.effect->options.blend : Blend::Normal;
  return {.clip = view.clip,
          .blend = call.mode.blends ? std::optional(blend) : std::nullopt,
          .cull = call.mode.cull,
          .mirrored = call.mode.mirrored != view.mirrors,
          .testsDepth = true,
          .writesDepth = call.mode.writesDepth,
          .writesColor = call.mode.writesColor,
          // An effect has another program than the surface under it.
          .biasesDepth = call.effect && call.effect->options.surface != ModelEffectSurface::ShellBack};
}

}  // namespace

template <class Element>
Resource MeshPipeline::makeBuffer(ResourceKind kind, const std::vector<Element>& content) {
  Resource buffer = device_->create(kind);
  device_->allocateBuffer(buffer, BufferUsage::Static, content.size() * sizeof(Element), content.data());
  context_->stats.bufferBytes += content.size() * sizeof(Element);
  return buffer;
}

const MeshBuffers& MeshPipeline::buffersOf(MeshResources& mesh, bool shell) {
  MeshBuffers& buffers = shell ? mesh.shell : mesh.surface;
  if (device_->owns(buffers.vertexArray)) return buffers;
  MeshTriangles triangles = shell ? shellOf(*mesh.mesh) : std::exchange(mesh.waiting, {});
  if (!shell && triangles.indices.empty()) triangles = trianglesOf(*mesh.mesh);
  buffers.vertices = makeBuffer(ResourceKind::VertexBuffer, triangles.vertices);
  buffers.indices = makeBuffer(ResourceKind::IndexBuffer, triangles.indices);
  buffers.corners = triangles.indices.size();

  using enum VertexAttribute::Type;
  const auto member = [&](VertexAttribute::Type type, int components, std::size_t offset) {
    return VertexAttribute{&buffers.vertices, type, components, offset, sizeof(MeshVertex)};
  };
  const VertexAttribute uv = member(Float, 2, offsetof(MeshVertex, uv));
  std::vector attributes = {member(Float, 3, offsetof(MeshVertex, position)),
                            member(Float, 3, offsetof(MeshVertex, normal)),
                            uv,
                            member(Unorm8, 4, offsetof(MeshVertex, color)),
                            member(Uint16, 4, offsetof(MeshVertex, influences.joints)),
                            member(Float, 4, offsetof(MeshVertex, influences.weights)),
                            member(Uint32, 1, offsetof(MeshVertex, source))};
  // Few meshes have other coordinates for their maps than for the texture, so those have a buffer of their own.
  std::vector<Vec2> mapUvs;
  for (const std::vector<Vec2>* list : {&mesh.mesh->normalMapUvs, &mesh.mesh->emissionMapUvs, &mesh.mesh->maskUvs}) {
    const VertexAttribute own{&buffers.mapUvs, Float, 2, mapUvs.size() * sizeof(Vec2), sizeof(Vec2)};
    attributes.push_back(shell || list->empty() ? uv : own);
    if (!shell) mapUvs.insert(mapUvs.end(), list->begin(), list->end());
  }
  if (!mapUvs.empty()) buffers.mapUvs = makeBuffer(ResourceKind::VertexBuffer, mapUvs);
  buffers.vertexArray = device_->makeVertexArray(attributes, buffers.indices);
  return buffers;
}

void MeshPipeline::upload(MeshResources& mesh) {
  buffersOf(mesh, false);
  morphsOf(mesh);
}

Result<> MeshPipeline::compile(const ModelShader& shader) const {
  return context_->compile({&shader.shader_, Lit, meshSource});
}

void MeshPipeline::store(std::vector<Vec4>& texels, Resource& texture) {
  if (texels.empty()) return;
  context_->stats.bufferBytes += texels.size() * sizeof(Vec4);
  const std::size_t width = std::min(texels.size(), kDataTextureWidth);
  const std::size_t height = (texels.size() + width - 1) / width;
  texels.resize(width * height);
  if (!device_->owns(texture)) texture = device_->create(ResourceKind::Texture);
  device_->allocateTexture(texture, PixelFormat::Rgba32F, {width, height}, texels.data());
}

const Resource& MeshPipeline::morphsOf(MeshResources& mesh) {
  if (!device_->owns(mesh.morphs)) {
    const std::size_t vertices = mesh.mesh->positions.size();
    std::vector<Vec4> texels(2 * vertices * mesh.mesh->targets.size(), Vec4(0));
    std::size_t first = 0;
    for (const model::MorphTarget& target : mesh.mesh->targets) {
      for (std::size_t i = 0; i < target.positions.size(); ++i) texels[first + (2 * i)] = {target.positions[i], 0};
      for (std::size_t i = 0; i < target.normals.size(); ++i) texels[first + (2 * i) + 1] = {target.normals[i], 0};
      first += 2 * vertices;
    }
    store(texels, mesh.morphs);
  }
  return mesh.morphs;
}

void MeshPipeline::bindInputs(const MeshCall& call, const Resource& data, unsigned features) {
  constexpr Sampling kExact{.minify = Filter::Nearest, .magnify = Filter::Nearest};
  if ((features & Textured) != 0) context_->bindTexture(BaseUnit, call.material.texture);
  if ((features & NormalMapped) != 0) context_->bindTexture(NormalUnit, call.material.normalMap);
  if ((features & EmissionMapped) != 0) context_->bindTexture(EmissionUnit, call.material.emissionMap);
  if ((features & Masked) != 0) context_->bindTexture(MaskUnit, call.material.mask);
  if ((features & Morphed) != 0) device_->bindTexture(MorphUnit, morphsOf(*call.mesh), kExact, false);
  if ((features & Shadowed) != 0) device_->bindTexture(ShadowUnit, shadowMap_, {}, true);
  device_->bindTexture(DataUnit, data, kExact, false);
}

/// In the order in which mesh_program.cpp names them.
std::array<Vec4, 15> MeshPipeline::constantsOf(const MeshCall& call, const MeshView& view, std::size_t first) const {
  const auto rgb = [](Color color, float fourth = 0) { return Vec4(color.r, color.g, color.b, fourth); };
  const Mat4 toClip = DrawContext::clipFromWorld(view.viewProjection);
  // A point for a perspective view and a direction for a parallel one.
  const Vec4 eye(glm::normalize(-glm::inverse(glm::dmat4(view.viewProjection))[2]));
  const Vec3 toSun = call.lighting.direction == Vec3(0) ? Vec3(0) : -glm::normalize(call.lighting.direction);
  const float blendedCutoff = call.mode.solidPixelsOnly ? kSolidAlpha : kFaintest;
  return {toClip[0],
          toClip[1],
          toClip[2],
          toClip[3],
          shadowFromWorld_[0],
          shadowFromWorld_[1],
          shadowFromWorld_[2],
          shadowFromWorld_[3],
          eye,
          Vec4(view.screenSize / 2.0F, first, call.mesh->mesh->positions.size()),
          rgb(call.lighting.ambient, call.mode.mirrored ? -1.0F : 1.0F),
          rgb(call.lighting.sun, shadowTexel_),
          Vec4(toSun, call.material.alpha == model::Alpha::Cutout ? call.material.cutoff : blendedCutoff),
          rgb(call.material.emission),
          rgb(call.material.glow)};
}

void MeshPipeline::draw(const MeshCall& call, const MeshView& view, const Resource& data, std::size_t first,
                        std::size_t count) {
  const EffectPass* effect = call.effect.get();
  const MeshBuffers& buffers =
      buffersOf(*call.mesh, effect != nullptr && effect->options.surface != ModelEffectSurface::Model);
  context_->stats.drawCalls += 1;
  context_->stats.triangles += buffers.corners / 3 * count;

  const Shader& plain = call.mode.writesColor ? surface_ : depthOnly_;
  const Shader& shader = effect == nullptr ? plain : (effect->isOutline ? outline_ : effect->shader.shader_);
  const unsigned features = featuresOf(call, view);
  const Uniforms* uniforms = effect != nullptr ? &effect->uniforms : nullptr;
  if (!context_->useProgram({&shader, features, meshSource}, constantsOf(call, view, first), uniforms)) return;
  bindInputs(call, data, features);
  device_->draw(stateOf(call, view), buffers.vertexArray, std::array{Range{0, buffers.corners}}, count);
}

MeshView MeshPipeline::beginShadow(const Mat4& sunProjection, float texelSize) {
  shadowFromWorld_ = DrawContext::clipFromWorld(sunProjection);
  shadowTexel_ = texelSize;
  if (!device_->owns(shadowMap_)) {
    shadowMap_ = device_->create(ResourceKind::Texture);
    device_->allocateTexture(shadowMap_, PixelFormat::Depth16, IVec2(kShadowSide), nullptr);
    shadowFramebuffer_ = device_->makeFramebuffer({}, shadowMap_);
  }
  device_->setTarget(shadowFramebuffer_, IVec2(kShadowSide));
  context_->clearDepth();
  return {sunProjection};
}

}  // namespace butai::gfx
