#include "tilemap/world_map_node.hpp"

#include "butai/scene/canvas.hpp"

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

}  // namespace butai::tilemap
