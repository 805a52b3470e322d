#pragma once

#include "space/pass/mesh_queue.hpp"

namespace butai::gfx {

/// Models that are drawn in their turn among 2D things. Those that come in a row share draw calls.
class MeshBatch final : public ExtraPass {
 public:
  /// It draws with the settings that the context has when the first model of a row is added.
  explicit MeshBatch(DrawContext& context) : context_(&context), pipeline_(context) {}

  void add(const ModelDraw& model, Vec2 screenSize, bool hasShadow);
  void flush() override;

  /// In a 2D layer a model must hide its own far side, and yet cover all that was drawn before it. So each gets a
  /// slice of the depth buffer in front of the last, and a whole row can be drawn in any order.
  /// This gives the scale and offset that take a box's depths into the next slice.
  [[nodiscard]] Vec2 nextDepthSlice(const Box& box, float marginPixels, Vec2 screenSize);
  void forgetDepth() override { sliceEdge_ = -1; }

  [[nodiscard]] MeshPipeline& pipeline() { return pipeline_; }

 private:
  DrawContext* context_;
  MeshPipeline pipeline_;
  MeshQueue queue_;
  double sliceEdge_ = -1;  ///< The near side of the last slice, in clip space.
};

/// A renderer's mesh pass, made on first use, so that a 2D game has none. Flushes what is batched in 2D first.
[[nodiscard]] MeshBatch& meshesOf(Renderer& renderer);

}  // namespace butai::gfx
