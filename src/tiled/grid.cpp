#include "butai/tiled/grid.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <glm/common.hpp>

namespace butai::tiled {
namespace {

// Doubles keep whole pixels exact far from the origin.
using Point = glm::dvec2;

int floorToCell(double value) {
  constexpr double kFarthest = 1 << 29;
  return std::isnan(value) ? 0 : static_cast<int>(std::floor(std::clamp(value, -kFarthest, kFarthest)));
}

IVec2 floorToCell(Point point) { return {floorToCell(point.x), floorToCell(point.y)}; }

bool isStaggered(const Grid& grid) {
  return grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
}

/// Orthogonal, isometric and oblique grids: the cells are parallelograms with corners at origin + x across + y down.
struct ParallelogramGrid {
  Point origin{0, 0}, across, down;

  explicit ParallelogramGrid(const Grid& grid) : across(grid.cellSize.x, 0), down(0, grid.cellSize.y) {
    if (grid.orientation == Orientation::Isometric) {
      const Point half = Point(grid.cellSize) / 2.0;
      origin.x = std::floor(grid.rows * half.x);
      across = half;
      down = {-half.x, half.y};
    } else if (grid.orientation == Orientation::Oblique) {
      across.y = grid.skew.y;
      down.x = grid.skew.x;
    }
  }

  [[nodiscard]] Point toPixels(Point cell) const { return origin + across * cell.x + down * cell.y; }

  [[nodiscard]] Point toCells(Point pixels) const {
    const Point p = pixels - origin;
    const double area = (across.x * down.y) - (across.y * down.x);
    if (area == 0) return {0, 0};
    return Point((p.x * down.y) - (p.y * down.x), (p.y * across.x) - (p.x * across.y)) / area;
  }
};

/// Staggered and hexagonal grids; a staggered cell is a hexagon with two sides of no length. It works as if rows were
/// shifted, and `turned` swaps the axes on the way in and out when columns are.
struct StaggeredGrid {
  bool swapped, even;
  double width, height;  // Tiled rounds both down to even numbers.
  double tip;            // The height of a cell's pointed end.
  double pitch;          // From one row to the next.

  explicit StaggeredGrid(const Grid& grid) : swapped(grid.staggerX), even(grid.staggerEven) {
    const IVec2 size = turned(glm::max(grid.cellSize / 2 * 2, 2));
    const int side = grid.orientation == Orientation::Hexagonal ? std::max(grid.hexSide, 0) : 0;
    width = size.x;
    height = size.y;
    tip = std::trunc((height - side) / 2);
    pitch = tip + side;
  }

  template <class T>
  [[nodiscard]] T turned(T v) const {
    return swapped ? T(v.y, v.x) : v;
  }
  [[nodiscard]] bool shifted(int row) const { return ((row & 1) != 0) != even; }
  [[nodiscard]] Point corner(IVec2 cell) const {
    return {(cell.x + (shifted(cell.y) ? 0.5 : 0)) * width, cell.y * pitch};
  }

  [[nodiscard]] IVec2 cellAt(Point point) const {
    const auto inRow = [&](int row) { return IVec2(floorToCell((point.x / width) - (shifted(row) ? 0.5 : 0)), row); };
    const IVec2 cell = inRow(floorToCell(point.y / pitch));
    const Point within = point - corner(cell);
    const bool aboveTip = within.y < tip * std::abs((2 * within.x / width) - 1);
    return aboveTip ? inRow(cell.y - 1) : cell;
  }
};

std::array<Point, 4> cornersOf(Point low, Point high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

/// The lowest and highest coordinates of a rectangle's corners after `map`.
template <class Map>
std::array<Point, 2> mappedBox(Point low, Point high, Map map) {
  std::array<Point, 2> box = {map(low), map(low)};
  for (const Point corner : cornersOf(low, high)) box = {glm::min(box[0], map(corner)), glm::max(box[1], map(corner))};
  return box;
}

}  // namespace

CellRange CellRange::united(const CellRange& other) const {
  if (empty()) return other;
  if (other.empty()) return *this;
  return {glm::min(low, other.low), glm::max(high, other.high)};
}

CellRange CellRange::intersected(const CellRange& other) const {
  const CellRange both{glm::max(low, other.low), glm::min(high, other.high)};
  return both.empty() ? CellRange{} : both;
}

Vec2 Grid::center(IVec2 cell) const {
  if (!isStaggered(*this)) return ParallelogramGrid(*this).toPixels(Point(cell) + 0.5);
  const StaggeredGrid staggered(*this);
  return staggered.turned(staggered.corner(staggered.turned(cell)) + Point(staggered.width, staggered.height) / 2.0);
}

IVec2 Grid::cellAt(Vec2 point) const {
  if (!isStaggered(*this)) return floorToCell(ParallelogramGrid(*this).toCells(point));
  const StaggeredGrid staggered(*this);
  return staggered.turned(staggered.cellAt(staggered.turned(point)));
}

std::vector<Vec2> Grid::corners(IVec2 cell) const {
  std::vector<Vec2> points;
  if (!isStaggered(*this)) {
    const ParallelogramGrid regular(*this);
    for (const Point corner : cornersOf(cell, Point(cell) + 1.0)) points.emplace_back(regular.toPixels(corner));
    return points;
  }
  const StaggeredGrid staggered(*this);
  const double w = staggered.width;
  for (const Point corner :
       {Point(w / 2, 0), Point(w, staggered.tip), Point(w, staggered.pitch),
        Point(w / 2, staggered.pitch + staggered.tip), Point(0, staggered.pitch), Point(0, staggered.tip)}) {
    const Vec2 point = staggered.turned(staggered.corner(staggered.turned(cell)) + corner);
    if (points.empty() || points.back() != point) points.push_back(point);
  }
  if (staggerX) std::ranges::reverse(points);
  return points;
}

std::vector<IVec2> Grid::neighbors(IVec2 cell) const {
  if (!isStaggered(*this)) return {cell + IVec2(0, -1), cell + IVec2(1, 0), cell + IVec2(0, 1), cell + IVec2(-1, 0)};
  const StaggeredGrid staggered(*this);
  const int right = staggered.shifted(staggered.turned(cell).y) ? 1 : 0;
  std::vector<IVec2> cells;
  for (const IVec2 step :
       {IVec2(right, -1), IVec2(1, 0), IVec2(right, 1), IVec2(right - 1, 1), IVec2(-1, 0), IVec2(right - 1, -1)}) {
    if (step.y != 0 || orientation == Orientation::Hexagonal) cells.push_back(cell + staggered.turned(step));
  }
  return cells;
}

Rect Grid::bounds(const CellRange& cells) const {
  if (cells.empty()) return {};
  if (!isStaggered(*this)) {
    const ParallelogramGrid regular(*this);
    const auto [low, high] = mappedBox(cells.low, cells.high, [&](Point p) { return regular.toPixels(p); });
    return Rect::between(low, high);
  }
  const StaggeredGrid staggered(*this);
  const IVec2 first = staggered.turned(cells.low);
  const IVec2 count = staggered.turned(cells.size());
  const Point low = count.y > 1 ? Point(first) * Point(staggered.width, staggered.pitch) : staggered.corner(first);
  const Point size((count.x + (count.y > 1 ? 0.5 : 0)) * staggered.width, (count.y * staggered.pitch) + staggered.tip);
  return Rect::between(staggered.turned(low), staggered.turned(low + size));
}

CellRange Grid::cellsAround(const Rect& area) const {
  if (!isStaggered(*this)) {
    const ParallelogramGrid regular(*this);
    const auto [low, high] = mappedBox(area.low(), area.high(), [&](Point p) { return regular.toCells(p); });
    return {floorToCell(low) - 1, floorToCell(high) + 2};
  }
  const StaggeredGrid staggered(*this);
  const Point step = staggered.turned(Point(staggered.width, staggered.pitch));
  return {floorToCell(Point(area.low()) / step) - 2, floorToCell(Point(area.high()) / step) + 2};
}

Vec2 Grid::tileOrigin(IVec2 cell) const {
  if (isStaggered(*this)) {
    const StaggeredGrid staggered(*this);
    return staggered.turned(staggered.corner(staggered.turned(cell))) +
           Point(0, staggered.turned(Point(staggered.width, staggered.height)).y);
  }
  const ParallelogramGrid regular(*this);
  if (orientation != Orientation::Isometric) return regular.toPixels(Point(cell) + Point(0, 1));
  // Cells of an odd size would put every other tile between pixels.
  return glm::floor(regular.toPixels(Point(cell) + 1.0) - Point(cellSize.x / 2, 0));
}

std::int64_t Grid::drawOrder(IVec2 cell) const {
  const auto key = [](std::int64_t row, std::int64_t column) { return (row * (std::int64_t{1} << 31)) + column; };
  if (orientation == Orientation::Isometric) return key(std::int64_t{cell.x} + cell.y, cell.x);
  if (isStaggered(*this)) {
    const bool lower = staggerX && StaggeredGrid(*this).shifted(cell.x);
    return key((2 * std::int64_t{cell.y}) + (lower ? 1 : 0), cell.x);
  }
  const bool up = renderOrder == RenderOrder::RightUp || renderOrder == RenderOrder::LeftUp;
  const bool left = renderOrder == RenderOrder::LeftDown || renderOrder == RenderOrder::LeftUp;
  return key(up ? -cell.y : cell.y, left ? -cell.x : cell.x);
}

Affine Grid::objectPlane() const {
  if (isStaggered(*this)) return {};
  const ParallelogramGrid regular(*this);
  // Tiled measures both axes of an isometric map in cell heights.
  const Vec2 across =
      regular.across / static_cast<double>(orientation == Orientation::Isometric ? cellSize.y : cellSize.x);
  const Vec2 down = regular.down / static_cast<double>(cellSize.y);
  return {across.x, down.x, across.y, down.y, static_cast<float>(regular.origin.x), 0};
}

}  // namespace butai::tiled
