#include "butai/scene/shape.hpp"

#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

#include "butai/core/internal/polygon.hpp"
#include "butai/scene/canvas.hpp"

namespace butai {
namespace {

constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;
/// How many half widths a sharp corner may stick out.
constexpr float kMiterLimit = 3;

/// Adds a quarter of an ellipse, in steps that stray from it by about a twentieth of a unit.
void addArc(std::vector<Vec2>& points, Vec2 center, Vec2 radii, int quarter, bool withEnd) {
  const float wanted = 2.5F * std::sqrt(std::max(std::abs(radii.x), std::abs(radii.y)));
  const int steps = wanted > 6 ? static_cast<int>(std::min(wanted, 64.0F)) : 6;
  for (int i = 0; i < steps + (withEnd ? 1 : 0); ++i) {
    const float angle =
        kQuarterTurn * (static_cast<float>(quarter) + (static_cast<float>(i) / static_cast<float>(steps)));
    points.push_back(center + radii * Vec2(std::cos(angle), std::sin(angle)));
  }
}

/// The step from a point that moves both of its edges outward by one unit.
Vec2 miterAt(const Figure& figure, std::size_t index) {
  const std::size_t count = figure.points.size();
  const auto normal = [&](std::size_t from) {
    const Vec2 along = glm::normalize(figure.points[(from + 1) % count] - figure.points[from]);
    return Vec2(along.y, -along.x);
  };
  const Vec2 before = normal(index > 0 ? index - 1 : figure.closed ? count - 1 : 0);
  const Vec2 after = figure.closed || index + 1 < count ? normal(index) : before;
  const Vec2 middle = (before + after) / 2.0F;
  const float length = glm::length(middle);
  return length > 1e-4F ? middle / length * std::min(1 / length, kMiterLimit) : before;
}

float distanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
  const float share = std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0F, 1.0F);
  return glm::distance(point, a + (b - a) * share);
}

}  // namespace

Figure Figure::rectangle(const Rect& area, float cornerRadius) {
  const float radius = std::min({cornerRadius, area.width / 2, area.height / 2});
  if (!(radius > 0)) return polygon({area.low(), {area.high().x, area.y}, area.high(), {area.x, area.high().y}});
  const Vec2 low = area.low() + radius;
  const Vec2 high = area.high() - radius;
  Figure figure;
  int quarter = 0;
  for (const Vec2 center : {high, Vec2(low.x, high.y), low, Vec2(high.x, low.y)}) {
    addArc(figure.points, center, Vec2(radius), quarter++, true);
  }
  return figure;
}

Figure Figure::circle(float radius, Vec2 center) { return ellipse(Rect::between(center - radius, center + radius)); }

Figure Figure::ellipse(const Rect& area) {
  Figure figure;
  for (int quarter = 0; quarter < 4; ++quarter)
    addArc(figure.points, area.center(), area.size() / 2.0F, quarter, false);
  return figure;
}

Shape::Shape(Scene& scene, Figure figure, const Options& options) : Node(scene), options_(options) {
  setFigure(std::move(figure));
}

void Shape::setFigure(Figure figure) {
  // An edge of no length has no direction.
  std::vector<Vec2>& points = figure.points;
  const auto coincide = [](Vec2 a, Vec2 b) { return !(glm::distance(a, b) > 1e-4F); };
  points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
  if (figure.closed && points.size() > 1 && coincide(points.front(), points.back())) points.pop_back();
  figure_ = std::move(figure);
  inside_ = figure_.closed ? triangulated(figure_.points) : std::vector<std::uint32_t>();
  builtPixel_ = 0;
}

void Shape::setOptions(const Options& options) {
  options_ = options;
  builtPixel_ = 0;
}

float Shape::strokeWidth() const {
  return options_.strokeWidth > 0 ? options_.strokeWidth : figure_.closed ? 0.0F : 1.0F;
}

Rect Shape::localBounds() const {
  Box box;
  for (const Vec2 point : figure_.points) box.add(Vec3(point, 0));
  const float reach = strokeWidth() / 2;
  return box.empty() ? Rect{} : Rect::between(Vec2(box.low) - reach, Vec2(box.high) + reach);
}

bool Shape::contains(Vec2 point) const {
  const std::vector<Vec2>& points = figure_.points;
  if (points.size() < 2) return false;
  bool inside = false;
  for (std::size_t i = figure_.closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 a = points[(i + points.size() - 1) % points.size()];
    const Vec2 b = points[i];
    if (distanceToSegment(point, a, b) < strokeWidth() / 2) return true;
    if ((a.y > point.y) != (b.y > point.y) && (turnOf(a, b, point) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside && figure_.closed;
}

void Shape::build(float pixel) {
  builtPixel_ = pixel;
  vertices_.clear();
  indices_.clear();
  const auto count = static_cast<std::uint32_t>(figure_.points.size());
  if (count < 2) return;
  const float outward = windingOf(figure_.points);
  // Each edge fades out over one pixel, between two rings of vertices.
  const auto addRing = [&](float offset, Color color, bool joined) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      vertices_.push_back({figure_.points[i] + miterAt(figure_, i) * (offset * outward), {0, 0}, color.bytes()});
      if (!joined || (!figure_.closed && i + 1 == count)) continue;
      const std::uint32_t here = first + i;
      const std::uint32_t next = first + ((i + 1) % count);
      indices_.insert(indices_.end(), {here - count, next - count, next, next, here, here - count});
    }
  };
  if (!inside_.empty() && options_.fill.a > 0) {
    indices_ = inside_;
    addRing(-pixel / 2, options_.fill, false);
    addRing(pixel / 2, options_.fill.withAlpha(0), true);
  }
  if (const float width = strokeWidth(); width > 0) {
    const float core = std::max(width - pixel, 0.0F) / 2;
    const Color color = options_.stroke.withAlpha(options_.stroke.a * std::min(width / pixel, 1.0F));
    addRing(-core - pixel, color.withAlpha(0), false);
    addRing(-core, color, true);
    addRing(core, color, true);
    addRing(core + pixel, color.withAlpha(0), true);
  }
}

void Shape::draw(Canvas& canvas) {
  const float pixel = 1 / canvas.pixelsPerUnit();
  if (std::abs(pixel - builtPixel_) > pixel / 8) build(pixel);
  canvas.drawTriangles({.blend = options_.blend}, vertices_, indices_);
}

}  // namespace butai
