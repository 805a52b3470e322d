#include "tilemap/triggers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "butai/core/internal/polygon.hpp"

namespace butai::tilemap {

void Triggers::add(Watch watch) {
  if (watch.handler && watch.visitor && owner_->alive()) watches_.push_back(std::move(watch));
}

// They are moved out first, because the destructors of handlers may use the map.
void Triggers::clear() { std::exchange(watches_, {}).clear(); }

void Triggers::noteMove(const Node& node, Vec2 from, Vec2 to) {
  if (from == to) return;
  for (Watch& watch : watches_) {
    if (watch.visitor.get() == &node) watch.moves.emplace_back(from, to);
  }
}

ObjectShapes& Triggers::shapesNamed(const std::string& name) {
  if (const auto known = shapes_.find(name); known != shapes_.end()) return known->second;
  std::vector<tiled::CollisionShape> shapes;
  for (const tiled::Layer& layer : map_->layers) {
    for (const tiled::Object& object : layer.objects) {
      if (!name.empty() && object.name != name && object.className != name) continue;
      tiled::CollisionShape shape{.points = object.outline(), .object = &object};
      if (shape.points.empty()) continue;
      shape.closed = object.shape != tiled::Shape::Polyline || shape.points.size() == 1;
      shape.bounds = boundsOf(shape.points);
      shapes.push_back(std::move(shape));
    }
  }
  return shapes_.try_emplace(name, *objects_, std::move(shapes)).first->second;
}

void Triggers::findTouched(const Watch& watch, Vec2 from, Vec2 to) {
  touched_.clear();
  near_.clear();
  obstacles_.reset(watch.options.box, to);
  shapesNamed(watch.name).find(obstacles_.areaAround(from, to), near_);
  const std::optional<int> own = objects_->idOf(*watch.visitor);
  for (const PlacedShape& placed : near_) {
    obstacles_.reset(watch.options.box, to);
    obstacles_.add({&placed, 1}, {.ownObject = own});
    const std::optional<double> share =
        obstacles_.overlaps(from, obstacles_.slack()) ? 0 : obstacles_.sweep(from, Point(to) - Point(from));
    if (share) touched_.emplace_back(*share, placed.shape->object->id);
  }
  std::ranges::sort(touched_);
}

void Triggers::follow(Watch& watch, Vec2 from, Vec2 to) {
  if (!watch.visitor || !std::isfinite(to.x + to.y)) return;
  findTouched(watch, from, to);
  const auto tell = [&](int id, bool leaves) {
    const tiled::Object* object = objects_->find(id);  // A reload may have taken it.
    if (object != nullptr && leaves == watch.wantsLeaving && watch.visitor && owner_->alive()) watch.handler(*object);
  };
  std::erase_if(watch.inside, [&](int id) {
    if (std::ranges::any_of(touched_, [id](const auto& each) { return each.second == id; })) return false;
    if (std::erase(watch.ignored, id) == 0) tell(id, true);
    return true;
  });
  const bool ignores = !std::exchange(watch.started, true) && watch.options.ignoresStart;
  for (const auto& [share, id] : touched_) {
    if (std::ranges::find(watch.inside, id) != watch.inside.end()) continue;
    watch.inside.push_back(id);
    if (ignores) {
      watch.ignored.push_back(id);
    } else {
      tell(id, false);
    }
  }
}

void Triggers::check() {
  watches_.remove_if([](const Watch& watch) { return !watch.visitor; });
  auto next = watches_.begin();
  for (std::size_t count = watches_.size(); count > 0; --count) {
    Watch& watch = *next++;
    // A handler may move the visitor, and so add to its moves.
    moves_.assign(watch.moves.begin(), watch.moves.end());
    watch.moves.clear();
    if (!watch.started && !moves_.empty()) follow(watch, moves_.front().first, moves_.front().first);
    for (const auto& [from, to] : moves_) follow(watch, from, to);
    const Vec2 position = positionIn(*owner_, *watch.visitor);
    follow(watch, position, position);
  }
}

}  // namespace butai::tilemap
