#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string_view>
#include <vector>

#include "butai/tiled/map.hpp"

namespace butai {

/// The body that `moveAndSlide` moves, and what stops it.
struct SlideOptions {
  Rect box = {};  ///< Around its position, in the map's pixels. It neither turns nor scales with the node.
  /// For a platformer: it stands on slopes, keeps its speed across them, and stays on the ground going down.
  bool sideView = false;
  float steepestFloor = 50;      ///< In degrees, from 5 to 85. What is steeper is a wall.
  bool dropsThrough = false;     ///< Passes through one-way platforms.
  std::string_view layer = {};   ///< As in tiled::CollisionOptions.
  std::string_view ignore = {};  ///< Passes shapes that have this name or class, or whose tile or object has.
};

/// How a move ended. The pointers last until the map is reloaded.
struct SlideResult {
  Vec2 position{0, 0};  ///< In the map's pixels.
  Vec2 velocity{0, 0};  ///< What the shapes have left of it, for the next move.
  bool onFloor = false;
  bool onWall = false;  ///< Seen from above, every shape is a wall.
  bool onCeiling = false;
  Vec2 normal{0, 0};                      ///< Of the last surface that it met; (0, 0) if there was none.
  const tiled::Tile* tile = nullptr;      ///< The tile that this surface belongs to, if any.
  const tiled::Object* object = nullptr;  ///< The same for an object of the map.
};

/// What counts as being in an object.
struct TriggerOptions {
  Rect box = {};  ///< Around the visitor's position, in the map's pixels. By default, that point alone.
  /// What the visitor is already in counts only once it has left, as for a door that it has just come through.
  bool ignoresStart = false;
};

/// Who is looking for a path.
struct PathOptions {
  Rect box = {};          ///< The body that must fit through, as in SlideOptions.
  bool diagonals = true;  ///< Steps across corners too. Hexagons have none.
  bool nearest = false;   ///< A goal that cannot be reached gives the path to the nearest cell that can.
  std::string_view layer = {};
  std::string_view ignore = {};  ///< These two choose the shapes, as in SlideOptions.
  /// Gives a cell's cost, in place of the `cost` that its tiles have. 0 closes it.
  std::function<float(IVec2 cell, float cost)> cost = {};
  /// What that function gives is raised to this, or to the cost of the map's cheapest tile if that is lower.
  float leastCost = 1;
  std::size_t limit = 2'000'000;  ///< The search gives up after so many cells.
  /// How much it may spend, as a unit may in one turn. A path that costs more ends at the last cell within this.
  double maxCost = std::numeric_limits<double>::infinity();
};

/// A way across a map. It tests false if there is none.
struct MapPath {
  std::vector<IVec2> cells = {};  ///< From the start's to the last.
  std::vector<Vec2> points = {};  ///< Where to go in turn, in the map's pixels, without the start.
  double cost = 0;                ///< The cost of each cell that it enters, times 1.414 for a diagonal step.
  bool reachesGoal = false;       ///< False for a path to the nearest cell, and for one that `maxCost` cut short.

  explicit operator bool() const { return !cells.empty(); }
};

/// A cell that can be reached, and what the cheapest path to it costs.
struct ReachedCell {
  IVec2 cell{0, 0};
  double cost = 0;
};

/// How a path is walked.
struct WalkOptions {
  /// Called as it sets out and at each turn, with the direction as a vector of length 1.
  std::function<void(Vec2)> onTurn = {};
};

}  // namespace butai
