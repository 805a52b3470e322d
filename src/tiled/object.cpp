#include "butai/tiled/object.hpp"

#include <algorithm>
#include <numbers>

#include <glm/common.hpp>

#include "butai/core/internal/polygon.hpp"
#include "butai/tiled/tileset.hpp"

namespace butai::tiled {
namespace {

/// A box whose corners are quarters of an ellipse. With the largest radii it is the ellipse.
std::vector<Vec2> roundedBox(Vec2 size, Vec2 radius) {
  constexpr int kSteps = 8;
  std::vector<Vec2> points;
  Vec2 from(1, 0);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 to(-from.y, from.x);
    const Vec2 center = size / 2.0F + (size / 2.0F - radius) * (from + to);
    for (int step = 0; step <= kSteps; ++step) {
      const float angle = std::numbers::pi_v<float> / 2 * static_cast<float>(step) / kSteps;
      const Vec2 point = center + radius * (step == kSteps ? to : from * std::cos(angle) + to * std::sin(angle));
      if (points.empty() || (point != points.back() && point != points.front())) points.push_back(point);
    }
    from = to;
  }
  return points;
}

}  // namespace

Affine PlacedTile::transform(Vec2 size) const {
  const Vec2 own = glm::max(tile->source.size(), Vec2(1));
  Vec2 scale = size / own;
  if (tile->tileset->keepAspect) scale = Vec2(std::min(scale.x, scale.y));

  Affine linear{scale.x, 0, 0, scale.y};
  if (flipDiagonal) {
    linear = Affine{0, 1, 1, 0} * linear;
    size = {size.y, size.x};
  }
  linear = Affine{flipX ? -1.0F : 1.0F, 0, 0, flipY ? -1.0F : 1.0F} * linear;
  if (sixthTurns != 0) linear = Affine::from({0, 0}, 60.0F * static_cast<float>(sixthTurns)) * linear;

  const Vec2 origin = Vec2(size.x, -size.y) / 2.0F + tile->tileset->drawOffset * scale - linear * (own / 2.0F);
  return {linear.a, linear.b, linear.c, linear.d, origin.x, origin.y};
}

std::vector<Vec2> Object::outline() const {
  std::vector<Vec2> corners;
  switch (shape) {
    case Shape::Point:
      corners = {{0, 0}};
      break;
    case Shape::Polygon:
    case Shape::Polyline:
      corners = points;
      break;
    case Shape::Ellipse:
      corners = roundedBox(size, size / 2.0F);
      break;
    case Shape::Capsule:
      corners = roundedBox(size, Vec2(std::min(size.x, size.y) / 2));
      break;
    default:
      corners = {{0, 0}, {size.x, 0}, size, {0, size.y}};
  }
  for (Vec2& corner : corners) corner = transform * corner;
  return corners;
}

Rect Object::bounds() const { return boundsOf(outline()); }

bool Object::contains(Vec2 point) const {
  if (shape == Shape::Polyline) return false;
  const std::vector<Vec2> corners = outline();
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[(i + 1) % corners.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((point.y - a.y) * (b.x - a.x) / (b.y - a.y))) {
      inside = !inside;
    }
  }
  return inside;
}

Affine Object::tileTransform() const { return transform * Affine{.y = size.y} * tile.transform(size); }

const Tile& Tile::frameAt(Seconds time) const {
  if (animation.empty()) return *this;
  // In whole milliseconds, as Tiled stores them, so that a frame starts exactly when it should.
  const auto milliseconds = [](Seconds span) { return std::floor((span * 1000) + 1e-6); };
  double total = 0;
  for (const Frame& frame : animation) total += milliseconds(frame.duration);
  double left = total > 0 && time > 0 ? std::fmod(milliseconds(time), total) : 0;
  if (left == 0) return *animation.front().tile;
  for (const Frame& frame : animation) {
    left -= milliseconds(frame.duration);
    if (left < 0) return *frame.tile;
  }
  return *animation.front().tile;
}

const Tile* Tileset::tile(int id) const {
  const auto place = static_cast<std::size_t>(id);
  if (place < tiles.size() && tiles[place].id == id) return &tiles[place];
  const auto found = std::ranges::lower_bound(tiles, id, {}, &Tile::id);
  return found != tiles.end() && found->id == id ? &*found : nullptr;
}

}  // namespace butai::tiled
