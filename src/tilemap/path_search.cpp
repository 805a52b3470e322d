#include "tilemap/path_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <queue>
#include <unordered_map>
#include <utility>

#include <glm/common.hpp>

#include "tilemap/lattice.hpp"
#include "tilemap/obstacles.hpp"

namespace butai::tilemap {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();

/// What each cell costs to enter, where 0 is closed.
class CellCosts {
 public:
  CellCosts(const tiled::Map& map, const PathOptions& options) : map_(map), options_(options) {
    if (options.cost && options.leastCost < 1) least_ = std::max(options.leastCost, 0.0F);
    for (std::size_t i = map.layers.size(); i-- > 0;) {
      bool hasCosts = false;
      for (const tiled::PlacedTile placed : map.layers[i].cells.palette()) {
        const tiled::Value& cost = placed->properties["cost"];
        hasCosts |= cost.exists();
        if (cost.number(1) > 0) least_ = std::min(least_, cost.number(1));
      }
      if (hasCosts || map.infinite) layers_.push_back(&map.layers[i]);
    }
  }

  /// No open cell costs less.
  [[nodiscard]] double least() const { return least_; }

  [[nodiscard]] float of(IVec2 cell) const {
    if (!map_.infinite && !map_.extent().contains(cell)) return 0;
    float cost = ofTiles(cell);
    if (options_.cost) cost = options_.cost(cell, cost);
    return cost > 0 && std::isfinite(cost) ? std::max(cost, least_) : 0;
  }

 private:
  [[nodiscard]] float ofTiles(IVec2 cell) const {
    bool hasGround = !map_.infinite;
    for (const tiled::Layer* layer : layers_) {
      const tiled::PlacedTile placed = layer->cells.at(cell);
      if (!placed) continue;
      if (const tiled::Value& cost = placed->properties["cost"]; cost.exists()) return cost.number(1);
      hasGround = true;
    }
    return hasGround ? 1 : 0;
  }

  const tiled::Map& map_;
  const PathOptions& options_;
  std::vector<const tiled::Layer*> layers_;  // From the top down.
  float least_ = 1;
};

class PathSearch {
 public:
  PathSearch(const tiled::Map& map, ShapeIndex& shapes, Vec2 from, Vec2 to, const PathOptions& options)
      : shapes_(shapes),
        options_(options),
        lattice_(map.grid, map.grid.cellAt(from), options.diagonals),
        costs_(map, options),
        leastCost_(costs_.least()),
        from_(from),
        to_(to) {}

  MapPath find(IVec2 goalCell) {
    if (lattice_.isFlat()) return {};
    goal_ = lattice_.spotOf(goalCell);
    setOut();
    goalPoint_ = lattice_.center(goal_);
    const bool fitsAtEnd = fits(to_);
    if (fitsAtEnd && !isClear(to_, goalPoint_)) goalPoint_ = to_;
    const bool isGoalOpen = isOpen(goal_);
    if (!isGoalOpen && !options_.nearest) return {};

    IVec2 last = explore(isGoalOpen ? 0 : distanceOfOpenGround());
    if (!(isGoalOpen && last == goal_) && !options_.nearest) return {};
    while (!isAffordable(last)) last -= lattice_.steps()[visitAt(last).step];
    const bool reaches = isGoalOpen && last == goal_;
    return pathTo(last, reaches, reaches && fitsAtEnd);
  }

  /// With no goal to head for, the search is Dijkstra's.
  std::vector<ReachedCell> findAll() {
    std::vector<ReachedCell> cells;
    if (lattice_.isFlat()) return cells;
    setOut();
    goalPoint_ = startPoint_;
    leastCost_ = 0;
    for (auto spot = takeNext(); spot && isAffordable(*spot) && cells.size() < options_.limit; spot = takeNext()) {
      cells.push_back({lattice_.cellOf(*spot), visitAt(*spot).spent});
      stepFrom(*spot);
    }
    return cells;
  }

 private:
  static constexpr IVec2 kStart{0, 0};
  static constexpr int kBlockShift = 4;

  struct Visit {
    double spent = kUnreached;
    float cost = -1;  ///< Below 0 until it is asked for.
    std::uint8_t step = 0;
    bool done = false;
  };
  struct Candidate {
    float estimate;  ///< Rounded, so that ways which are equally good tie, and the one that is further along goes on.
    float spent;
    IVec2 spot;

    bool operator<(const Candidate& other) const {
      return estimate != other.estimate ? estimate > other.estimate : spent < other.spent;
    }
  };
  using Block = std::array<Visit, std::size_t{1} << (2 * kBlockShift)>;

  Visit& visitAt(IVec2 spot) {
    const IVec2 place = spot >> kBlockShift;
    if (block_ == nullptr || place != blockPlace_) {
      block_ =
          &blocks_[(std::uint64_t{static_cast<std::uint32_t>(place.y)} << 32U) | static_cast<std::uint32_t>(place.x)];
      blockPlace_ = place;
    }
    const IVec2 within = spot & ((1 << kBlockShift) - 1);
    return (*block_)[static_cast<unsigned>((within.y << kBlockShift) | within.x)];
  }

  float costAt(IVec2 spot) {
    Visit& visit = visitAt(spot);
    if (visit.cost < 0) visit.cost = costs_.of(lattice_.cellOf(spot));
    return visit.cost;
  }

  [[nodiscard]] Vec2 pointOf(IVec2 spot) const {
    return spot == goal_ ? goalPoint_ : spot == kStart ? startPoint_ : lattice_.center(spot);
  }

  void gather(Vec2 a, Vec2 b) {
    obstacles_.reset(options_.box, a);
    obstacles_.add(shapes_.find(obstacles_.areaAround(a, b)), {.ignore = options_.ignore});
  }
  bool isClear(Vec2 a, Vec2 b) {
    gather(a, b);
    return !obstacles_.sweep(a, Point(b) - Point(a));
  }
  bool fits(Vec2 point) {
    gather(point, point);
    return !obstacles_.overlaps(point, obstacles_.slack());
  }
  bool isOpen(IVec2 spot) { return costAt(spot) > 0 && fits(pointOf(spot)); }

  /// How near a closed goal anything could get. Without it, a click on a wall would search the whole map.
  double distanceOfOpenGround() {
    constexpr int kFarthest = 32;
    double nearest = kUnreached;
    for (int ring = 1; ring <= kFarthest && ring < nearest; ++ring) {
      for (int y = -ring; y <= ring; ++y) {
        for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
          const double distance = lattice_.distance({x, y});
          if (distance < nearest && isOpen(goal_ + IVec2(x, y))) nearest = distance;
        }
      }
    }
    return std::min<double>(nearest, kFarthest);
  }

  void setOut() {
    // A shape may lie between the ends and the middles of their cells.
    startPoint_ = isClear(from_, lattice_.center(kStart)) ? lattice_.center(kStart) : from_;
    visitAt(kStart).spent = 0;
    open_.push({0, 0, kStart});
  }

  /// The most promising spot that is not done yet, which it then is.
  std::optional<IVec2> takeNext() {
    while (!open_.empty()) {
      const IVec2 spot = open_.top().spot;
      open_.pop();
      if (!std::exchange(visitAt(spot).done, true)) return spot;
    }
    return std::nullopt;
  }

  bool isAffordable(IVec2 spot) {
    constexpr double kRounding = 1e-6;  // Costs are floats, so ten tenths come to more than 1.
    return spot == kStart || visitAt(spot).spent <= options_.maxCost * (1 + kRounding);
  }

  /// Gives the first spot that is this near the goal, or else the nearest that it came by.
  IVec2 explore(double nearEnough) {
    IVec2 nearest = kStart;
    for (std::size_t count = 0; count < options_.limit; ++count) {
      const std::optional<IVec2> next = takeNext();
      if (!next) break;
      const IVec2 spot = *next;
      const double distance = lattice_.distance(goal_ - spot);
      if (distance <= nearEnough) return spot;
      if (distance < lattice_.distance(goal_ - nearest)) nearest = spot;
      stepFrom(spot);
    }
    return nearest;
  }

  void stepFrom(IVec2 spot) {
    const Vec2 here = pointOf(spot);
    const double spent = visitAt(spot).spent;
    const std::span<const IVec2> steps = lattice_.steps();
    bool gathered = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const IVec2 step = steps[i];
      const IVec2 next = spot + step;
      Visit& visit = visitAt(next);
      if (visit.done || costAt(next) == 0) continue;
      const double total = spent + (lattice_.distance(step) * visit.cost);
      if (total >= visit.spent) continue;
      if (lattice_.crossesCorner(step) && (costAt({next.x, spot.y}) == 0 || costAt({spot.x, next.y}) == 0)) continue;
      if (!std::exchange(gathered, true)) gatherAround(spot);
      if (obstacles_.sweep(here, Point(pointOf(next)) - Point(here))) continue;
      visit.spent = total;
      visit.step = static_cast<std::uint8_t>(i);
      const double estimate = total + (lattice_.distance(goal_ - next) * leastCost_);
      open_.push({static_cast<float>(estimate), static_cast<float>(total), next});
    }
  }

  void gatherAround(IVec2 spot) {
    Vec2 low = pointOf(spot);
    Vec2 high = low;
    for (const IVec2 step : lattice_.steps()) {
      low = glm::min(low, pointOf(spot + step));
      high = glm::max(high, pointOf(spot + step));
    }
    gather(low, high);
  }

  MapPath pathTo(IVec2 last, bool reaches, bool endsExactly) {
    MapPath path{.cost = visitAt(last).spent, .reachesGoal = reaches};
    std::vector<Vec2>& points = path.points;
    for (IVec2 spot = last;; spot -= lattice_.steps()[visitAt(spot).step]) {
      path.cells.push_back(lattice_.cellOf(spot));
      points.push_back(spot == kStart ? startPoint_ : pointOf(spot));
      if (spot == kStart) break;
    }
    std::ranges::reverse(path.cells);
    std::ranges::reverse(points);
    if (endsExactly && points.back() != to_) {
      // Within one cell, the only way may be round by its middle.
      if (last == kStart && !isClear(from_, to_) && !isClear(startPoint_, to_)) {
        path.reachesGoal = false;
        return options_.nearest ? path : MapPath{};
      }
      if (points.size() > 1 && isClear(points[points.size() - 2], to_)) points.pop_back();
      points.push_back(to_);
    }
    // It does not go back to the middle of its own cell without need.
    if (points.size() > 1 && isClear(from_, points[1])) points.erase(points.begin());
    return path;
  }

  ShapeIndex& shapes_;
  const PathOptions& options_;
  Lattice lattice_;
  CellCosts costs_;
  double leastCost_;  // Of each cell between a spot and the goal.
  Vec2 from_, to_;
  IVec2 goal_{0, 0};
  Vec2 startPoint_{0, 0}, goalPoint_{0, 0};  // Where steps leave the first cell and reach the last.
  Obstacles obstacles_;
  std::priority_queue<Candidate> open_;
  std::unordered_map<std::uint64_t, Block> blocks_;
  Block* block_ = nullptr;  // The last one that was used.
  IVec2 blockPlace_{0, 0};
};

}  // namespace

MapPath searchPath(const tiled::Map& map, ShapeIndex& shapes, Vec2 from, Vec2 to, const PathOptions& options) {
  return PathSearch(map, shapes, from, to, options).find(map.grid.cellAt(to));
}

std::vector<ReachedCell> searchReachable(const tiled::Map& map, ShapeIndex& shapes, Vec2 from,
                                         const PathOptions& options) {
  return PathSearch(map, shapes, from, from, options).findAll();
}

}  // namespace butai::tilemap
