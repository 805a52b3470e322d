#include "tilemap/world_map_node.hpp"

#include "butai/scene/canvas.hpp"
#include "tilemap/layer_node.hpp"

namespace butai::tilemap {

std::optional<int> WorldMapNode::orderOfLayer(std::string_view name) const {
  const Node* node = layerNode(name).get();
  while (node != nullptr && node->parent() != this) node = node->parent();
  return node != nullptr ? std::optional(node->order()) : std::nullopt;
}

void WorldMapNode::drawUpTo(int order, const Canvas& canvas) {
  if (drawnUpTo_ && *drawnUpTo_ >= order) return;
  drawsUpTo_ = order;
  canvas.drawChild(*this);
  drawsUpTo_ = kAllOrders;
  drawnUpTo_ = order;
}

void WorldMapNode::drawTree(Canvas& canvas) {
  if (!drawnUpTo_ && drawsUpTo_ == kAllOrders) return TileMap::drawTree(canvas);
  forEachChild([&](Node& child) {
    if ((!drawnUpTo_ || child.order() > *drawnUpTo_) && child.order() <= drawsUpTo_) canvas.drawChild(child);
  });
}

void WorldLayerNode::drawMapUpTo(WorldMapNode& map, int order, const Canvas& canvas) {
  const Ref<LayerNode> sorted = sortsByY() ? map.layerNode(name()).as<LayerNode>() : Ref<LayerNode>();
  if (sorted && sorted->parent() == &map) sorted->divertTo(&queue_, map.position().y);
  map.drawUpTo(order, canvas);
  if (sorted) sorted->divertTo(nullptr);
}

void WorldLayerNode::drawTree(Canvas& canvas) {
  if (!sortsByY()) return Node::drawTree(canvas);
  queue_.begin(nullptr, canvas, canvas, position().y);
  std::int64_t place = 0;
  forEachChild([&](Node& child) {
    queue_.add({.order = child.order(), .y = child.position().y, .place = place++, .node = &child});
  });
}

}  // namespace butai::tilemap
