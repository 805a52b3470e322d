#include "tilemap/layer_node.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/common.hpp>

#include "tilemap/layer_shading.hpp"
#include "tilemap/sort_lines.hpp"

namespace butai::tilemap {

void LayerNode::setLayer(std::size_t index, const tiled::LayerStyle& before) {
  index_ = index;
  const tiled::LayerStyle& style = data().ownStyle;
  setName(data().name);
  if (style.tint != before.tint) setColor(style.tint);
  if (style.opacity != before.opacity) setOpacity(style.opacity);
  if (style.visible != before.visible) setVisible(style.visible);
  measureTiles();

  objects_ = {};
  hasNode_.assign(data().objects.size(), false);
  placesOfNodes_.clear();
  for (std::uint32_t place = 0; place < data().objects.size(); ++place) {
    if (const tiled::Object& object = data().objects[place]; object.tile) objects_.add(boxOfTileObject(object), place);
  }
}

void LayerNode::setObjectNode(std::uint32_t place, const Node& node) {
  hasNode_[place] = true;
  placesOfNodes_[&node] = place;
}

void LayerNode::divertTo(DrawQueue* queue, float top) {
  sharedQueue_ = queue;
  sharedTop_ = top;
}

void LayerNode::measureTiles() {
  const std::span<const tiled::PlacedTile> palette = data().cells.palette();
  measuredTiles_ = palette.size();
  tileBounds_ = state_->map.tileReach(data());
  tilesAreWhole_ = std::ranges::all_of(
      palette, [&](tiled::PlacedTile placed) { return keepsPixelsWhole(state_->map.tileTransform({0, 0}, placed)); });
}

LayerNode::View LayerNode::viewOn(const Canvas& canvas) const {
  const tiled::LayerStyle& style = data().style;
  View view{canvas, {0, 0}, {}};
  if (state_->options.parallax && style.parallax != Vec2(1, 1)) {
    view.shift = (canvas.visibleArea().center() - state_->map.parallaxOrigin) * (1.0F - style.parallax);
  }
  // Objects have the offset in their positions already. Tiled draws other layers at whole pixels.
  if (data().kind != tiled::Layer::Kind::Objects) view.shift += glm::floor(style.offset + 0.5F);
  view.canvas.transform.origin += canvas.transform.x * view.shift.x + canvas.transform.y * view.shift.y;
  const Rect area = view.canvas.visibleArea();
  if (std::isfinite(area.width + area.height)) view.area = area;
  return view;
}

gfx::DrawSettings LayerNode::beginContent(Canvas& canvas) {
  const bool interlocks = measuredTiles_ > 0 && tilesAreWhole_ && state_->options.filter == Filter::Nearest &&
                          state_->map.grid.orientation != tiled::Orientation::Orthogonal;
  gfx::DrawSettings before = canvas.renderer().settings();
  state_->mesh.blend = scene().system<LayerShading>().begin(canvas, data().style.blend, interlocks);
  return before;
}

void LayerNode::endContent(Canvas& canvas, const gfx::DrawSettings& before) {
  state_->mesh.flush(canvas);
  state_->mesh.blend = Blend::Normal;
  canvas.renderer().setSettings(before);
}

void LayerNode::drawTree(Canvas& canvas) {
  using enum tiled::Layer::Kind;
  if (measuredTiles_ != data().cells.palette().size()) measureTiles();
  const bool byY = sortsByY() || sharedQueue_ != nullptr;
  if (data().kind == Image || (data().kind != Objects && !byY)) return Node::drawTree(canvas);
  DrawQueue& queue = sharedQueue_ != nullptr ? *sharedQueue_ : queue_;
  if (data().kind == Group) {
    enqueueGroup(queue, canvas);
  } else {
    enqueue(queue, canvas, byY);
  }
  queue_.draw();
}

void LayerNode::enqueueGroup(DrawQueue& queue, const Canvas& canvas) {
  forEachChild([&](Node& child) {
    auto* inner = dynamic_cast<LayerNode*>(&child);
    if (inner == nullptr) return;
    inner->divertTo(&queue, sharedTop_ + inner->position().y);
    canvas.drawChild(*inner);
    inner->divertTo(nullptr);
  });
  queue.begin(this, canvas, canvas, sharedTop_);
  std::int64_t guests = 0;
  forEachChild([&](Node& child) {
    if (dynamic_cast<LayerNode*>(&child) != nullptr) return;
    queue.add({.order = child.order(), .y = child.position().y, .place = guests++, .node = &child});
  });
}

void LayerNode::draw(Canvas& canvas) {
  if (measuredTiles_ == 0 && !data().image) return;
  View view = viewOn(canvas);
  if (view.area.empty()) return;
  const gfx::DrawSettings before = beginContent(view.canvas);
  if (measuredTiles_ > 0) drawCells(view.canvas, view.area);
  if (data().image) drawImage(view.canvas, view.area);
  endContent(view.canvas, before);
}

void LayerNode::enqueue(DrawQueue& queue, const Canvas& canvas, bool byY) {
  using enum DrawQueue::Item::Kind;
  const View view = viewOn(canvas);
  queue.begin(this, canvas, view.canvas, sharedTop_);
  const auto lineOf = [&](const tiled::Object& object, float y) {
    return byY ? y + sortOffsetOf(object) + view.shift.y : 0;
  };
  std::int64_t guests = 0;
  forEachChild([&](Node& child) {
    const float y = child.position().y;
    const auto own = placesOfNodes_.find(&child);
    if (own == placesOfNodes_.end()) return queue.add({child.order(), byY ? y : 0, Guest, guests++, &child});
    queue.add({child.order(), lineOf(data().objects[own->second], y), Object, own->second, &child});
  });
  if (view.area.empty()) return;

  objects_.find(view.area, state_->objectsInView);
  for (const std::uint32_t place : state_->objectsInView) {
    const tiled::Object& object = data().objects[place];
    if (!object.visible || hasNode_[place]) continue;
    queue.add({.y = lineOf(object, object.position.y), .kind = Object, .place = place, .object = &object});
  }
  if (measuredTiles_ == 0) return;
  findCells(view.area);
  for (const auto& [order, cell, tile] : state_->cellsInView) {
    const float y = sortLineOf(state_->map.grid, data().cells, cell, tile) + view.shift.y;
    queue.add({.y = y, .kind = Cell, .place = order, .cell = cell, .tile = tile});
  }
}

void LayerNode::findCells(const Rect& view) {
  const tiled::Grid& grid = state_->map.grid;
  const Rect origins = Rect::between(view.low() - tileBounds_.high() - 1.0F, view.high() - tileBounds_.low() + 1.0F);
  std::vector<MapState::Cell>& cells = state_->cellsInView;
  cells.clear();
  const auto gather = [&](IVec2 place, tiled::PlacedTile tile) {
    if (origins.contains(grid.tileOrigin(place))) cells.push_back({grid.drawOrder(place), place, tile});
  };
  data().cells.forEach(grid.cellsAround(origins), std::ref(gather));
}

void LayerNode::drawCells(Canvas& canvas, const Rect& view) {
  findCells(view);
  const tiled::Grid& grid = state_->map.grid;
  const Vec2 cellSize(grid.cellSize);
  const Rect ownCell{0, -cellSize.y, cellSize.x, cellSize.y};
  if (grid.orientation != tiled::Orientation::Orthogonal || tileBounds_.united(ownCell) != ownCell) {
    std::ranges::sort(state_->cellsInView, {}, &MapState::Cell::order);
  }
  for (const MapState::Cell& cell : state_->cellsInView) state_->addCell(canvas, cell.place, cell.tile);
}

void LayerNode::drawImage(Canvas& canvas, const Rect& view) const {
  const Filter filter = state_->options.filter;
  const Texture texture = state_->textures->textureOf(*data().image)
                              .withSampling({.magnify = filter, .repeatX = data().repeatX, .repeatY = data().repeatY});
  const Vec2 size(texture.size());
  const glm::bvec2 repeats(data().repeatX, data().repeatY);
  const Vec2 first = glm::mix(Vec2(0), glm::floor(view.low() / size), repeats);
  const Vec2 end = glm::mix(Vec2(1), glm::ceil(view.high() / size), repeats);
  canvas.drawRect({.texture = &texture, .blend = state_->mesh.blend}, Rect::between(first * size, end * size),
                  Rect::between({0, 0}, end - first));
}

}  // namespace butai::tilemap
