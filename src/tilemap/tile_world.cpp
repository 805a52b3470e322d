#include "butai/tilemap/tile_world.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "butai/core/path.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "tilemap/slide.hpp"
#include "tilemap/tile_map_impl.hpp"
#include "tilemap/tile_pages.hpp"
#include "tilemap/world_map_node.hpp"

namespace butai {

using tilemap::grownBy;
using tilemap::movedBy;

Result<tiled::World> AssetLoader<tiled::World>::load(Loading& loading) {
  Result<tiled::World> world = tiled::World::load(loading.path(), {.files = &loading.files()});
  if (!world) return world;
  for (const Error& warning : world->warnings) loading.warn(warning);
  return world;
}

class TileWorld::Impl {
 public:
  /// One of the world's maps, on the stage or not.
  struct Entry {
    [[nodiscard]] Rect area() const { return movedBy(bounds, placed.position); }

    tiled::WorldMap placed;
    Rect bounds;  ///< In the map's pixels: as the world states it, until the map has been seen.
    Ref<tilemap::WorldMapNode> node;
    std::uint32_t measuredVersion = 0;
    bool isAdded = false;  ///< A map that the game removes does not come back at once.
    std::optional<Load> preload;
  };

  Impl(TileWorld& owner, Asset<tiled::World> world, const Options& options)
      : asset(std::move(world)), owner_(owner), options_(options) {}

  /// Maps keep their nodes for as long as the world names their files.
  void takeWorld() {
    if (std::exchange(version_, asset.version()) == asset.version()) return;
    data = *asset;
    std::multimap<std::string, Entry> old;
    for (Entry& entry : std::exchange(entries, {})) old.emplace(std::string(entry.placed.path), std::move(entry));
    for (const tiled::WorldMap& placed : data.maps) {
      Entry& entry = entries.emplace_back();
      if (const auto known = old.lower_bound(placed.path); known != old.end() && known->first == placed.path) {
        entry = std::move(old.extract(known).mapped());
      }
      entry.placed = placed;
      if (entry.measuredVersion == 0) entry.bounds = Rect::between({0, 0}, placed.size);
    }
    for (Entry& entry : entries) place(entry);
    for (auto& [file, entry] : old) drop(entry);
    for (Entry& entry : entries) {
      if (!streams()) {
        add(entry);
      } else if (entry.bounds.empty()) {
        measure(entry, assets().get<TexturedMap>(assetName(entry)));
      }
    }
  }

  /// Maps come and go by where the view is, never by when a load ends, so that a run repeats exactly.
  void loadAroundView() {
    for (Entry& entry : entries) {
      if (entry.node) measure(entry, entry.node->asset());
    }
    if (!streams() || owner_.layer() == nullptr) return;
    const Rect view = visibleArea();
    const float margin = std::max(0.0F, options_.margin);
    for (Entry& entry : entries) {
      // A file that is missing has no size, and is asked for where the world puts it.
      const Rect area = grownBy(entry.area(), 1);
      if (area.overlaps(grownBy(view, margin))) {
        add(entry);
      } else if (!area.overlaps(grownBy(view, 3 * margin))) {
        drop(entry);
      } else if (!entry.isAdded && !entry.preload && area.overlaps(grownBy(view, 2 * margin))) {
        entry.preload = assets().loadInBackground({butai::asset<TexturedMap>(assetName(entry))});
      }
    }
  }

  Ref<TileMap> add(Entry& entry) {
    if (!owner_.alive() || std::exchange(entry.isAdded, true)) return entry.node;
    entry.node = owner_.add<tilemap::WorldMapNode>(assets().get<TexturedMap>(assetName(entry)), options_.maps);
    entry.preload.reset();
    entry.node->setName(entry.placed.path);
    drawByHand(*entry.node);
    place(entry);
    measure(entry, entry.node->asset());
    addedHandlers.call(*entry.node, *entry.node);
    return entry.node;
  }

  void drawMaps(const Canvas& canvas) {
    std::vector<Ref<tilemap::WorldMapNode>>& shown = drawnMaps_;
    for (const Entry& entry : entries) {
      if (!entry.node || entry.node->parent() != &owner_) continue;
      entry.node->beginFrame();
      shown.push_back(entry.node);
    }
    const auto hasAnyLayerNode = [this](const tilemap::WorldMapNode& map) {
      return std::ranges::any_of(layerNodes,
                                 [&](const Ref<Node>& node) { return map.orderOfLayer(node->name()).has_value(); });
    };
    sortLayerNodes();
    for (std::size_t i = 0; i < layerNodes.size(); ++i) {
      const Ref<tilemap::WorldLayerNode> between = layerNodes[i];
      for (const auto& map : shown) {
        if (const std::optional<int> order = map->orderOfLayer(between->name())) {
          between->drawMapUpTo(*map, *order, canvas);
        } else if (i == 0 && !hasAnyLayerNode(*map)) {
          map->drawUpTo(tilemap::WorldMapNode::kAllOrders, canvas);
        }
      }
      if (between->parent() == &owner_) canvas.drawChild(*between);
      between->drawQueued();
    }
    for (const auto& map : shown) map->drawUpTo(tilemap::WorldMapNode::kAllOrders, canvas);
    for (const auto& map : shown) map->beginFrame();
    shown.clear();
  }

  Asset<tiled::World> asset;
  tiled::World data;
  std::vector<Entry> entries;  ///< As in `data`.
  std::vector<Ref<tilemap::WorldLayerNode>> layerNodes;
  tilemap::Obstacles obstacles;  ///< Kept from move to move for its memory.
  detail::Handlers<TileMap&> addedHandlers, removedHandlers;

 private:
  [[nodiscard]] bool streams() const { return options_.streams.value_or(data.onlyShowAdjacentMaps); }
  [[nodiscard]] Assets& assets() const { return owner_.scene().assets(); }

  [[nodiscard]] Rect visibleArea() const {
    return owner_.worldTransform().flat().inverse() * owner_.layer()->camera().visibleArea();
  }

  /// A name under which the map loads with pages that its neighbours share.
  [[nodiscard]] std::string assetName(const Entry& entry) const {
    const std::string& file = entry.placed.path;
    std::string name = file + "#world";
    // Defining a name again would load it again.
    if (assets().resolve(name) != assets().resolve(file)) assets().define<TexturedMap>(name, file, {pages_});
    return name;
  }

  static void measure(Entry& entry, const Asset<TexturedMap>& map) {
    if (map && std::exchange(entry.measuredVersion, map.version()) != map.version()) entry.bounds = map->map().bounds();
  }

  /// Below 0, so that what the game adds to the world is in front, also for the pointer.
  void place(Entry& entry) const {
    if (!entry.node) return;
    entry.node->setPosition(entry.placed.position);
    entry.node->setOrder(static_cast<int>(&entry - entries.data()) - static_cast<int>(entries.size()));
  }

  void drop(Entry& entry) {
    entry.preload.reset();
    if (!entry.isAdded) return;
    if (entry.node) removedHandlers.call(*entry.node, *entry.node);
    if (entry.node) entry.node->remove();
    entry.node = {};
    entry.isAdded = false;
  }

  /// By their layers' order in the first map that has them all.
  void sortLayerNodes() {
    std::erase_if(layerNodes, [](const Ref<Node>& node) { return !node; });
    if (layerNodes.size() < 2) return;
    for (const auto& map : drawnMaps_) {
      const auto orderOf = [&](const Ref<Node>& node) { return map->orderOfLayer(node->name()); };
      if (!std::ranges::all_of(layerNodes, [&](const Ref<Node>& node) { return orderOf(node).has_value(); })) continue;
      std::ranges::stable_sort(layerNodes, {}, orderOf);
      return;
    }
  }

  TileWorld& owner_;
  Options options_;
  std::uint32_t version_ = 0;
  std::shared_ptr<tilemap::TilePageCache> pages_ = std::make_shared<tilemap::TilePageCache>();
  std::vector<Ref<tilemap::WorldMapNode>> drawnMaps_;  // Kept from frame to frame for its memory.
};

TileWorld::TileWorld(Scene& scene, const AssetArg<tiled::World>& world, const Options& options)
    : Node(scene), impl_(std::make_unique<Impl>(*this, world.get(scene.assets()), options)) {
  impl_->takeWorld();
  setUpdating(true);
}

TileWorld::~TileWorld() = default;

const tiled::World& TileWorld::world() const { return impl_->data; }
const Asset<tiled::World>& TileWorld::asset() const { return impl_->asset; }

std::vector<Ref<TileMap>> TileWorld::maps() const {
  std::vector<Ref<TileMap>> shown;
  for (const Impl::Entry& entry : impl_->entries) {
    if (entry.node) shown.emplace_back(entry.node);
  }
  return shown;
}

Ref<TileMap> TileWorld::map(std::string_view name) {
  const std::string wanted = path::normalized(name);
  for (const bool whole : {true, false}) {
    for (Impl::Entry& entry : impl_->entries) {
      if ((whole ? entry.placed.path : path::fileName(entry.placed.path)) == wanted) return impl_->add(entry);
    }
  }
  return {};
}

Ref<TileMap> TileWorld::mapAt(Vec2 point) {
  for (auto entry = impl_->entries.rbegin(); entry != impl_->entries.rend(); ++entry) {
    if (entry->area().contains(point)) return impl_->add(*entry);
  }
  return {};
}

std::vector<tiled::CollisionShape> TileWorld::collisionShapes(const tiled::CollisionOptions& options) const {
  std::vector<tiled::CollisionShape> shapes;
  for (const Ref<TileMap>& each : maps()) {
    const Vec2 shift = each->position();
    tiled::CollisionOptions own = options;
    if (own.area) own.area = movedBy(*own.area, -shift);
    for (tiled::CollisionShape& shape : each->map().collisionShapes(own)) {
      for (Vec2& point : shape.points) point += shift;
      shape.bounds = movedBy(shape.bounds, shift);
      shapes.push_back(std::move(shape));
    }
  }
  return shapes;
}

SlideResult TileWorld::moveAndSlide(const Ref<Node>& body, Vec2 velocity, Seconds elapsed,
                                    const SlideOptions& options) {
  const auto forEachMap = [this](auto visit) {
    for (const Impl::Entry& entry : impl_->entries) {
      if (TileMap* each = entry.node.get()) visit(*each->impl_, each->position());
    }
  };
  const auto source = [&](const Rect& area, tilemap::Obstacles::Filter filter) {
    forEachMap([&](TileMap::Impl& each, Vec2 shift) {
      filter.ownObject = each.objects.idOf(*body);
      impl_->obstacles.add(each.shapesOf(options.layer).find(movedBy(area, -shift)), filter, shift);
    });
  };
  const Vec2 from = tilemap::positionIn(*this, *body);
  const SlideResult result =
      tilemap::slideBox(scene(), impl_->obstacles, std::ref(source), from, velocity, elapsed, options);
  if (result.position == from) return result;
  tilemap::setPositionIn(*this, *body, result.position);
  forEachMap(
      [&](TileMap::Impl& each, Vec2 shift) { each.triggers.noteMove(*body, from - shift, result.position - shift); });
  return result;
}

Ref<Node> TileWorld::layerNode(std::string_view name) {
  for (const Ref<tilemap::WorldLayerNode>& node : impl_->layerNodes) {
    if (node && node->name() == name) return node;
  }
  Ref<Node> node = impl_->layerNodes.emplace_back(add<tilemap::WorldLayerNode>());
  node->setName(std::string(name));
  drawByHand(*node);
  return node;
}

void TileWorld::onMapAdded(std::function<void(TileMap&)> handler) {
  if (!handler) return;
  // Shared, so that one with state of its own sees the present maps and the later ones alike.
  const auto shared = std::make_shared<decltype(handler)>(std::move(handler));
  impl_->addedHandlers.add(*this, [shared](TileMap& map) { (*shared)(map); });
  for (const Ref<TileMap>& each : maps()) {
    if (each) (*shared)(*each);
  }
}

void TileWorld::onMapRemoved(std::function<void(TileMap&)> handler) {
  impl_->removedHandlers.add(*this, std::move(handler));
}

Rect TileWorld::localBounds() const {
  Rect bounds;
  for (const Impl::Entry& entry : impl_->entries) bounds = bounds.united(entry.area());
  return bounds;
}

void TileWorld::lateUpdate(Seconds /*elapsed*/) {
  impl_->takeWorld();
  impl_->loadAroundView();
}

void TileWorld::drawTree(Canvas& canvas) {
  impl_->drawMaps(canvas);
  Node::drawTree(canvas);
}

void TileWorld::removed() {
  impl_->addedHandlers.clear();
  impl_->removedHandlers.clear();
  impl_->entries.clear();
  impl_->layerNodes.clear();
}

}  // namespace butai
