#pragma once

#include <limits>
#include <optional>
#include <string_view>

#include "butai/tilemap/tile_map.hpp"
#include "tilemap/draw_queue.hpp"

namespace butai::tilemap {

/// A map of a world, which draws it a few layers at a time so that other nodes can come between them.
class WorldMapNode final : public TileMap {
 public:
  static constexpr int kAllOrders = std::numeric_limits<int>::max();

  using TileMap::TileMap;

  /// The order among the map's children of the layer of this name, or of the outermost group that it is in.
  [[nodiscard]] std::optional<int> orderOfLayer(std::string_view name) const;

  /// Begins a frame.
  void beginFrame() { drawnUpTo_.reset(); }
  /// Draws the children that this frame has not, up to those of an order, on the canvas of the map's parent.
  void drawUpTo(int order, const Canvas& canvas);

 protected:
  void drawTree(Canvas& canvas) override;

 private:
  std::optional<int> drawnUpTo_;
  int drawsUpTo_ = kAllOrders;
};

/// Holds what walks from map to map. When it sorts by y, it draws the layers of its name together with its children.
class WorldLayerNode final : public Node {
 public:
  using Node::Node;

  /// Draws a map up to the layer of this node's name, which has that order, or queues that layer.
  void drawMapUpTo(WorldMapNode& map, int order, const Canvas& canvas);
  /// Draws the queued layers and its children. It comes after drawing this node, whose opacity is not the layers'.
  void drawQueued() { queue_.draw(); }

 protected:
  void drawTree(Canvas& canvas) override;

 private:
  DrawQueue queue_;
};

}  // namespace butai::tilemap
