#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>

#include "butai/scene/canvas.hpp"
#include "butai/scene/sheet.hpp"

namespace butai {
namespace {

constexpr std::size_t kMostCuts = 12;

/// The start and the end of something along one axis.
struct Extent {
  float from, to;
};

/// Along one axis, the lines of a picture's mesh: four for each slice. The outer half texel of a slice reads one
/// unchanging texel, which clamps the filter to the slice.
struct Cuts {
  struct Cut {
    float position, texel;
  };
  std::array<Cut, kMostCuts> at{};
  std::size_t count = 0;

  /// None where nothing is drawn.
  [[nodiscard]] std::optional<float> texelAt(float position) const {
    for (std::size_t i = 1; i < count; ++i) {
      const float share = (position - at[i - 1].position) / (at[i].position - at[i - 1].position);
      if (share >= 0 && share <= 1) return std::lerp(at[i - 1].texel, at[i].texel, share);
    }
    return std::nullopt;
  }

  /// Adds the part of a slice whose positions are in `kept` and whose texels are in `stored`.
  void addSlice(Cut from, Cut to, Extent kept, Extent stored) {
    if (!(to.position > from.position) || to.texel < stored.from || from.texel > stored.to) return;
    const float texelsPerUnit = std::max(to.texel - from.texel, 0.0F) / (to.position - from.position);
    if (from.texel < stored.from) from = {from.position + ((stored.from - from.texel) / texelsPerUnit), stored.from};
    if (to.texel > stored.to) to = {to.position - ((to.texel - stored.to) / texelsPerUnit), stored.to};
    const float low = std::max(from.position, kept.from);
    const float high = std::min(to.position, kept.to);
    if (!(high > low)) return;
    const float inset = std::clamp((to.texel - from.texel) / 2, 0.0F, 0.5F);
    const float margin = texelsPerUnit > 0 ? inset / texelsPerUnit : 0;
    for (const float wanted : {low, from.position + margin, to.position - margin, high}) {
      const float position = std::clamp(wanted, low, high);
      const float texel = from.texel + ((position - from.position) * texelsPerUnit);
      at[count++] = {position, std::min(std::max(texel, from.texel + inset), to.texel - inset)};
    }
  }
};

/// Borders that do not fit shrink in proportion.
Vec2 fittedBorders(Vec2 borders, float length) {
  return borders.x + borders.y > length ? borders * (length / (borders.x + borders.y)) : borders;
}

/// Positions are from the start of the area, whose length is negative if it is flipped.
Cuts cutsAlong(float signedLength, float texels, Extent stored, Vec2 borders, Extent part) {
  const float length = std::abs(signedLength);
  const Vec2 inSource = fittedBorders(glm::max(borders, 0.0F), texels);
  const Vec2 inArea = fittedBorders(inSource, length);
  if (signedLength < 0) part = {1 - part.to, 1 - part.from};
  const std::array<Cuts::Cut, 4> edges = {
      {{0, 0}, {inArea.x, inSource.x}, {length - inArea.y, texels - inSource.y}, {length, texels}}};
  Cuts cuts;
  for (std::size_t slice = 0; slice < 3; ++slice) {
    cuts.addSlice(edges[slice], edges[slice + 1], {part.from * length, part.to * length}, stored);
  }
  for (std::size_t i = 0; signedLength < 0 && i < cuts.count; ++i) cuts.at[i].position *= -1;
  return cuts;
}

void drawSliced(Canvas& canvas, const TextureRegion& region, const Rect& area, const PictureStyle& style) {
  const auto [left, top, right, bottom] = style.border;
  const Rect& stored = region.stored;
  const Rect& part = style.part;
  const Cuts columns =
      cutsAlong(area.width, region.size.x, {stored.x, stored.high().x}, {left, right}, {part.x, part.high().x});
  const Cuts rows =
      cutsAlong(area.height, region.size.y, {stored.y, stored.high().y}, {top, bottom}, {part.y, part.high().y});

  std::array<gfx::Vertex, kMostCuts * kMostCuts> vertices;
  std::array<std::uint32_t, 6 * kMostCuts * kMostCuts> indices;
  std::uint32_t vertexCount = 0;
  std::size_t indexCount = 0;
  const auto across = static_cast<std::uint32_t>(columns.count);
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t column = 0; column < columns.count; ++column) {
      const std::uint32_t own = vertexCount++;
      vertices[own] = {area.low() + Vec2(columns.at[column].position, rows.at[row].position),
                       region.toUv * Vec2(columns.at[column].texel, rows.at[row].texel)};
      if (row % 4 == 0 || column % 4 == 0) continue;
      for (const std::uint32_t back : {across + 1, across, 0U, 0U, 1U, across + 1}) indices[indexCount++] = own - back;
    }
  }
  canvas.drawTriangles({.texture = &region.texture, .blend = style.blend, .tint = style.tint},
                       std::span(vertices).first(vertexCount), std::span(indices).first(indexCount));
}

void drawPolygon(Canvas& canvas, const gfx::Paint& paint, std::span<const gfx::Vertex> corners) {
  std::array<std::uint32_t, 96> inOrder;
  std::iota(inOrder.begin(), inOrder.end(), 0U);
  for (std::size_t first = 0; first < corners.size(); first += inOrder.size()) {
    const std::size_t count = std::min(corners.size() - first, inOrder.size());
    canvas.drawTriangles(paint, corners.subspan(first, count), std::span(inOrder).first(count));
  }
}

}  // namespace

TextureRegion TextureRegion::of(const Texture& texture, const Rect& source) {
  const Vec2 whole = texture ? Vec2(texture.size()) : Vec2(1);
  const Vec2 size = glm::abs(source.size());
  const Vec2 step = glm::sign(source.size()) / whole;
  return {.texture = texture,
          .size = size,
          .stored = Rect::between({0, 0}, size),
          .toUv = {step.x, 0, 0, step.y, source.x / whole.x, source.y / whole.y},
          .touchesOthers = true};
}

Insets TextureRegion::borderOrThirds() const {
  const Vec2 third = glm::floor(size / 3.0F);
  return border.value_or(Insets{third.x, third.y, third.x, third.y});
}

float TextureRegion::alphaAt(Vec2 point, const Rect& area, const Insets& borders) const {
  const auto x = cutsAlong(area.width, size.x, {stored.x, stored.high().x}, {borders.left, borders.right}, {0, 1})
                     .texelAt(point.x - area.x);
  const auto y = cutsAlong(area.height, size.y, {stored.y, stored.high().y}, {borders.top, borders.bottom}, {0, 1})
                     .texelAt(point.y - area.y);
  return x && y ? texture.alphaAt((toUv * Vec2(*x, *y)) * Vec2(texture.size())) : 0;
}

void TextureRegion::draw(Canvas& canvas, const Rect& area, const PictureStyle& style) const {
  // No texture at all is plain white, at any size.
  if (stored.empty() && (texture || size != Vec2(0))) return;
  const auto [left, top, right, bottom] = style.border;
  const bool whole = left == 0 && top == 0 && right == 0 && bottom == 0 && style.part == Rect{0, 0, 1, 1};
  if (!whole || stored.empty() || (touchesOthers && !polygon)) return drawSliced(canvas, *this, area, style);

  const gfx::Paint paint{.texture = &texture, .blend = style.blend, .tint = style.tint};
  const Vec2 scale = area.size() / size;
  if (polygon) {
    Canvas placed = canvas;
    placed.transform = canvas.transform * Affine3{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, 1}, {area.low(), 0}};
    return drawPolygon(placed, paint, *polygon);
  }
  gfx::Quad quad{{area.low() + (stored.low() * scale), 0},
                 {stored.width * scale.x, 0, 0},
                 {0, stored.height * scale.y, 0},
                 Rect::between(toUv * stored.low(), toUv * stored.high())};
  if (toUv.a == 0) std::swap(quad.across, quad.down);  // It lies on its side.
  canvas.drawQuads(paint, {&quad, 1});
}

}  // namespace butai
