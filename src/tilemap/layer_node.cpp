#include "tilemap/layer_node.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "butai/tilemap/internal/text_options.hpp"
#include "tilemap/layer_shading.hpp"

namespace butai::tilemap {
namespace {

constexpr Rgba8 kUntinted{255, 255, 255, 255};

/// Whether a transform only moves, flips, and turns by quarters.
bool keepsPixelsWhole(const Affine& t) {
  return (std::abs(t.a) == 1 && std::abs(t.d) == 1 && t.b == 0 && t.c == 0) ||
         (std::abs(t.b) == 1 && std::abs(t.c) == 1 && t.a == 0 && t.d == 0);
}

/// From the pixels of one frame of a tile object's tile.
Affine frameTransform(const tiled::Object& object, const tiled::Tile& frame) {
  tiled::PlacedTile placed = object.tile;
  placed.tile = &frame;
  return object.transform * Affine{.y = object.size.y} * placed.transform(object.size);
}

Rect boxOfTileObject(const tiled::Object& object) {
  const auto boxOf = [&](const tiled::Tile& frame) {
    return frameTransform(object, frame) * Rect::between({-1, -1}, frame.source.size() + 1.0F);
  };
  Rect box = boxOf(*object.tile.tile);
  for (const tiled::Tile::Frame& frame : object.tile->animation) box = box.united(boxOf(*frame.tile));
  return box;
}

}  // namespace

void LayerNode::setLayer(std::size_t index, const tiled::LayerStyle& before) {
  index_ = index;
  const tiled::LayerStyle& style = data().ownStyle;
  setName(data().name);
  if (style.tint != before.tint) setColor(style.tint);
  if (style.opacity != before.opacity) setOpacity(style.opacity);
  if (style.visible != before.visible) setVisible(style.visible);
  measureTiles();

  for (const auto& [place, text] : std::exchange(texts_, {})) text->remove();
  objects_ = {};
  for (std::uint32_t place = 0; place < data().objects.size(); ++place) {
    const tiled::Object& object = data().objects[place];
    if (object.tile) objects_.add(boxOfTileObject(object), place);
    if (object.shape != tiled::Shape::Text) continue;
    const Ref<Text> text = add<Text>(object.text.text, textOptionsOf(object.text, object.size));
    text->setName(object.name);
    text->setPosition(object.position);
    text->setRotation(object.rotation);
    text->setOpacity(object.opacity);
    drawByHand(*text);
    texts_.emplace(place, text);
    // The game may give it a longer text, so it is never left out.
    objects_.add(Rect::between(Vec2(-1e12F), Vec2(1e12F)), place);
  }
}

void LayerNode::measureTiles() {
  const std::span<const tiled::PlacedTile> palette = data().cells.palette();
  measuredTiles_ = palette.size();
  tileBounds_ = state_->map.tileReach(data());
  tilesAreWhole_ = std::ranges::all_of(
      palette, [&](tiled::PlacedTile placed) { return keepsPixelsWhole(state_->map.tileTransform({0, 0}, placed)); });
}

void LayerNode::draw(Canvas& canvas) {
  if (data().kind == tiled::Layer::Kind::Group) return;
  const tiled::Map& map = state_->map;
  const tiled::LayerStyle& style = data().style;
  Vec2 shift(0, 0);
  if (state_->options.parallax && style.parallax != Vec2(1, 1)) {
    shift = (canvas.visibleArea().center() - map.parallaxOrigin) * (1.0F - style.parallax);
  }
  // Objects have the offset in their positions already. Tiled draws other layers at whole pixels.
  if (data().kind != tiled::Layer::Kind::Objects) shift += glm::floor(style.offset + 0.5F);
  Canvas shifted = canvas;
  shifted.transform.origin += canvas.transform.x * shift.x + canvas.transform.y * shift.y;
  const Rect view = shifted.visibleArea();
  if (view.empty() || !std::isfinite(view.width + view.height)) return;

  if (measuredTiles_ != data().cells.palette().size()) measureTiles();
  const bool interlocks = measuredTiles_ > 0 && tilesAreWhole_ && state_->options.filter == Filter::Nearest &&
                          map.grid.orientation != tiled::Orientation::Orthogonal;
  gfx::Renderer& renderer = canvas.renderer();
  const gfx::DrawSettings before = renderer.settings();
  state_->mesh.blend = scene().system<LayerShading>().begin(shifted, style.blend, interlocks);
  if (measuredTiles_ > 0) drawCells(shifted, view);
  if (!data().objects.empty()) drawObjects(shifted, view);
  if (data().image) drawImage(shifted, view);
  state_->mesh.flush(shifted);
  renderer.setSettings(before);
}

void LayerNode::addTile(Canvas& canvas, const tiled::Tile& shown, Affine transform, Rgba8 color) {
  const MapTextures::Place* place = state_->textures->placeOf(shown);
  if (place == nullptr || place->page < 0) return;
  // As in Tiled, a tile is either filtered or put on whole pixels.
  const bool whole = keepsPixelsWhole(transform);
  if (whole) {
    transform.x = std::floor(transform.x + 0.5F);
    transform.y = std::floor(transform.y + 0.5F);
  }
  const MapTextures::Page& page = state_->textures->pages()[static_cast<std::size_t>(place->page)];
  const Texture& texture = whole && state_->options.filter == Filter::Nearest ? page.sharp : page.smooth;
  state_->mesh.add(canvas, texture, place->uv, transform, shown.source.size(), color);
}

void LayerNode::drawCells(Canvas& canvas, const Rect& view) {
  const tiled::Map& map = state_->map;
  const Rect origins = Rect::between(view.low() - tileBounds_.high() - 1.0F, view.high() - tileBounds_.low() + 1.0F);
  std::vector<MapState::Cell>& cells = state_->cellsInView;
  cells.clear();
  const auto gather = [&](IVec2 place, tiled::PlacedTile tile) {
    if (origins.contains(map.grid.tileOrigin(place))) cells.push_back({map.grid.drawOrder(place), place, tile});
  };
  data().cells.forEach(map.grid.cellsAround(origins), std::ref(gather));

  const Vec2 cellSize(map.grid.cellSize);
  const Rect ownCell{0, -cellSize.y, cellSize.x, cellSize.y};
  if (map.grid.orientation != tiled::Orientation::Orthogonal || tileBounds_.united(ownCell) != ownCell) {
    std::ranges::sort(cells, {}, &MapState::Cell::order);
  }
  for (MapState::Cell& cell : cells) {
    cell.tile.tile = &cell.tile->frameAt(state_->time);
    addTile(canvas, *cell.tile.tile, map.tileTransform(cell.place, cell.tile), kUntinted);
  }
}

void LayerNode::drawObjects(Canvas& canvas, const Rect& view) {
  objects_.find(view, state_->objectsInView);
  for (const std::uint32_t place : state_->objectsInView) {
    const tiled::Object& object = data().objects[place];
    if (!object.visible) continue;
    if (object.tile) {
      const tiled::Tile& shown = object.tile->frameAt(state_->time);
      addTile(canvas, shown, frameTransform(object, shown), Color{}.withAlpha(object.opacity).bytes());
    } else if (const Ref<Node>& text = texts_.at(place)) {
      state_->mesh.flush(canvas);
      canvas.drawChild(*text);
    }
  }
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
