#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "butai/tiled/grid.hpp"

namespace butai::tilemap {

/// The middles of a grid's cells, counted from one of them along two of its neighbours. In these *spots* a step is the
/// same everywhere, also on staggered grids, and distances have a closed form.
class Lattice {
 public:
  Lattice(const tiled::Grid& grid, IVec2 origin, bool diagonals)
      : grid_(&grid),
        origin_(grid.center(origin)),
        hexagonal_(grid.orientation == tiled::Orientation::Hexagonal),
        diagonals_(diagonals && !hexagonal_) {
    const std::vector<IVec2> neighbors = grid.neighbors({0, 0});
    u_ = grid.center(neighbors[0]) - grid.center({0, 0});
    v_ = grid.center(neighbors[1]) - grid.center({0, 0});
  }

  /// Whether the cells have no area, as on an oblique grid that is skewed into a line.
  [[nodiscard]] bool isFlat() const { return area() == 0; }
  [[nodiscard]] Vec2 center(IVec2 spot) const { return origin_ + u_ * double(spot.x) + v_ * double(spot.y); }
  [[nodiscard]] IVec2 cellOf(IVec2 spot) const { return grid_->cellAt(center(spot)); }
  [[nodiscard]] IVec2 spotOf(IVec2 cell) const {
    const glm::dvec2 p = glm::dvec2(grid_->center(cell)) - origin_;
    const auto whole = [this](double part) {
      return static_cast<int>(std::clamp(std::round(part / area()), -1e8, 1e8));
    };
    return {whole((p.x * v_.y) - (p.y * v_.x)), whole((p.y * u_.x) - (p.x * u_.y))};
  }

  [[nodiscard]] std::span<const IVec2> steps() const {
    static constexpr std::array<IVec2, 8> kSteps = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};
    return std::span(kSteps).first(hexagonal_ ? 6 : diagonals_ ? 8 : 4);
  }
  [[nodiscard]] bool crossesCorner(IVec2 step) const { return !hexagonal_ && step.x != 0 && step.y != 0; }

  /// The length of the shortest walk on open ground.
  [[nodiscard]] double distance(IVec2 way) const {
    const double a = std::abs(way.x);
    const double b = std::abs(way.y);
    if (hexagonal_) return (a + b + std::abs(way.x + way.y)) / 2;
    return diagonals_ ? std::max(a, b) + ((std::numbers::sqrt2 - 1) * std::min(a, b)) : a + b;
  }

 private:
  [[nodiscard]] double area() const { return (u_.x * v_.y) - (u_.y * v_.x); }

  const tiled::Grid* grid_;
  glm::dvec2 origin_, u_{0, 0}, v_{0, 0};
  bool hexagonal_, diagonals_;
};

}  // namespace butai::tilemap
