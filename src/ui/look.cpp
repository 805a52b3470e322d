#include "ui/look.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include <glm/geometric.hpp>

#include "butai/scene/scene.hpp"
#include "butai/tilemap/internal/text_options.hpp"

namespace butai::ui {
namespace {

constexpr std::size_t kPointsInCorner = 8;
constexpr std::size_t kMostPoints = 4 * kPointsInCorner;

/// The edge fades out over one pixel, between an inner and an outer ring of vertices. Unlike a Shape, it keeps nothing.
void fillSmoothly(Canvas& canvas, std::span<const Vec2> points, Color color) {
  std::array<gfx::Vertex, 2 * kMostPoints> vertices;
  std::array<std::uint32_t, 9 * kMostPoints> indices{};
  const auto count = static_cast<std::uint32_t>(std::min(points.size(), kMostPoints));
  const float halfPixel = 0.5F / canvas.pixelsPerUnit();
  const auto normalAfter = [&](std::uint32_t from) {
    const Vec2 along = points[(from + 1) % count] - points[from];
    return glm::length(along) > 1e-3F ? glm::normalize(Vec2(along.y, -along.x)) : Vec2(0);
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec2 sum = normalAfter((i + count - 1) % count) + normalAfter(i);
    const Vec2 outward = sum == Vec2(0) ? sum : glm::normalize(sum) * halfPixel;
    vertices[i] = {.position = points[i] - outward};
    vertices[count + i] = {.position = points[i] + outward, .color = {255, 255, 255, 0}};
    const std::uint32_t next = (i + 1) % count;
    std::ranges::copy(std::array{0U, i, next, i, count + i, count + next, count + next, next, i}, &indices[9 * i]);
  }
  canvas.drawTriangles({.tint = color}, std::span(vertices).first(2 * count), std::span(indices).first(9 * count));
}

Insets borderOrThirds(const Picture& picture) {
  return picture.border().value_or(TextureRegion::of({}, picture.source()).borderOrThirds());
}

}  // namespace

Picture pictureOfPart(const Widget& widget, const std::string& part) {
  const std::string_view region = widget.properties()[part + "Region"].text();
  std::string_view file = widget.properties()[part + "Image"].text();
  const std::string_view usual = widget.properties()["image"].text();
  if (file.empty() && !region.empty() && SpriteSheet::isSheetPath(usual)) file = usual;
  return Picture::named(widget.scene().assets(), file, region);
}

std::optional<Insets> borderOf(const Widget& widget, const Picture& picture) {
  const float width = widget.properties()["border"].number();
  return width > 0 ? Insets{width, width, width, width} : picture.border();
}

Insets frameBorder(const Widget& frame) {
  return borderOf(frame, frame.picture()).value_or(borderOrThirds(frame.picture()));
}

TextOptions labelOptions(const tiled::WidgetData& data, Vec2 box, bool centered) {
  constexpr float kShareOfLine = 0.6F;
  const tiled::Properties& properties = data.properties;
  const bool vertical = properties["vertical"].flag();
  const float line = vertical ? data.box.width : data.box.height;
  const tiled::Text plain{.size = line > 0 ? std::clamp(std::round(line * kShareOfLine), 8.0F, 32.0F) : 16,
                          .color = {},
                          .alignX = centered ? tiled::Align::Center : tiled::Align::Start,
                          .alignY = tiled::Align::Center};
  TextOptions options = tilemap::textOptionsOf(data.text.value_or(plain), box);
  if (!properties["font"].text().empty()) options.font = properties["font"].text();
  if (properties["fontSize"].number() > 0) options.size = properties["fontSize"].number();
  options.color = properties["textColor"].color(options.color);
  options.outline = {properties["outlineColor"].color(options.outline.color), properties["outlineWidth"].number()};
  options.markup = properties["markup"].flag();
  options.vertical = vertical;
  options.shrink = properties["shrink"].flag();
  return options;
}

bool labelLooksDifferent(const tiled::WidgetData& a, const tiled::WidgetData& b) {
  constexpr std::array kNames = {"font",   "fontSize", "textColor", "outlineColor", "outlineWidth",
                                 "markup", "vertical", "shrink",    "wrap"};
  const auto differs = [&](const char* name) { return a.properties[name] != b.properties[name]; };
  return a.text != b.text || a.box.height != b.box.height || std::ranges::any_of(kNames, differs) ||
         (a.properties["vertical"].flag() && a.box.width != b.box.width);
}

void showCaption(butai::Text& label, const tiled::WidgetData& data) {
  const std::string_view key = data.properties["textKey"].text();
  if (key.empty()) return label.setText(data.caption());
  label.setPhrase({.key = std::string(key), .fallback = std::string(data.caption())});
}

void drawEdge(Canvas& canvas, Rect box, float width, Color color) {
  if (width < 0) {
    box = inset(box, width);
    width = -width;
  }
  const float side = box.height - (2 * width);
  for (const Rect& strip :
       {Rect{box.x, box.y, box.width, width}, Rect{box.x, box.high().y - width, box.width, width},
        Rect{box.x, box.y + width, width, side}, Rect{box.high().x - width, box.y + width, width, side}}) {
    if (!strip.empty()) canvas.drawRect({.tint = color}, strip);
  }
}

void drawFocus(Canvas& canvas, const Rect& box) { drawEdge(canvas, box, -kFocusWidth, kFocusColor); }

void drawPanel(Canvas& canvas, const Widget& widget, const Picture& picture, Color plain, PictureStyle style) {
  style.tint = style.tint * widget.properties()["color"].color(picture ? Color{} : plain);
  picture.draw(canvas, widget.localBounds(), style);
  if (!picture && !widget.localBounds().empty()) {
    canvas.drawRect({.blend = style.blend, .tint = style.tint}, widget.localBounds());
    drawEdge(canvas, widget.localBounds(), 1, kEdgeColor.withAlpha(kEdgeColor.a * style.tint.a));
  }
}

void drawSkin(Canvas& canvas, const Widget& widget, const Picture& picture, const Rect& box, Color tint) {
  picture.draw(canvas, box, {.tint = tint, .border = borderOf(widget, picture).value_or(Insets{})});
}

void drawSliced(Canvas& canvas, const Picture& picture, const Rect& box, Color tint) {
  picture.draw(canvas, box, {.tint = tint, .border = borderOrThirds(picture)});
}

void drawRounded(Canvas& canvas, const Rect& box, float radius, Color color) {
  if (box.empty()) return;
  radius = std::min({radius, box.width / 2, box.height / 2});
  const Vec2 low = box.low() + radius;
  const Vec2 high = box.high() - radius;
  const std::array centers = {high, Vec2(low.x, high.y), low, Vec2(high.x, low.y)};
  std::array<Vec2, kMostPoints> points{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t corner = i / kPointsInCorner;
    const float quarters = static_cast<float>(i - corner) / (kPointsInCorner - 1);
    const float angle = quarters * std::numbers::pi_v<float> / 2;
    const Vec2 point = centers[corner] + radius * Vec2(std::cos(angle), std::sin(angle));
    // Where two corners meet they share a point, which twice over would fold the edge.
    const auto isAt = [&](std::size_t other) { return glm::distance(points[other], point) < 0.01F; };
    if (count == 0 || !(isAt(count - 1) || isAt(0))) points[count++] = point;
  }
  fillSmoothly(canvas, std::span(points).first(count), color);
}

void drawConvex(Canvas& canvas, std::initializer_list<Vec2> points, Color color) {
  fillSmoothly(canvas, {points.begin(), points.size()}, color);
}

void drawRadioMark(Canvas& canvas, const Rect& box, bool on, Color accent) {
  drawRounded(canvas, box, box.width, on ? accent : kRimColor);
  drawRounded(canvas, inset(box, std::max(1.0F, box.width / 12)), box.width, kPanelColor.withAlpha(1));
  if (on) drawRounded(canvas, inset(box, box.width / 4), box.width, accent);
}

}  // namespace butai::ui
