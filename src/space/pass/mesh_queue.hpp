#pragma once

#include <array>
#include <limits>
#include <vector>

#include "butai/model/instance.hpp"
#include "space/pass/mesh_pipeline.hpp"

namespace butai::gfx {

/// One posed model to draw. It need last only for the call.
struct ModelDraw {
  const TexturedModel* data = nullptr;
  const model::Instance* pose = nullptr;
  std::span<const Material> materials;
  std::span<const std::shared_ptr<EffectPass>> effects;
  Affine3 transform;  ///< From the model's space to the layer's.
  Color tint;
  Shading shading = Shading::Lit;
  Lighting lighting;  ///< Its direction is in the layer's space.
  bool shows = true;
  bool castsShadow = false;
  /// A scale and an offset for its depths: see `MeshBatch::nextDepthSlice`.
  std::optional<Vec2> depthSlice;
};

/// Whether a box is wholly beyond one side of the view, which is widened by `slack`.
[[nodiscard]] bool isOutOfView(const Box& box, const Mat4& toClip, float slack);

/// Gathers models, and draws them in as few calls as the order of translucent things allows.
///
/// Each pass over each part is an item. Items that can share a call are sorted together and drawn as instances, whose
/// poses are all in one float texture. Solid things come first, and then translucent ones from the far to the near.
/// Call the functions in the order of their declarations.
class MeshQueue {
 public:
  void begin(const MeshView& view);
  void add(const ModelDraw& model);
  [[nodiscard]] bool empty() const { return calls_.empty(); }

  /// Sorts what was added, and gives its poses to the device.
  void finish(MeshPipeline& pipeline);
  /// Draws the shadow map, for what is within `radius` of `center`. False if nothing casts a shadow there.
  bool drawShadow(MeshPipeline& pipeline, Vec3 sunDirection, Vec3 center, float radius);
  void drawSolids(MeshPipeline& pipeline);
  /// Whether a translucent part that is not drawn yet is at least this deep.
  [[nodiscard]] bool hasTranslucent(float depth) const;
  /// Draws those parts, from the far to the near.
  void drawTranslucent(MeshPipeline& pipeline, float depth = -std::numeric_limits<float>::infinity());
  /// Lets go of the models.
  void clear();

  /// What translucent things are sorted by. Higher is farther.
  [[nodiscard]] float depthOf(Vec3 point, const std::optional<Vec2>& depthSlice = {}) const;

 private:
  using Instance = std::array<Vec4, 6>;
  /// One pass over one part.
  struct Item {
    std::uint32_t call;
    std::uint32_t instance;
    std::uint32_t model;
    std::uint32_t stage;  ///< Orders the passes of a model.
    float depth;
  };
  struct List {
    std::vector<Item> items;
    std::size_t firstTexel = 0;
    std::size_t drawn = 0;
  };
  /// A part of the model that is being added.
  struct Placed {
    const model::Part* part;
    std::uint32_t instance;
    MeshMode mode;
    float depth;
  };

  Placed place(const ModelDraw& model, model::Index part);
  float addJoints(std::span<const model::MatrixRows> joints);
  void addSurface(const ModelDraw& model, const Placed& part, float nearest);
  void addEffects(const ModelDraw& model, const Placed& part, float nearest);
  void addItem(List& list, const ModelDraw& model, const Placed& part, const std::shared_ptr<EffectPass>& effect,
               std::uint32_t stage);
  void drawUpTo(MeshPipeline& pipeline, List& list, std::size_t end, const MeshView& view);

  MeshView view_;
  std::vector<MeshCall> calls_;
  std::array<std::uint32_t, 256> lastCalls_{};  ///< By a hash of the mesh: one more than a call's number, or 0.
  std::vector<std::uint32_t> earlierCalls_;     ///< For each call, the one before it in that chain.
  std::vector<Instance> instances_;
  std::vector<Vec4> texels_;  ///< Joints and morph weights; `finish` appends the instances of each list in order.
  Resource texture_;
  List casters_, solids_, translucent_;
  std::vector<Box> casterBoxes_;
  std::vector<Placed> placed_;
  std::uint32_t models_ = 0;
  const model::MatrixRows* lastJoints_ = nullptr;  ///< The parts of one skin share their texels.
  float lastJointsTexel_ = 0;
};

}  // namespace butai::gfx
