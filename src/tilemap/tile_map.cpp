#include "butai/tilemap/tile_map.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "butai/scene/scene.hpp"
#include "tilemap/tile_map_impl.hpp"

namespace butai {

const tiled::Tile* TileMap::Impl::ownTile(const tiled::Tile& tile) const {
  if (state->textures && state->textures->placeOf(tile) != nullptr) return &tile;
  return tile.tileset != nullptr ? state->map.tile(tile.tileset->name, tile.id) : nullptr;
}

TileMap::TileMap(Scene& scene, const AssetArg<TexturedMap>& map, const Options& options)
    : Node(scene), impl_(std::make_unique<Impl>(*this)) {
  impl_->asset = map.get(scene.assets());
  impl_->state->options = options;
  if (impl_->asset) takeMap();
  setUpdating(true);
}

TileMap::~TileMap() = default;

const tiled::Map& TileMap::map() const { return impl_->state->map; }
const Asset<TexturedMap>& TileMap::asset() const { return impl_->asset; }
Rect TileMap::localBounds() const { return map().bounds(); }
void TileMap::onReload(std::function<void()> handler) { impl_->reloadHandlers.add(*this, std::move(handler)); }

void TileMap::takeMap() {
  Impl& self = *impl_;
  self.version = self.asset.version();
  const tiled::Map before = std::exchange(self.state->map, self.asset->map());
  self.state->textures = self.asset->textures_;
  self.earlierTilesets.insert(self.earlierTilesets.end(), before.tilesets.begin(), before.tilesets.end());
  for (tiled::Layer& each : self.state->map.layers) {
    if (each.kind != tiled::Layer::Kind::Tiles) continue;
    for (auto [cell, placed] : self.changedCells[each.id]) {
      if (placed) placed.tile = self.ownTile(*placed.tile);
      each.cells.set({cell.first, cell.second}, placed);
    }
  }
  self.shapes.clear();
  self.triggers.forgetShapes();
  makeLayerNodes(before);
}

/// A layer keeps its node, and so what the game has put in it, for as long as it keeps its id.
void TileMap::makeLayerNodes(const tiled::Map& before) {
  std::vector<Ref<tilemap::LayerNode>> old = std::exchange(impl_->layers, {});
  std::map<int, std::size_t> oldPlaces;
  for (std::size_t i = 0; i < before.layers.size(); ++i) oldPlaces.emplace(before.layers[i].id, i);
  const std::vector<tiled::Layer>& layers = map().layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const auto oldPlace = oldPlaces.find(layers[i].id);
    const bool isNew = oldPlace == oldPlaces.end();
    const Ref<tilemap::LayerNode> node =
        isNew ? add<tilemap::LayerNode>(impl_->state) : std::move(old[oldPlace->second]);
    impl_->layers.push_back(node);
    if (!node) continue;
    Node* group = this;
    if (layers[i].group) group = impl_->layers[*layers[i].group].get();
    if (group == nullptr) {
      node->remove();
      continue;
    }
    if (node->parent() != group) node->setParent(*group);
    // Below 0, so that what the game adds to the map or to a group is in front of its layers.
    node->setOrder(static_cast<int>(i) - static_cast<int>(layers.size()));
    node->setLayer(i, isNew ? tiled::LayerStyle() : before.layers[oldPlace->second].ownStyle);
  }
  // An object's node may have to leave a layer that is gone.
  impl_->objects.takeMap(impl_->layers);
  for (const Ref<tilemap::LayerNode>& node : old) {
    if (node) node->remove();
  }
}

Ref<Node> TileMap::layerNode(std::string_view name) const {
  const tiled::Layer* found = map().layer(name);
  return found != nullptr ? Ref<Node>(impl_->layers[static_cast<std::size_t>(found - map().layers.data())])
                          : Ref<Node>();
}

tiled::PlacedTile TileMap::tile(std::string_view layerName, IVec2 cell) const {
  const auto found = std::ranges::find_if(map().layers, [&](const tiled::Layer& each) {
    return each.kind == tiled::Layer::Kind::Tiles && each.name == layerName;
  });
  return found != map().layers.end() ? found->cells.at(cell) : tiled::PlacedTile{};
}

Result<> TileMap::setTile(std::string_view layerName, IVec2 cell, tiled::PlacedTile tile) {
  const auto refuse = [&](std::string cause) {
    return failure({.code = ErrorCode::InvalidArgument, .file = map().path, .cause = std::move(cause)});
  };
  if (!map().infinite && !map().extent().contains(cell)) {
    return refuse(fmt::format("cell ({}, {}) is outside the map", cell.x, cell.y));
  }
  if (tile) {
    tile.tile = impl_->ownTile(*tile.tile);
    if (!tile) return refuse("the tile is not in any of the map's tilesets");
  }
  for (tiled::Layer& each : impl_->state->map.layers) {
    if (each.kind != tiled::Layer::Kind::Tiles || each.name != layerName) continue;
    each.cells.set(cell, tile);
    impl_->changedCells[each.id][{cell.x, cell.y}] = tile;
    return {};
  }
  std::vector<std::string_view> names;
  for (const tiled::Layer& each : map().layers) {
    if (each.kind == tiled::Layer::Kind::Tiles) names.push_back(each.name);
  }
  Error unknown = unknownName("tile layer", layerName, names);
  unknown.file = map().path;
  return failure(std::move(unknown));
}

bool TileMap::setObjectVisible(int id, bool visible) { return impl_->objects.setVisible(id, visible); }

Ref<Node> TileMap::objectNode(int id) { return impl_->objects.node(id); }

Ref<Node> TileMap::objectNode(std::string_view name) {
  const tiled::Object* found = map().object(name);
  return found != nullptr ? objectNode(found->id) : Ref<Node>();
}

void TileMap::update(Seconds elapsed) {
  impl_->state->time += elapsed;
  if (impl_->version == impl_->asset.version()) return;
  takeMap();
  impl_->reloadHandlers.call(*this);
}

void TileMap::lateUpdate(Seconds /*elapsed*/) { impl_->triggers.check(); }

void TileMap::removed() {
  impl_->reloadHandlers.clear();
  impl_->triggers.clear();
}

}  // namespace butai
