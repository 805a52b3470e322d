// The members of TileMap that move things over it.

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/geometric.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/scene/scene.hpp"
#include "tilemap/path_search.hpp"
#include "tilemap/slide.hpp"
#include "tilemap/tile_map_impl.hpp"

namespace butai {
namespace {

/// How far a walk has come along its corners.
struct Walk {
  std::vector<Vec2> corners;
  std::vector<double> distances;  ///< Of each corner from the first.
  std::size_t leg = 0;            ///< The corner that it is heading for; 0 before it sets out.
  Vec2 position{0, 0};
  Vec2 direction{0, 0};
};

bool canSearch(const Scene& scene, Vec2 sumOfEnds, const PathOptions& options) {
  const Vec2 sum = sumOfEnds + options.box.high();
  if (std::isfinite(sum.x + sum.y)) return true;
  scene.warn({.code = ErrorCode::InvalidArgument, .cause = "finding a path needs finite points and a finite box"});
  return false;
}

}  // namespace

tilemap::ShapeIndex& TileMap::Impl::shapesOf(std::string_view layer) {
  if (const auto known = shapes.find(layer); known != shapes.end()) return known->second;
  return shapes.try_emplace(std::string(layer), state->map, objects, layer).first->second;
}

tilemap::ShapeIndex& TileMap::Impl::checkedShapesOf(std::string_view layer) {
  // A misspelt name would otherwise just stop nothing.
  const auto isNamed = [&](const tiled::Layer& each) { return state->map.isIn(each, layer); };
  if (!layer.empty() && asset && !shapes.contains(layer) && std::ranges::none_of(state->map.layers, isNamed)) {
    std::vector<std::string_view> names(state->map.layers.size());
    std::ranges::transform(state->map.layers, names.begin(), &tiled::Layer::name);
    Error unknown = unknownName("layer", layer, names);
    unknown.file = state->map.path;
    node->scene().warn(unknown);
  }
  return shapesOf(layer);
}

SlideResult TileMap::Impl::slide(const Node* body, Vec2 from, Vec2 velocity, Seconds elapsed,
                                 const SlideOptions& options) {
  tilemap::ShapeIndex& index = checkedShapesOf(options.layer);
  const auto source = [&](const Rect& area, tilemap::Obstacles::Filter filter) {
    if (body != nullptr) filter.ownObject = objects.idOf(*body);
    obstacles.add(index.find(area), filter);
  };
  return tilemap::slideBox(node->scene(), obstacles, std::ref(source), from, velocity, elapsed, options);
}

SlideResult TileMap::slide(Vec2 from, Vec2 velocity, Seconds elapsed, const SlideOptions& options) const {
  return impl_->slide(nullptr, from, velocity, elapsed, options);
}

SlideResult TileMap::moveAndSlide(const Ref<Node>& body, Vec2 velocity, Seconds elapsed, const SlideOptions& options) {
  const Vec2 from = tilemap::positionIn(*this, *body);
  const SlideResult result = impl_->slide(&*body, from, velocity, elapsed, options);
  if (result.position != from) tilemap::setPositionIn(*this, *body, result.position);
  impl_->triggers.noteMove(*body, from, result.position);
  return result;
}

void TileMap::onEnter(const Ref<Node>& visitor, std::string_view name,
                      std::function<void(const tiled::Object&)> handler, const TriggerOptions& options) {
  impl_->triggers.add({*visitor, std::string(name), options, false, std::move(handler)});
}

void TileMap::onLeave(const Ref<Node>& visitor, std::string_view name,
                      std::function<void(const tiled::Object&)> handler, const TriggerOptions& options) {
  impl_->triggers.add({*visitor, std::string(name), options, true, std::move(handler)});
}

MapPath TileMap::findPath(Vec2 from, Vec2 to, const PathOptions& options) const {
  if (!canSearch(scene(), from + to, options)) return {};
  return tilemap::searchPath(map(), impl_->checkedShapesOf(options.layer), from, to, options);
}

std::vector<ReachedCell> TileMap::findReachable(Vec2 from, const PathOptions& options) const {
  if (!canSearch(scene(), from, options)) return {};
  return tilemap::searchReachable(map(), impl_->checkedShapesOf(options.layer), from, options);
}

Action TileMap::walk(const MapPath& path, float speed, const WalkOptions& options) {
  if (!(speed > 0)) {
    scene().warn({.code = ErrorCode::InvalidArgument, .cause = "walk needs a speed above 0"});
    return {};
  }
  return lazy([self = Ref<TileMap>(*this), points = path.points, speed, onTurn = options.onTurn](Node& walker) {
    Walk walk{.corners = {tilemap::positionIn(*self, walker)}, .distances = {0}};
    walk.position = walk.corners.front();
    for (const Vec2 point : points) {
      const float length = glm::distance(point, walk.corners.back());
      if (!(length > 0)) continue;
      walk.corners.push_back(point);
      walk.distances.push_back(walk.distances.back() + length);
    }
    if (walk.corners.size() == 1) return Action();
    const Seconds duration = walk.distances.back() / speed;
    // One tween for all of it, so that an easing spans the whole walk.
    return tween(duration, [self, &walker, onTurn, walk = std::move(walk)](double progress) mutable {
      const auto goTo = [&](Vec2 point) {
        self->impl_->triggers.noteMove(walker, std::exchange(walk.position, point), point);
        tilemap::setPositionIn(*self, walker, point);
      };
      const double distance = std::clamp(progress, 0.0, 1.0) * walk.distances.back();
      while (walk.leg == 0 || distance > walk.distances[walk.leg]) {
        goTo(walk.corners[walk.leg++]);
        const Vec2 direction = glm::normalize(walk.corners[walk.leg] - walk.position);
        if (glm::distance(std::exchange(walk.direction, direction), direction) > 1e-3F && onTurn) onTurn(direction);
        if (!walker.alive()) return;
      }
      while (walk.leg > 1 && distance < walk.distances[walk.leg - 1]) goTo(walk.corners[--walk.leg]);
      const std::size_t leg = walk.leg;
      const double left = (walk.distances[leg] - distance) / (walk.distances[leg] - walk.distances[leg - 1]);
      goTo(walk.corners[leg] + (walk.corners[leg - 1] - walk.corners[leg]) * static_cast<float>(left));
    });
  });
}

}  // namespace butai
