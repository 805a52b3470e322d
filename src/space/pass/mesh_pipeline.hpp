#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "butai/gfx/internal/draw_context.hpp"
#include "butai/space/model_effect.hpp"
#include "space/pass/mesh_program.hpp"
#include "space/pass/model_resources.hpp"

namespace butai::gfx {

/// One entry in a model's list of effects.
struct EffectPass {
  ModelShader shader;
  ModelEffectOptions options;
  Uniforms uniforms;
  bool isOutline = false;  ///< It uses the built-in shader, and not `shader`.
  bool removed = false;
};

/// How meshes reach the target.
struct MeshView {
  Mat4 viewProjection{1};
  std::optional<Rect> clip;
  Vec2 screenSize{1, 1};  ///< In logical pixels.
  bool hasShadow = false;
  bool mirrors = false;
};

/// The switches of a draw call.
struct MeshMode {
  Shading shading = Shading::Unlit;
  RenderState::Cull cull = RenderState::Cull::Back;
  bool mirrored = false;
  bool skinned = false;
  bool morphed = false;
  bool blends = false;
  bool writesColor = true;
  bool writesDepth = true;
  bool solidPixelsOnly = false;  ///< Of a blended material.

  friend bool operator==(const MeshMode&, const MeshMode&) = default;
};

/// All that the instances of one draw call share. The material's colour is not part of it.
struct MeshCall {
  std::shared_ptr<MeshResources> mesh;
  Material material;
  Lighting lighting;  ///< Its direction is in the layer's space.
  std::shared_ptr<const EffectPass> effect;
  MeshMode mode;
};

/// The one 3D pipeline: its programs, its buffers and its shadow map.
class MeshPipeline {
 public:
  static constexpr int kShadowSide = 2048;

  explicit MeshPipeline(DrawContext& context) : context_(&context), device_(context.device.get()) {}

  /// Puts a mesh on the device now, so that its first use will not stall.
  void upload(MeshResources& mesh);
  [[nodiscard]] Result<> compile(const ModelShader& shader) const;

  /// Fills a float texture. The texels are padded to whole rows.
  void store(std::vector<Vec4>& texels, Resource& texture);
  /// Draws `count` instances, whose texels in `data` start at `first`.
  void draw(const MeshCall& call, const MeshView& view, const Resource& data, std::size_t first, std::size_t count);

  /// What is drawn between these two goes to the shadow map. Returns the view to draw it with.
  [[nodiscard]] MeshView beginShadow(const Mat4& sunProjection, float texelSize);
  void endShadow() { context_->restoreTarget(); }

 private:
  template <class Element>
  Resource makeBuffer(ResourceKind kind, const std::vector<Element>& content);
  const MeshBuffers& buffersOf(MeshResources& mesh, bool shell);
  const Resource& morphsOf(MeshResources& mesh);
  void bindInputs(const MeshCall& call, const Resource& data, unsigned features);
  [[nodiscard]] std::array<Vec4, 15> constantsOf(const MeshCall& call, const MeshView& view, std::size_t first) const;

  DrawContext* context_;
  Device* device_;
  Shader surface_{std::string(kSurfaceSource)};
  Shader depthOnly_{std::string(kDepthOnlySource)};
  Shader outline_{std::string(kOutlineSource)};
  Resource shadowMap_;
  Resource shadowFramebuffer_;
  Mat4 shadowFromWorld_{1};
  float shadowTexel_ = 0;
};

}  // namespace butai::gfx
