#include "space/pass/mesh_pipeline.hpp"

#include <algorithm>

#include "gfx/program.hpp"
#include "space/pass/mesh_program.hpp"
#include "space/pass/mesh_shell.hpp"

namespace butai::gfx {
namespace {

void describeMeshVertices() {
  GLuint attribute = 0;
  const auto next = [&](GLint size, GLenum type, std::size_t offset) {
    const auto* at = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way.
    glEnableVertexAttribArray(attribute);
    if (type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT) {
      glVertexAttribIPointer(attribute++, size, type, sizeof(MeshVertex), at);
    } else {
      glVertexAttribPointer(attribute++, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, sizeof(MeshVertex), at);
    }
  };
  next(3, GL_FLOAT, offsetof(MeshVertex, position));
  next(3, GL_FLOAT, offsetof(MeshVertex, normal));
  next(2, GL_FLOAT, offsetof(MeshVertex, uv));
  next(4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, color));
  next(4, GL_UNSIGNED_SHORT, offsetof(MeshVertex, influences) + offsetof(model::Influences, joints));
  next(4, GL_FLOAT, offsetof(MeshVertex, influences) + offsetof(model::Influences, weights));
  next(1, GL_UNSIGNED_INT, offsetof(MeshVertex, source));
  for (int map = 0; map < 3; ++map) next(2, GL_FLOAT, offsetof(MeshVertex, uv));
}

/// Few meshes have other coordinates for their maps than for the texture, so those have a buffer of their own.
GlObject uploadMapUvs(Device& device, const model::Mesh& mesh) {
  constexpr GLuint kFirstAttribute = 7;
  const std::array lists = {&mesh.normalMapUvs, &mesh.emissionMapUvs, &mesh.maskUvs};
  std::vector<Vec2> all;
  for (const std::vector<Vec2>* list : lists) all.insert(all.end(), list->begin(), list->end());
  if (all.empty()) return {};
  GlObject buffer = device.create(GlKind::Buffer);
  device.stats.bufferBytes += all.size() * sizeof(Vec2);
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(all.size() * sizeof(Vec2)), all.data(), GL_STATIC_DRAW);
  std::size_t offset = 0;
  for (GLuint map = 0; map < lists.size(); offset += lists[map++]->size() * sizeof(Vec2)) {
    const auto* at = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way.
    if (!lists[map]->empty()) glVertexAttribPointer(kFirstAttribute + map, 2, GL_FLOAT, GL_FALSE, 0, at);
  }
  return buffer;
}

/// Binds a texture that is read with its own settings.
void bindUnsampled(unsigned unit, const GlObject& texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glBindSampler(unit, 0);
}

void setFilter(GLint filter) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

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

void setMeshState(const MeshCall& call, const MeshView& view) {
  const MeshMode& mode = call.mode;
  (mode.faces == MeshMode::Faces::Both ? glDisable : glEnable)(GL_CULL_FACE);
  glCullFace(mode.faces == MeshMode::Faces::Back ? GL_FRONT : GL_BACK);
  glFrontFace(mode.mirrored != view.mirrors ? GL_CCW : GL_CW);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(mode.writesDepth ? GL_TRUE : GL_FALSE);
  if (!mode.writesColor) glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  // An effect has another program than the surface under it, whose depths may differ by a rounding.
  if (call.effect && call.effect->options.surface != ModelEffectSurface::ShellBack) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, -2);
  }

  (mode.blends ? glEnable : glDisable)(GL_BLEND);
  switch (call.effect ? call.effect->options.blend : Blend::Normal) {
    case Blend::Normal:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Blend::Additive:
      return glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    case Blend::Multiply:
      return glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    case Blend::Screen:
      return glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

/// Undoes what only meshes set.
void resetMeshState() {
  glFrontFace(GL_CW);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glBindVertexArray(0);
}

}  // namespace

MeshPipeline::MeshPipeline(Device& device)
    : device_(&device),
      surface_(std::string(kSurfaceSource)),
      depthOnly_(std::string(kDepthOnlySource)),
      outline_(std::string(kOutlineSource)) {}

const MeshBuffers& MeshPipeline::buffersOf(MeshResources& mesh, bool shell) {
  MeshBuffers& buffers = shell ? mesh.shell : mesh.surface;
  if (device_->owns(buffers.vertexArray)) return buffers;
  MeshTriangles triangles = shell ? shellOf(*mesh.mesh) : std::exchange(mesh.waiting, {});
  if (!shell && triangles.indices.empty()) triangles = trianglesOf(*mesh.mesh);
  buffers = {device_->create(GlKind::VertexArray),
             device_->create(GlKind::Buffer),
             device_->create(GlKind::Buffer),
             {},
             triangles.indices.size()};
  const std::size_t vertexBytes = triangles.vertices.size() * sizeof(MeshVertex);
  const std::size_t indexBytes = triangles.indices.size() * sizeof(std::uint32_t);
  device_->stats.bufferBytes += vertexBytes + indexBytes;
  if (!device_->hasGl()) return buffers;
  glBindVertexArray(buffers.vertexArray.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertexBytes), triangles.vertices.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices.id());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indexBytes), triangles.indices.data(), GL_STATIC_DRAW);
  describeMeshVertices();
  if (!shell) buffers.mapUvs = uploadMapUvs(*device_, *mesh.mesh);
  glBindVertexArray(0);
  return buffers;
}

void MeshPipeline::upload(MeshResources& mesh) {
  buffersOf(mesh, false);
  if (!mesh.mesh->targets.empty() && device_->hasGl()) bindMorphs(mesh);
}

Result<> MeshPipeline::compile(const ModelShader& shader) {
  if (!shader || !device_->hasGl() || meshProgramFor(*device_, shader, Lit) != nullptr) return {};
  return failure(*ModelShaderData::of(shader).error);
}

void MeshPipeline::store(std::vector<Vec4>& texels, GlObject& texture) {
  if (texels.empty()) return;
  device_->stats.bufferBytes += texels.size() * sizeof(Vec4);
  const std::size_t width = std::min(texels.size(), kDataTextureWidth);
  const std::size_t height = (texels.size() + width - 1) / width;
  texels.resize(width * height);
  if (!device_->hasGl()) return;
  if (!device_->owns(texture)) texture = device_->create(GlKind::Texture);
  bindUnsampled(DataUnit, texture);
  setFilter(GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0, GL_RGBA,
               GL_FLOAT, texels.data());
}

void MeshPipeline::bindMorphs(MeshResources& mesh) {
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
  bindUnsampled(MorphUnit, mesh.morphs);
}

void MeshPipeline::bindInputs(const MeshCall& call, const GlObject& data, unsigned features) {
  if ((features & Textured) != 0) device_->bindTexture(BaseUnit, call.material.texture);
  if ((features & NormalMapped) != 0) device_->bindTexture(NormalUnit, call.material.normalMap);
  if ((features & EmissionMapped) != 0) device_->bindTexture(EmissionUnit, call.material.emissionMap);
  if ((features & Masked) != 0) device_->bindTexture(MaskUnit, call.material.mask);
  if ((features & Morphed) != 0) bindMorphs(*call.mesh);
  if ((features & Shadowed) != 0) bindUnsampled(ShadowUnit, shadowMap_);
  bindUnsampled(DataUnit, data);
}

void MeshPipeline::setUniforms(const MeshProgram& program, const MeshCall& call, const MeshView& view) const {
  const auto& places = program.places;
  const auto setColor = [](GLint place, Color color) { glUniform3f(place, color.r, color.g, color.b); };
  const Mat4 clipFromWorld = Device::clipFromWorld(view.viewProjection);
  // A point for a perspective view and a direction for a parallel one.
  const Vec4 eye(glm::normalize(-glm::inverse(glm::dmat4(view.viewProjection))[2]));
  const Vec3 toSun = call.lighting.direction == Vec3(0) ? Vec3(0) : -glm::normalize(call.lighting.direction);
  glUniformMatrix4fv(places[MeshProgram::ClipFromWorld], 1, GL_FALSE, &clipFromWorld[0].x);
  glUniform4fv(places[MeshProgram::Eye], 1, &eye.x);
  glUniform2f(places[MeshProgram::HalfScreen], view.screenSize.x / 2, view.screenSize.y / 2);
  glUniform1i(places[MeshProgram::MeshVertices], static_cast<GLint>(call.mesh->mesh->positions.size()));
  glUniform1f(places[MeshProgram::Handedness], call.mode.mirrored ? -1.0F : 1.0F);
  setColor(places[MeshProgram::Ambient], call.lighting.ambient);
  setColor(places[MeshProgram::Sun], call.lighting.sun);
  glUniform3fv(places[MeshProgram::ToSun], 1, &toSun.x);
  setColor(places[MeshProgram::Emission], call.material.emission);
  setColor(places[MeshProgram::Glow], call.material.glow);
  const float blendedCutoff = call.mode.solidPixelsOnly ? kSolidAlpha : kFaintest;
  glUniform1f(places[MeshProgram::Cutoff],
              call.material.alpha == model::Alpha::Cutout ? call.material.cutoff : blendedCutoff);
  glUniformMatrix4fv(places[MeshProgram::ShadowFromWorld], 1, GL_FALSE, &shadowFromWorld_[0].x);
  glUniform1f(places[MeshProgram::ShadowTexel], shadowTexel_);
  glUniform1f(places[MeshProgram::Time], device_->time);
}

void MeshPipeline::draw(const MeshCall& call, const MeshView& view, const GlObject& data, std::size_t first,
                        std::size_t count) {
  const EffectPass* effect = call.effect.get();
  const MeshBuffers& buffers =
      buffersOf(*call.mesh, effect != nullptr && effect->options.surface != ModelEffectSurface::Model);
  device_->stats.drawCalls += 1;
  device_->stats.triangles += buffers.corners / 3 * count;
  if (!device_->draws() || !device_->target()) return;

  const ModelShader& plain = call.mode.writesColor ? surface_ : depthOnly_;
  const ModelShader& shader = effect == nullptr ? plain : (effect->isOutline ? outline_ : effect->shader);
  const unsigned features = featuresOf(call, view);
  const MeshProgram* program = meshProgramFor(*device_, shader, features);
  if (program == nullptr) return;
  glUseProgram(program->object.id());
  bindInputs(call, data, features);
  setUniforms(*program, call, view);
  glUniform1i(program->places[MeshProgram::First], static_cast<GLint>(first));
  if (effect != nullptr) applyUniforms(*device_, program->object.id(), &effect->uniforms, UserUnit);

  device_->applyClip(view.clip);
  setMeshState(call, view);
  glBindVertexArray(buffers.vertexArray.id());
  glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(buffers.corners), GL_UNSIGNED_INT, nullptr,
                          static_cast<GLsizei>(count));
  resetMeshState();
}

MeshView MeshPipeline::beginShadow(const Mat4& sunProjection, float texelSize) {
  shadowFromWorld_ = Device::clipFromWorld(sunProjection);
  shadowTexel_ = texelSize;
  if (!device_->draws()) return {sunProjection};
  if (!device_->owns(shadowMap_)) {
    shadowMap_ = device_->create(GlKind::Texture);
    bindUnsampled(ShadowUnit, shadowMap_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, kShadowSide, kShadowSide, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    setFilter(GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    shadowFramebuffer_ = device_->create(GlKind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadowMap_.id(), 0);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer_.id());
  glViewport(0, 0, kShadowSide, kShadowSide);
  device_->clearDepth();
  return {sunProjection};
}

void MeshPipeline::endShadow() { device_->restoreTarget(); }

}  // namespace butai::gfx
