#include "butai/ui/picture.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "butai/scene/canvas.hpp"

namespace butai::ui {
namespace {

constexpr std::size_t kMostCuts = 12;

/// Along one axis, the lines of a picture's mesh: four for each slice. The outer half texel of a slice reads one
/// unchanging texel, which clamps the filter to the slice.
struct Cuts {
  struct Cut {
    float position, texel;
  };
  std::array<Cut, kMostCuts> at{};
  std::size_t count = 0;

  [[nodiscard]] float texelAt(float position) const {
    for (std::size_t i = 1; i < count; ++i) {
      const float share = (position - at[i - 1].position) / (at[i].position - at[i - 1].position);
      if (share >= 0 && share <= 1) return std::lerp(at[i - 1].texel, at[i].texel, share);
    }
    return at[0].texel;
  }

  /// Adds the part of a slice that lies from `keepFrom` to `keepTo`.
  void addSlice(Cut from, Cut to, float keepFrom, float keepTo) {
    const float low = std::max(from.position, keepFrom);
    const float high = std::min(to.position, keepTo);
    if (!(high > low) || to.texel < from.texel) return;
    const float texelsPerUnit = (to.texel - from.texel) / (to.position - from.position);
    const float inset = std::min(0.5F, (to.texel - from.texel) / 2);
    const float margin = texelsPerUnit > 0 ? inset / texelsPerUnit : 0;
    for (const float wanted : {low, from.position + margin, to.position - margin, high}) {
      const float position = std::clamp(wanted, low, high);
      const float texel = from.texel + ((position - from.position) * texelsPerUnit);
      at[count++] = {position, std::min(std::max(texel, from.texel + inset), to.texel - inset)};
    }
  }
};

/// Borders that do not fit shrink in proportion.
Vec2 fitted(Vec2 borders, float length) {
  return borders.x + borders.y > length ? borders * (length / (borders.x + borders.y)) : borders;
}

/// Each pair is a start and a length. Positions are from the start of the area.
Cuts cutsAlong(float length, Vec2 source, Vec2 borders, Vec2 part, bool flipped) {
  const Vec2 inSource = fitted(borders, source.y);
  const Vec2 inArea = fitted(inSource, length);
  const float keepFrom = (flipped ? 1 - part.x - part.y : part.x) * length;
  const float keepTo = part.y >= 1 ? length : keepFrom + (part.y * length);
  const float sourceEnd = source.x + source.y;
  const std::array<Cuts::Cut, 4> edges = {{{0, source.x},
                                           {inArea.x, source.x + inSource.x},
                                           {length - inArea.y, sourceEnd - inSource.y},
                                           {length, sourceEnd}}};
  Cuts cuts;
  for (std::size_t slice = 0; slice < 3; ++slice) cuts.addSlice(edges[slice], edges[slice + 1], keepFrom, keepTo);
  for (std::size_t i = 0; flipped && i < cuts.count; ++i) cuts.at[i].position = length - cuts.at[i].position;
  return cuts;
}

Asset<Texture> textureOf(Assets& assets, const tiled::Picture& picture) {
  if (picture.path.empty()) return {};
  if (!picture.colorKey) return assets.get<Texture>(picture.path);
  const Rgba8 key = *picture.colorKey;
  const std::string name = fmt::format("{}#{:02x}{:02x}{:02x}", picture.path, key.r, key.g, key.b);
  // Defining a name again would load it again.
  if (assets.resolve(name) != assets.resolve(picture.path))
    assets.define<Texture>(name, picture.path, {.colorKey = key});
  return assets.get<Texture>(name);
}

}  // namespace

Picture::Picture(Assets& assets, const tiled::Picture& picture)
    : texture_(textureOf(assets, picture)), source_(picture.source), flipX_(picture.flipX), flipY_(picture.flipY) {}

Picture::Picture(Asset<Texture> texture, const Rect& source) : texture_(std::move(texture)), source_(source) {}

Rect Picture::source() const { return source_.empty() && texture_ ? Rect::between({0, 0}, texture_->size()) : source_; }

float Picture::alphaAt(Vec2 point, const Rect& area, const Insets& border) const {
  const Rect from = source();
  if (!texture_ || !area.contains(point) || from.empty()) return 0;
  const Cuts columns = cutsAlong(area.width, {from.x, from.width}, {border.left, border.right}, {0, 1}, flipX_);
  const Cuts rows = cutsAlong(area.height, {from.y, from.height}, {border.top, border.bottom}, {0, 1}, flipY_);
  return texture_->alphaAt({columns.texelAt(point.x - area.x), rows.texelAt(point.y - area.y)});
}

void Picture::draw(Canvas& canvas, const Rect& area, const PictureStyle& style) const {
  const Rect from = source();
  if (!texture_ || area.empty() || from.empty()) return;
  const auto [left, top, right, bottom] = style.border;
  const Rect& part = style.part;
  const Cuts columns = cutsAlong(area.width, {from.x, from.width}, {left, right}, {part.x, part.width}, flipX_);
  const Cuts rows = cutsAlong(area.height, {from.y, from.height}, {top, bottom}, {part.y, part.height}, flipY_);

  std::array<gfx::Vertex, kMostCuts * kMostCuts> vertices;
  std::array<std::uint32_t, 6 * kMostCuts * kMostCuts> indices{};
  std::uint32_t vertexCount = 0;
  std::size_t indexCount = 0;
  const auto across = static_cast<std::uint32_t>(columns.count);
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t column = 0; column < columns.count; ++column) {
      const std::uint32_t own = vertexCount++;
      vertices[own] = {area.low() + Vec2(columns.at[column].position, rows.at[row].position),
                       Vec2(columns.at[column].texel, rows.at[row].texel) / Vec2(texture_->size())};
      if (row % 4 == 0 || column % 4 == 0) continue;
      for (const std::uint32_t back : {across + 1, across, 0U, 0U, 1U, across + 1}) indices[indexCount++] = own - back;
    }
  }
  canvas.drawTriangles({.texture = texture_.get(), .blend = style.blend, .tint = style.tint},
                       std::span(vertices).first(vertexCount), std::span(indices).first(indexCount));
}

}  // namespace butai::ui
