#include "butai/scene/text.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "butai/scene/canvas.hpp"
#include "text/bitmap_glyph.hpp"
#include "text/glyph_cache.hpp"
#include "text/text_layout.hpp"

namespace butai {
namespace {

/// Larger letters are magnified from this many pixels.
constexpr float kLargestGlyph = 256;

/// How finely a text is rasterised.
struct GlyphScale {
  float pixelsPerUnit = 0;
  bool onGrid = false;  ///< Each texel falls on one of the target's pixels.

  friend bool operator==(const GlyphScale&, const GlyphScale&) = default;
};

/// `largest` is in pixels to the em.
GlyphScale glyphScaleFor(const Canvas& canvas, float size, float largest) {
  const float natural = static_cast<float>(canvas.renderer().target().size().y) / canvas.layer().scene().screenSize().y;
  const float octaves = std::log2(canvas.pixelsPerUnit() / natural);
  // A text that grows or is zoomed goes by quarter octaves, so that it does not need new glyphs in each frame.
  const float stepped = std::ceil((octaves * 4) - 0.001F) / 4;
  const float wanted = natural * std::exp2(stepped);
  const float pixels = std::clamp(wanted, 2 / size, largest / size);
  const Affine3& place = canvas.transform;
  const bool upright = place.isFlat() && place.x.y == 0 && place.y.x == 0 && place.x.x == std::abs(place.y.y) &&
                       !canvas.layer().hasDepth() && canvas.layer().camera().rotation() == 0;
  return {pixels, upright && pixels == wanted && std::abs(octaves - std::round(octaves)) < 1e-4F};
}

/// Moves the origin to the nearest corner of a pixel.
void snapToPixels(Canvas& canvas) {
  const Mat4& toClip = canvas.renderer().settings().viewProjection;
  const Vec2 half = Vec2(canvas.renderer().target().size()) / 2.0F;
  const Vec2 pixel = (Vec2(toClip * Vec4(canvas.transform.origin, 1)) + 1.0F) * half;
  // The bias keeps a text on an exact half pixel from trembling with the rounding.
  const Vec2 nearest{std::floor(pixel.x + 0.51F), std::floor(pixel.y + 0.49F)};
  canvas.transform.origin += Vec3((nearest - pixel) / (half * Vec2(toClip[0].x, toClip[1].y)), 0);
}

float finiteOr(float value, float fallback) { return std::isfinite(value) ? value : fallback; }

}  // namespace

struct Text::Typeset {
  /// Quads that share a texture, and are all outlines or all letters.
  struct Run {
    Texture page;
    bool isOutline = false;
    std::vector<gfx::Quad> quads;
  };

  void build(GlyphCache& cache, const Options& options, std::size_t clusters, bool isOutline) {
    const float pixels = scale.pixelsPerUnit;
    const float border = isOutline ? std::min(options.outline.width, em) : 0;
    text::GlyphStyle style{
        .size = em * pixels, .outline = border * pixels, .bold = options.bold, .italic = options.italic};
    // Small letters keep their spacing by being drawn at thirds of a pixel.
    const float phases = style.size <= 48 ? 3 : 1;
    for (const text::TextLayout::Line& line : layout.lines) {
      const std::size_t end = std::min(line.endCluster, clusters);
      if (end <= line.firstCluster) continue;
      for (std::size_t i = layout.clusters[line.firstCluster].firstGlyph; i < layout.clusters[end - 1].endGlyph; ++i) {
        const text::TextLayout::Glyph& placed = layout.glyphs[i];
        if (placed.bitmap != nullptr) {
          addBitmapGlyph(cache, placed, style);
          continue;
        }
        Vec2 pen = placed.pen * pixels;
        if (scale.onGrid) {
          const float phase = std::round(pen.x * phases);
          pen = {std::floor(phase / phases), std::round(pen.y)};
          style.shift = (phase - (pen.x * phases)) / phases;
        }
        const GlyphCache::Glyph& glyph = cache.glyph(font, placed, style);
        if (glyph.page) add(glyph.page, isOutline, pen + glyph.area.low(), glyph.area.size(), glyph.uv);
      }
      if (options.underline) addRule(line, end, 0.12F, style);
      if (options.strikeout) addRule(line, end, -0.3F, style);
    }
  }

  /// Its picture has the font's own pixels, so one serves all sizes down to a half, and the quad scales it.
  void addBitmapGlyph(GlyphCache& cache, const text::TextLayout::Glyph& placed, const text::GlyphStyle& style) {
    const BitmapFont& bitmap = *placed.bitmap;
    const float stored = static_cast<float>(bitmap.size) / static_cast<float>(text::shrinkFor(bitmap, style.size));
    const float zoom = style.size / stored;
    const float outline = std::ceil(style.outline / zoom * 4) / 4;
    const GlyphCache::Glyph& glyph =
        cache.glyph(font, placed, {.size = stored, .outline = outline, .bold = style.bold});
    if (!glyph.page) return;
    Vec2 pen = placed.pen * scale.pixelsPerUnit;
    if (scale.onGrid) pen = glm::floor(pen + 0.5F);
    const Texture page = bitmap.smooth ? glyph.page : glyph.page.withSampling({.magnify = Filter::Nearest});
    gfx::Quad& quad = add(page, outline > 0, pen + (glyph.area.low() * zoom), glyph.area.size() * zoom, glyph.uv);
    if (!style.italic) return;
    constexpr float kSlant = 0.21F;
    quad.corner.x += ((pen.y / scale.pixelsPerUnit) - quad.corner.y) * kSlant;
    quad.down.x = -quad.down.y * kSlant;
  }

  void addRule(const text::TextLayout::Line& line, std::size_t end, float emsBelowBaseline,
               const text::GlyphStyle& style) {
    Rect span;
    for (std::size_t i = line.firstCluster; i < end; ++i) {
      span = span.united({layout.clusters[i].x, 0, layout.clusters[i].advance, 1});
    }
    const float thickness = std::max(std::round(style.size / 16), 1.0F);
    const float top = std::round(((line.baseline + (emsBelowBaseline * em)) * scale.pixelsPerUnit) - (thickness / 2));
    add({}, style.outline > 0, Vec2(span.x * scale.pixelsPerUnit, top) - style.outline,
        Vec2(span.width * scale.pixelsPerUnit, thickness) + (2 * style.outline), {0, 0, 1, 1});
  }

  /// `corner` and `size` are in pixels.
  gfx::Quad& add(const Texture& page, bool isOutline, Vec2 corner, Vec2 size, const Rect& uv) {
    auto run =
        std::ranges::find_if(runs, [&](const Run& each) { return each.page == page && each.isOutline == isOutline; });
    if (run == runs.end()) run = runs.insert(run, {page, isOutline});
    size /= scale.pixelsPerUnit;
    return run->quads.emplace_back(
        gfx::Quad{Vec3(corner / scale.pixelsPerUnit, 0), {size.x, 0, 0}, {0, size.y, 0}, uv});
  }

  void draw(Canvas& canvas, bool outlines, Color color) const {
    for (const Run& run : runs) {
      if (run.isOutline == outlines) canvas.drawQuads({.texture = &run.page, .tint = color}, run.quads);
    }
  }

  /// Each quad takes the place of what it covers, in a group that then fades as one, so that no part shows through
  /// another or is laid down twice.
  void drawFlattened(Canvas canvas, const Options& options) const {
    gfx::Renderer& renderer = canvas.renderer();
    const gfx::DrawSettings before = renderer.settings();
    const float opacity = std::exchange(canvas.tint.a, 1.0F);
    renderer.beginGroup();
    for (const bool outlines : {true, false}) {
      const Color color = outlines ? options.outline.color : options.color;
      gfx::DrawSettings replacing = before;
      replacing.replaceAtOpacity = color.a;
      renderer.setSettings(replacing);
      draw(canvas, outlines, color.withAlpha(1));
    }
    renderer.setSettings(before);
    renderer.endGroup({.opacity = opacity});
  }

  text::TextLayout layout;
  Font font;
  float em = 0;
  std::optional<std::uint32_t> fontVersion;  ///< None when it must be laid out.
  GlyphScale scale;                          ///< That of the runs; zero when they must be built.
  std::vector<Run> runs;
};

Result<Font> AssetLoader<Font>::load(Loading& loading, const Options& options) {
  Options watched = options;
  watched.files = &loading.files();
  Result<Font> font = Font::load(loading.path(), watched);
  if (font && font->bitmap() != nullptr) {
    for (const Error& warning : font->bitmap()->warnings) loading.warn(warning);
  }
  return font;
}

Text::Text(Scene& scene, std::string_view text, const Options& options)
    : Node(scene), text_(text), typeset_(std::make_unique<Typeset>()) {
  setOptions(options);
}

Text::~Text() = default;

void Text::setText(std::string_view text) {
  if (text == text_) return;
  text_ = text;
  typeset_->fontVersion.reset();
}

void Text::setOptions(const Options& options) {
  options_ = options;
  font_ = options_.font.get(scene().assets());
  typeset_->fontVersion.reset();
}

void Text::setRevealed(std::optional<int> count) {
  if (std::exchange(revealed_, count) != count) typeset_->scale = {};
}

Text::Typeset& Text::typeset() const {
  Typeset& set = *typeset_;
  if (std::exchange(set.fontVersion, font_.version()) == font_.version()) return set;
  set.font = font_ ? *font_ : Font();
  set.em = std::max(finiteOr(options_.size, 0), 0.0F);
  if (options_.size == kOwnFontSize) {
    set.em = set.font.bitmap() != nullptr ? static_cast<float>(set.font.bitmap()->size) : Options().size;
  }
  set.scale = {};
  set.layout.set(text_, set.font,
                 {.size = set.em,
                  .width = options_.width && std::isfinite(*options_.width) ? options_.width : std::nullopt,
                  .wrap = options_.wrap,
                  .align = options_.align,
                  .lineSpacing = finiteOr(options_.lineSpacing, 1),
                  .letterSpacing = finiteOr(options_.letterSpacing, 0),
                  .bold = options_.bold,
                  .kerning = options_.kerning,
                  .weight = options_.weight});
  if (set.layout.missing && alive()) scene().system<GlyphCache>().reportMissing(*set.layout.missing);
  return set;
}

Vec2 Text::size() const {
  const Vec2 lines = typeset().layout.size;
  return {lines.x, options_.height.value_or(lines.y)};
}

int Text::lineCount() const { return static_cast<int>(typeset().layout.lines.size()); }
int Text::length() const { return static_cast<int>(typeset().layout.clusters.size()); }

Rect Text::localBounds() const {
  const Vec2 box = size();
  return {-options_.anchor.x * box.x, -options_.anchor.y * box.y, box.x, box.y};
}

void Text::draw(Canvas& canvas) {
  Typeset& set = typeset();
  if (set.layout.glyphs.empty() || !std::isnormal(set.em)) return;
  const BitmapFont* bitmap = set.font.bitmap();
  const float largest =
      std::clamp(bitmap != nullptr ? static_cast<float>(bitmap->size) : 0, kLargestGlyph, 4 * kLargestGlyph);
  if (const GlyphScale scale = glyphScaleFor(canvas, set.em, largest); std::exchange(set.scale, scale) != scale) {
    auto& cache = scene().system<GlyphCache>();
    const auto clusters = static_cast<std::size_t>(std::max(revealed_.value_or(length()), 0));
    for (Typeset::Run& run : set.runs) run.quads.clear();
    if (options_.outline.width > 0) set.build(cache, options_, clusters, true);
    set.build(cache, options_, clusters, false);
    std::erase_if(set.runs, [](const Typeset::Run& run) { return run.quads.empty(); });
  }

  const Rect box = localBounds();
  const float above = (box.height - set.layout.size.y) * static_cast<float>(options_.verticalAlign) / 2;
  Canvas placed = canvas;
  placed.transform.origin = canvas.transform * Vec3(box.x, box.y + above, 0);
  if (set.scale.onGrid) snapToPixels(placed);
  const bool outlined = options_.outline.width > 0;
  const bool overlaps = outlined || options_.underline || options_.strikeout || options_.letterSpacing < 0;
  const bool seeThrough = placed.tint.a < 1 || options_.color.a < 1 || (outlined && options_.outline.color.a < 1);
  if (overlaps && seeThrough) return set.drawFlattened(placed, options_);
  // All outlines go first, so that none covers a neighbour's letter.
  set.draw(placed, true, options_.outline.color);
  set.draw(placed, false, options_.color);
}

}  // namespace butai
