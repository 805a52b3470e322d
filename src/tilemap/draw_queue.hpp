#pragma once

#include <cstdint>
#include <vector>

#include "butai/scene/canvas.hpp"
#include "butai/tiled/object.hpp"

namespace butai::tilemap {

class LayerNode;

/// The tiles, objects and nodes in view of some layers, to be drawn in one order. The nodes that a game has put in a
/// layer are its *guests*.
class DrawQueue {
 public:
  struct Item {
    /// Where `order` and `y` are equal, they are drawn in this order.
    enum class Kind : std::uint8_t { Cell, Object, Guest };

    int order = 0;
    float y = 0;
    Kind kind = Kind::Guest;
    std::int64_t place = 0;  ///< Among those of its kind.
    Node* node = nullptr;    ///< A guest, or an object's node.
    const tiled::Object* object = nullptr;
    IVec2 cell{0, 0};
    tiled::PlacedTile tile = {};
    std::uint32_t source = 0;
  };

  /// Says whose items follow. `content` is the canvas of the layer's own tiles and objects, and `top` is added to each
  /// y. With no layer, there can only be guests.
  void begin(LayerNode* layer, const Canvas& guests, const Canvas& content, float top);
  void add(Item item);
  /// Draws all, and is empty again.
  void draw();

 private:
  struct Source {
    LayerNode* layer;
    Canvas guests, content;
    float top;
  };

  std::vector<Source> sources_;
  std::vector<Item> items_;
};

}  // namespace butai::tilemap
