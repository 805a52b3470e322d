#pragma once

#include <vector>

#include "butai/scene/canvas.hpp"
#include "butai/scene/layer3d.hpp"
#include "space/pass/mesh_queue.hpp"

namespace butai {

/// Draws the tree of a 3D layer by depth, rather than in its order.
///
/// One walk queues the models and defers the other nodes. The shadow map and solid parts are drawn first; deferred
/// nodes and translucent parts then take turns from the far to the near, so that each blends over all that is behind
/// it.
class Layer3DRenderer {
 public:
  void draw(Layer3D& layer, Canvas& canvas);
  /// Whether the shadow map holds this layer's shadows, while it is being drawn.
  [[nodiscard]] bool hasShadow() const { return hasShadow_; }

 private:
  /// A node that waits for its turn among the translucent things.
  struct Deferred {
    Node* node;
    Canvas canvas;  ///< The parent's if the node is drawn with its descendants, and otherwise its own.
    bool withDescendants;
    float depth;
    std::size_t arrival;
  };

  /// Both return whether they met a model, a billboard or a layer, which cannot be drawn as part of a 2D picture.
  bool gather(Node& node, const Canvas& outer, bool onlyShadows);
  bool gatherChildren(Node& node, const Canvas& canvas, bool onlyShadows);
  void defer(Node& node, const Canvas& canvas, bool withDescendants, float depth);

  const Layer3D* layer_ = nullptr;
  gfx::MeshQueue queue_;
  std::vector<Deferred> deferred_;
  bool hasShadow_ = false;
};

}  // namespace butai
