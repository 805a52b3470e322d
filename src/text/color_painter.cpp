#include "text/color_painter.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include <hb-ot.h>
#include <hb.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

static_assert(HB_VERSION_ATLEAST(7, 0, 0), "Butai needs HarfBuzz 7 or later");

namespace butai::text {
namespace {

/// For parts that ask for the text's colour: one picture serves every text.
constexpr hb_color_t kForeground = 0xFFFFFFFF;

Vec4 premultipliedOf(hb_color_t color) {
  const Vec4 bytes(hb_color_get_red(color), hb_color_get_green(color), hb_color_get_blue(color), 255);
  return bytes / 255.0F * (static_cast<float>(hb_color_get_alpha(color)) / 255);
}

/// The colours are the same all along each line that is parallel to the one from `start` to `aside`.
float linearPosition(Vec2 point, Vec2 start, Vec2 end, Vec2 aside) {
  const Vec2 normal(start.y - aside.y, aside.x - start.x);
  return glm::dot(point - start, normal) / glm::dot(end - start, normal);
}

/// The furthest of the circles between two, which are given with their radii as z, that passes through a point.
float radialPosition(Vec2 point, Vec3 start, Vec3 end) {
  const Vec3 step = end - start;
  const Vec2 from = point - Vec2(start);
  const float a = glm::dot(Vec2(step), Vec2(step)) - (step.z * step.z);
  const float b = glm::dot(from, Vec2(step)) + (start.z * step.z);
  const float c = glm::dot(from, from) - (start.z * start.z);
  const float root = std::sqrt((b * b) - (a * c));
  const float one = a != 0 ? (b + root) / a : c / (2 * b), other = a != 0 ? (b - root) / a : one;
  for (const float t : {std::max(one, other), std::min(one, other)}) {
    if (start.z + (t * step.z) >= 0) return t;
  }
  return NAN;
}

/// Blend modes that fonts hardly use are drawn as source-over.
Vec4 composited(Vec4 source, Vec4 below, int mode) {
  const auto mix = [&](float ofSource, float ofBelow) { return (source * ofSource) + (below * ofBelow); };
  switch (mode) {
    case HB_PAINT_COMPOSITE_MODE_CLEAR:
      return mix(0, 0);
    case HB_PAINT_COMPOSITE_MODE_SRC:
      return source;
    case HB_PAINT_COMPOSITE_MODE_DEST:
      return below;
    case HB_PAINT_COMPOSITE_MODE_DEST_OVER:
      return mix(1 - below.w, 1);
    case HB_PAINT_COMPOSITE_MODE_SRC_IN:
      return mix(below.w, 0);
    case HB_PAINT_COMPOSITE_MODE_DEST_IN:
      return mix(0, source.w);
    case HB_PAINT_COMPOSITE_MODE_SRC_OUT:
      return mix(1 - below.w, 0);
    case HB_PAINT_COMPOSITE_MODE_DEST_OUT:
      return mix(0, 1 - source.w);
    case HB_PAINT_COMPOSITE_MODE_SRC_ATOP:
      return mix(below.w, 1 - source.w);
    case HB_PAINT_COMPOSITE_MODE_DEST_ATOP:
      return mix(1 - below.w, source.w);
    case HB_PAINT_COMPOSITE_MODE_XOR:
      return mix(1 - below.w, 1 - source.w);
    case HB_PAINT_COMPOSITE_MODE_PLUS:
      return glm::min(mix(1, 1), 1.0F);
    case HB_PAINT_COMPOSITE_MODE_MULTIPLY:
      return mix(1 - below.w, 1 - source.w) + (source * below);
    case HB_PAINT_COMPOSITE_MODE_SCREEN:
      return mix(1, 1) - (source * below);
    case HB_PAINT_COMPOSITE_MODE_SOFT_LIGHT:  // Noto's flags are shaded with it. This is the smooth approximation.
      return mix(1 - below.w, 1 - source.w) + (2.0F * source * below) +
             (below * below * (source.w - (2.0F * source)) / std::max(below.w, 1e-6F));
    default:
      return mix(1, 1 - source.w);
  }
}

ColorPainter& painterOf(void* data) { return *static_cast<ColorPainter*>(data); }

void popUnlessLast(auto& stack) {
  if (stack.size() > 1) stack.pop_back();
}

}  // namespace

ColorPainter::ColorPainter(const Face& face, IVec2 size, const Affine& toPixels)
    : face_(&face),
      size_(size),
      transforms_(1, toPixels),
      clips_(1, Cover(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), 255)),
      groups_(1, std::vector<Vec4>(clips_[0].size(), Vec4(0))) {}

void ColorPainter::paintLayer(std::uint32_t shape, unsigned colorIndex) {
  hb_color_t color = kForeground;
  unsigned count = 1;
  hb_ot_color_palette_get_colors(hb_font_get_face(face_->shaper()), 0, colorIndex, &count, &color);
  clipToGlyph(shape);
  fill([own = premultipliedOf(color)](std::size_t /*pixel*/) { return own; });
  clips_.pop_back();
}

void ColorPainter::paintGraph(std::uint32_t glyph) {
  const std::unique_ptr<hb_paint_funcs_t, void (*)(hb_paint_funcs_t*)> functions(callbacks(), hb_paint_funcs_destroy);
  hb_font_paint_glyph(face_->shaper(), glyph, functions.get(), this, 0, kForeground);
}

hb_paint_funcs_t* ColorPainter::callbacks() {
  using Funcs = hb_paint_funcs_t;
  Funcs* all = hb_paint_funcs_create();
  const auto set = [all](auto setter, auto callback) { setter(all, callback, nullptr, nullptr); };
  set(hb_paint_funcs_set_push_transform_func,
      [](Funcs*, void* self, float xx, float yx, float xy, float yy, float x, float y, void*) {
        std::vector<Affine>& stack = painterOf(self).transforms_;
        stack.push_back(stack.back() * Affine{xx, xy, yx, yy, x, y});
      });
  set(hb_paint_funcs_set_pop_transform_func,
      [](Funcs*, void* self, void*) { popUnlessLast(painterOf(self).transforms_); });
  set(hb_paint_funcs_set_push_clip_glyph_func,
      [](Funcs*, void* self, hb_codepoint_t glyph, hb_font_t*, void*) { painterOf(self).clipToGlyph(glyph); });
  set(hb_paint_funcs_set_push_clip_rectangle_func,
      [](Funcs*, void* self, float left, float bottom, float right, float top, void*) {
        painterOf(self).clipToRectangle(Rect::between({left, bottom}, {right, top}));
      });
  set(hb_paint_funcs_set_pop_clip_func, [](Funcs*, void* self, void*) { popUnlessLast(painterOf(self).clips_); });
  set(hb_paint_funcs_set_color_func, [](Funcs*, void* self, hb_bool_t, hb_color_t color, void*) {
    painterOf(self).fill([own = premultipliedOf(color)](std::size_t /*pixel*/) { return own; });
  });
  set(hb_paint_funcs_set_linear_gradient_func,
      [](Funcs*, void* self, hb_color_line_t* line, float x0, float y0, float x1, float y1, float x2, float y2, void*) {
        painterOf(self).fillGradient(line, [=](Vec2 p) { return linearPosition(p, {x0, y0}, {x1, y1}, {x2, y2}); });
      });
  set(hb_paint_funcs_set_radial_gradient_func,
      [](Funcs*, void* self, hb_color_line_t* line, float x0, float y0, float r0, float x1, float y1, float r1, void*) {
        painterOf(self).fillGradient(line, [=](Vec2 p) { return radialPosition(p, {x0, y0, r0}, {x1, y1, r1}); });
      });
  set(hb_paint_funcs_set_sweep_gradient_func,
      [](Funcs*, void* self, hb_color_line_t* line, float x, float y, float start, float end, void*) {
        painterOf(self).fillGradient(line, [=](Vec2 p) {
          return (std::atan2(y - p.y, x - p.x) + std::numbers::pi_v<float> - start) / (end - start);
        });
      });
  set(hb_paint_funcs_set_push_group_func, [](Funcs*, void* self, void*) {
    painterOf(self).groups_.emplace_back(painterOf(self).clips_[0].size(), Vec4(0));
  });
  set(hb_paint_funcs_set_pop_group_func,
      [](Funcs*, void* self, hb_paint_composite_mode_t mode, void*) { painterOf(self).popGroup(mode); });
  return all;
}

Vec2 ColorPainter::pointOf(const Affine& fromPixels, std::size_t pixel) const {
  const int row = static_cast<int>(pixel) / size_.x, column = static_cast<int>(pixel) % size_.x;
  return fromPixels * (Vec2(column, size_.y - 1 - row) + 0.5F);
}

void ColorPainter::clipToGlyph(std::uint32_t glyph) {
  Cover cover;
  face_->fill(glyph, transforms_.back(), size_, cover);
  pushClip(std::move(cover));
}

// Such a rectangle only bounds a glyph, so it is taken a little wide rather than smoothed.
void ColorPainter::clipToRectangle(const Rect& area) {
  const Rect box = transforms_.back() * area;
  const Rect wide = Rect::between(box.low() - 0.5F, box.high() + 0.5F);
  Cover cover(clips_[0].size());
  for (std::size_t i = 0; i < cover.size(); ++i) cover[i] = wide.contains(pointOf({}, i)) ? 255 : 0;
  pushClip(std::move(cover));
}

void ColorPainter::pushClip(Cover cover) {
  for (std::size_t i = 0; i < cover.size(); ++i) cover[i] = std::min(cover[i], clips_.back()[i]);
  clips_.push_back(std::move(cover));
}

void ColorPainter::fill(const std::function<Vec4(std::size_t)>& colorAt) {
  const Cover& cover = clips_.back();
  for (std::size_t i = 0; i < cover.size(); ++i) {
    if (cover[i] == 0) continue;
    Vec4& pixel = groups_.back()[i];
    pixel = composited(colorAt(i) * (static_cast<float>(cover[i]) / 255), pixel, HB_PAINT_COMPOSITE_MODE_SRC_OVER);
  }
}

void ColorPainter::fillGradient(hb_color_line_t* line, const std::function<float(Vec2)>& positionAt) {
  unsigned count = hb_color_line_get_color_stops(line, 0, nullptr, nullptr);
  if (count == 0) return;
  std::vector<hb_color_stop_t> stops(count);
  hb_color_line_get_color_stops(line, 0, &count, stops.data());
  for (auto next = stops.begin(); next != stops.end(); ++next) {
    std::rotate(std::ranges::upper_bound(stops.begin(), next, next->offset, {}, &hb_color_stop_t::offset), next,
                next + 1);
  }
  const hb_paint_extend_t extend = hb_color_line_get_extend(line);
  const float first = stops.front().offset, period = stops.back().offset - first;
  const Affine fromPixels = transforms_.back().inverse();
  fill([&](std::size_t pixel) {
    float at = positionAt(pointOf(fromPixels, pixel));
    if (!std::isfinite(at)) return Vec4(0);
    if (extend != HB_PAINT_EXTEND_PAD && period > 0) {
      const float turns = (at - first) / period;
      at = first + (period * (extend == HB_PAINT_EXTEND_REPEAT ? turns - std::floor(turns)
                                                               : std::abs(turns - (2 * std::round(turns / 2)))));
    }
    const auto next = std::ranges::upper_bound(stops, at, {}, &hb_color_stop_t::offset);
    if (next == stops.begin()) return premultipliedOf(next->color);
    if (next == stops.end()) return premultipliedOf(stops.back().color);
    return glm::mix(premultipliedOf(next[-1].color), premultipliedOf(next->color),
                    (at - next[-1].offset) / (next->offset - next[-1].offset));
  });
}

void ColorPainter::popGroup(int mode) {
  if (groups_.size() < 2) return;
  std::vector<Vec4>& below = groups_[groups_.size() - 2];
  for (std::size_t i = 0; i < below.size(); ++i) below[i] = composited(groups_.back()[i], below[i], mode);
  groups_.pop_back();
}

void ColorPainter::copyTo(Image& image) const {
  for (int y = 1; y + 1 < size_.y; ++y) {
    for (int x = 1; x + 1 < size_.x; ++x) {
      const Vec4 pixel = groups_[0][static_cast<std::size_t>(&image.at(x, y) - image.pixels.data())];
      image.at(x, y) = Color{pixel.x, pixel.y, pixel.z, pixel.w}.bytes();
    }
  }
}

}  // namespace butai::text
