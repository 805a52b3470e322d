#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "tilemap/box_index.hpp"
#include "tilemap/draw_queue.hpp"
#include "tilemap/map_state.hpp"

namespace butai::tilemap {

/// Draws one layer of a map. Its own space is the map's.
class LayerNode final : public Node {
 public:
  LayerNode(Scene& scene, std::shared_ptr<MapState> state) : Node(scene), state_(std::move(state)) {}

  /// Takes on the layer at this place in the state's map. Of its style, only what differs from `before` is set.
  void setLayer(std::size_t index, const tiled::LayerStyle& before);
  /// Says that a node shows the object at this place in the layer, until the next `setLayer`.
  void setObjectNode(std::uint32_t place, const Node& node);
  /// Has it go into this queue rather than be drawn, with `top` added to each y. Null undoes that.
  void divertTo(DrawQueue* queue, float top = 0);

  /// The state's mesh is filled between these two. The first gives the settings to go back to.
  [[nodiscard]] gfx::DrawSettings beginContent(Canvas& canvas);
  void endContent(Canvas& canvas, const gfx::DrawSettings& before);
  [[nodiscard]] MapState& state() const { return *state_; }

 protected:
  void draw(Canvas& canvas) override;
  void drawTree(Canvas& canvas) override;

 private:
  /// From the layer's content to the map's pixels, and the part of that content which can be seen.
  struct View {
    Canvas canvas;
    Vec2 shift;
    Rect area;
  };

  [[nodiscard]] const tiled::Layer& data() const { return state_->map.layers[index_]; }
  [[nodiscard]] View viewOn(const Canvas& canvas) const;
  void measureTiles();
  void findCells(const Rect& view);
  void drawCells(Canvas& canvas, const Rect& view);
  void drawImage(Canvas& canvas, const Rect& view) const;
  void enqueue(DrawQueue& queue, const Canvas& canvas, bool byY);
  void enqueueGroup(DrawQueue& queue, const Canvas& canvas);

  std::shared_ptr<MapState> state_;
  std::size_t index_ = 0;
  std::size_t measuredTiles_ = 0;  // How much of the layer's palette `tileBounds_` and `tilesAreWhole_` cover.
  Rect tileBounds_;
  bool tilesAreWhole_ = true;  // No tile is scaled, or turned by other than quarters.
  BoxIndex objects_;
  std::vector<bool> hasNode_;  // By the object's place in the layer.
  std::unordered_map<const Node*, std::uint32_t> placesOfNodes_;
  DrawQueue queue_;
  DrawQueue* sharedQueue_ = nullptr;
  float sharedTop_ = 0;
};

}  // namespace butai::tilemap
