#pragma once

#include "space/pass/mesh_queue.hpp"

namespace butai::gfx {

/// Models that are drawn in their turn among 2D things. Those that come in a row share draw calls.
class MeshBatch {
 public:
  /// It draws with what `state` holds when the first model of a row is added.
  MeshBatch(Device& device, const DrawSettings& state) : device_(&device), state_(&state), pipeline_(device) {}

  void add(const ModelDraw& model, Vec2 screenSize, bool hasShadow);
  void flush() {
    if (!queue_.empty()) drawQueue();
  }

  /// In a 2D layer a model must hide its own far side, and yet cover all that was drawn before it. So each gets a
  /// slice of the depth buffer in front of the last, and a whole row can be drawn in any order.
  /// This gives the scale and offset that take a box's depths into the next slice.
  [[nodiscard]] Vec2 nextDepthSlice(const Box& box, float marginPixels, Vec2 screenSize);
  /// Says that the depth buffer no longer holds only slices.
  void forgetDepth() { sliceEdge_ = -1; }

  [[nodiscard]] MeshPipeline& pipeline() { return pipeline_; }

 private:
  void drawQueue();

  Device* device_;
  const DrawSettings* state_;
  MeshPipeline pipeline_;
  MeshQueue queue_;
  double sliceEdge_ = -1;  ///< The near side of the last slice, in clip space.
};

/// For the nodes that draw 3D models. Flushes what is batched in 2D first.
[[nodiscard]] MeshBatch& meshesOf(Renderer& renderer);

}  // namespace butai::gfx
