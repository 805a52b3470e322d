#pragma once

#include <cstdint>
#include <vector>

#include "butai/core/math.hpp"

namespace butai::tiled {

/// The cells from `low` up to, and not including, `high`.
struct CellRange {
  IVec2 low{0, 0};
  IVec2 high{0, 0};

  /// In cells.
  [[nodiscard]] constexpr IVec2 size() const { return high - low; }
  [[nodiscard]] constexpr bool empty() const { return high.x <= low.x || high.y <= low.y; }
  [[nodiscard]] constexpr bool contains(IVec2 cell) const {
    return cell.x >= low.x && cell.y >= low.y && cell.x < high.x && cell.y < high.y;
  }
  /// The smallest range around both. An empty range adds nothing.
  [[nodiscard]] CellRange united(const CellRange& other) const;
  /// The cells that are in both.
  [[nodiscard]] CellRange intersected(const CellRange& other) const;

  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

/// The shapes of grid, as Tiled names them.
enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// The order in which the cells of an orthogonal or oblique map are drawn, row by row.
enum class RenderOrder : std::uint8_t { RightDown, RightUp, LeftDown, LeftUp };

/// How a map's cells lie in its pixels, which have y down.
struct Grid {
  Orientation orientation = Orientation::Orthogonal;
  IVec2 cellSize{1, 1};
  RenderOrder renderOrder = RenderOrder::RightDown;
  int rows = 0;              ///< Isometric: the map's height in cells, which puts its left corner at x = 0.
  bool staggerX = false;     ///< Staggered and hexagonal: every other column is shifted, rather than every other row.
  bool staggerEven = false;  ///< Staggered and hexagonal: the even ones are shifted, rather than the odd.
  int hexSide = 0;           ///< Hexagonal: the length of the two sides that run along the stagger axis.
  IVec2 skew{0, 0};          ///< Oblique: the shift in x for each row, and in y for each column.

  /// The middle of a cell, in pixels.
  [[nodiscard]] Vec2 center(IVec2 cell) const;
  /// The cell that a point is in. It may be outside the map.
  [[nodiscard]] IVec2 cellAt(Vec2 point) const;
  /// The corners of a cell, clockwise.
  [[nodiscard]] std::vector<Vec2> corners(IVec2 cell) const;
  /// The four or six cells that share an edge with this one.
  [[nodiscard]] std::vector<IVec2> neighbors(IVec2 cell) const;

  /// The box around some cells.
  [[nodiscard]] Rect bounds(const CellRange& cells) const;
  /// A range that holds every cell that touches an area, and may hold more.
  [[nodiscard]] CellRange cellsAround(const Rect& area) const;

  /// Where the bottom left corner of a cell's tile goes.
  [[nodiscard]] Vec2 tileOrigin(IVec2 cell) const;
  /// Cells with a lower number are drawn first.
  [[nodiscard]] std::int64_t drawOrder(IVec2 cell) const;
  /// From the coordinates that Tiled shows for objects to pixels. They differ on isometric and oblique maps.
  [[nodiscard]] Affine objectPlane() const;

  friend constexpr bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace butai::tiled
