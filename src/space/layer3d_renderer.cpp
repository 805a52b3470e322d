#include "space/layer3d_renderer.hpp"

#include <algorithm>
#include <limits>
#include <typeinfo>

#include "butai/scene/model.hpp"
#include "butai/scene/scene.hpp"
#include "space/pass/mesh_batch.hpp"

namespace butai {

void Layer3DRenderer::defer(Node& node, const Canvas& canvas, bool withDescendants, float depth) {
  deferred_.push_back({&node, canvas, withDescendants, depth, deferred_.size()});
}

bool Layer3DRenderer::gatherChildren(Node& node, const Canvas& canvas, bool onlyShadows) {
  if (!node.hasChildren()) return false;
  bool spatial = false;
  // By index, for the reason that Node::drawTree gives.
  const std::vector<Node*>& children = node.sortedChildren();
  for (std::size_t done = 0; done < children.size();) {
    Node* const child = children[done++];
    if (child != nullptr && !child->drawnByHand_) spatial = gather(*child, canvas, onlyShadows) || spatial;
  }
  return spatial;
}

bool Layer3DRenderer::gather(Node& node, const Canvas& outer, bool onlyShadows) {
  Canvas canvas = outer;
  canvas.tint = outer.tint * node.color_;
  canvas.tint.a *= node.opacity_;
  if (!node.visible_ || !(canvas.tint.a > 0)) return false;
  if (node.isLayer_) {
    if (!onlyShadows) defer(node, outer, true, -std::numeric_limits<float>::infinity());
    return true;
  }
  auto* model = dynamic_cast<Model*>(&node);
  auto* billboard = model == nullptr ? dynamic_cast<Billboard*>(&node) : nullptr;
  if (billboard != nullptr) billboard->turn();
  canvas.transform = outer.transform * node.local_;
  const float depth = queue_.depthOf(canvas.transform.origin);
  // A group with a style must be drawn in one piece, and its models are then drawn as they come.
  if ((billboard != nullptr || node.styled_) && !std::exchange(onlyShadows, true)) defer(node, outer, true, depth);
  if (billboard != nullptr) return true;

  if (model != nullptr) {
    gfx::ModelDraw description = model->describe(canvas, false, layer_->lighting());
    description.shows = !onlyShadows;
    description.castsShadow = layer_->shadows() && model->castsShadow();
    queue_.add(description);
  }
  const auto before = static_cast<std::ptrdiff_t>(deferred_.size());
  const bool drawsItself = model == nullptr && !onlyShadows && typeid(node) != typeid(Node);
  if (drawsItself) defer(node, canvas, false, depth);
  const bool spatial = gatherChildren(node, canvas, onlyShadows);
  if (drawsItself && !spatial) {
    deferred_.erase(deferred_.begin() + before, deferred_.end());
    defer(node, outer, true, depth);
  }
  return spatial || model != nullptr;
}

void Layer3DRenderer::draw(Layer3D& layer, Canvas& canvas) {
  static_cast<Node&>(layer).draw(canvas);
  gfx::Renderer& renderer = canvas.renderer();
  gfx::MeshPipeline& pipeline = gfx::meshesOf(renderer).pipeline();
  layer_ = &layer;
  deferred_.clear();
  queue_.begin({renderer.settings().viewProjection, renderer.settings().clip, layer.scene().screenSize()});
  gatherChildren(layer, canvas, false);
  std::ranges::sort(deferred_, {}, [](const Deferred& each) { return std::pair(-each.depth, each.arrival); });

  renderer.flush();
  queue_.finish(pipeline);
  const Camera3D& camera = layer.camera();
  hasShadow_ = queue_.drawShadow(pipeline, layer.lighting().direction, camera.target(),
                                 layer.shadowRadius_.value_or(2 * camera.span()));
  queue_.drawSolids(pipeline);
  gfx::meshesOf(renderer).forgetDepth();
  for (Deferred& each : deferred_) {
    if (queue_.hasTranslucent(each.depth)) {
      renderer.flush();
      queue_.drawTranslucent(pipeline, each.depth);
    }
    if (each.withDescendants) {
      each.canvas.drawChild(*each.node);
    } else {
      each.node->draw(each.canvas);
    }
  }
  renderer.flush();
  queue_.drawTranslucent(pipeline);
  queue_.clear();
  gfx::meshesOf(renderer).forgetDepth();
}

}  // namespace butai
