#include "text/text_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "butai/core/internal/scramble.hpp"
#include "text/bitmap_glyph.hpp"

namespace butai::text {
namespace {

/// Larger letters are magnified from this many pixels.
constexpr float kLargestGlyph = 256;
/// Ruby and dots get this much of their letters' outline.
constexpr float kAnnotationOutline = 0.6F;

constexpr double kWavesPerSecond = 1.25, kLettersPerWave = 8, kShakesPerSecond = 20;
constexpr float kWaveEms = 0.12F, kShakeEms = 0.06F;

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

float largestGlyph(const Font& font) {
  const BitmapFont* bitmap = font.bitmap();
  return std::clamp(bitmap != nullptr ? static_cast<float>(bitmap->size) : 0, kLargestGlyph, 4 * kLargestGlyph);
}

}  // namespace

TextMesh::Look TextMesh::lookOf(const Letter& letter) const {
  const SpanStyle& span = layout_->styleOf(letter);
  const float width = span.outlineWidth.value_or(options_->outline.width) * layout_->scale;
  return {span.color.value_or(options_->color),
          {span.outlineColor.value_or(options_->outline.color), std::min(width, layout_->typefaceOf(letter).size)},
          span.italic || options_->italic,
          span.underline || options_->underline,
          span.strikeout || options_->strikeout};
}

void TextMesh::build(GlyphCache& cache) {
  for (Run& run : runs_) {
    run.quads.clear();
    run.letters.clear();
  }
  overlaps_ = options_->letterSpacing < 0;
  translucent_ = false;
  moves_ = std::ranges::any_of(layout_->text.styles, [](const SpanStyle& span) { return span.wave + span.shake > 0; });
  const TextLayout::Page& page = layout_->pages[page_];
  const auto isShown = [&](std::size_t i) {
    return i >= page.firstLetter && i < page.endLetter && i < layout_->lines[layout_->shaped.letters[i].line].endShown;
  };
  for (const Glyph& placed : layout_->shaped.glyphs) {
    if (!isShown(placed.letter) || !std::isnormal(placed.size)) continue;
    const Look look = lookOf(layout_->shaped.letters[placed.letter]);
    if (look.outline.width > 0) addGlyph(cache, placed, look, true);
    addGlyph(cache, placed, look, false);
  }
  for (std::size_t i = page.firstLetter; i < page.endLetter; ++i) {
    if (!isShown(i)) continue;
    const Look look = lookOf(layout_->shaped.letters[i]);
    // In vertical writing a side line goes on the right.
    if (look.underline) addRule(i, look, layout_->vertical() ? -0.55F : 0.12F);
    if (look.strikeout) addRule(i, look, layout_->vertical() ? 0 : -0.3F);
  }
  std::erase_if(runs_, [](const Run& run) { return run.quads.empty(); });
}

void TextMesh::addGlyph(GlyphCache& cache, const Glyph& placed, const Look& look, bool isOutline) {
  const Typeface& typeface = layout_->typefaceOf(layout_->shaped.letters[placed.letter]);
  const float pixels = scale_.pixelsPerUnit;
  const float size = placed.size * pixels;
  // A bitmap's picture has the font's own pixels, so one serves all sizes down to a half, and the quad scales it.
  const float stored = placed.bitmap != nullptr ? static_cast<float>(placed.bitmap->size) /
                                                      static_cast<float>(shrinkFor(*placed.bitmap, size))
                                                : std::min(size, largestGlyph(*typeface.font));
  const float zoom = size / stored;
  const float outline =
      isOutline ? look.outline.width * (placed.annotates ? kAnnotationOutline : 1) * pixels / zoom : 0;
  GlyphStyle style{.size = stored,
                   .outline = placed.bitmap != nullptr ? std::ceil(outline * 4) / 4 : outline,
                   .bold = typeface.bold,
                   .italic = look.italic && placed.bitmap == nullptr};

  const Vec2 right = placed.sideways ? Vec2(0, 1) : Vec2(1, 0), down(-right.y, right.x);
  Vec2 pen = placed.pen * pixels;
  if (scale_.onGrid) {
    // Small letters keep their spacing by being drawn at thirds of a pixel.
    const float phases = size <= 48 && placed.bitmap == nullptr ? 3 : 1;
    const int along = placed.sideways ? 1 : 0;
    const float phase = std::floor((pen[along] * phases) + 0.5F);
    pen[along] = std::floor(phase / phases);
    pen[1 - along] = std::floor(pen[1 - along] + 0.5F);
    style.shift = (phase - (pen[along] * phases)) / phases;
  }
  const GlyphCache::Glyph& glyph = cache.glyph(*typeface.font, placed, style);
  if (!glyph.page) return;

  const bool sharp = placed.bitmap != nullptr && !placed.bitmap->smooth;
  const Color color = isOutline ? look.outline.color : glyph.colored ? Color().withAlpha(look.color.a) : look.color;
  constexpr float kSlant = 0.21F;
  const Vec2 xAxis = right * (zoom * placed.squeeze);
  const Vec2 yAxis = (look.italic && placed.bitmap != nullptr ? down - (right * kSlant) : down) * zoom;
  add(sharp ? glyph.page.withSampling({.magnify = Filter::Nearest}) : glyph.page, color, isOutline, placed.letter) = {
      Vec3((pen + (xAxis * glyph.area.x) + (yAxis * glyph.area.y)) / pixels, 0),
      Vec3(xAxis * glyph.area.width / pixels, 0), Vec3(yAxis * glyph.area.height / pixels, 0), glyph.uv};
}

void TextMesh::addRule(std::size_t letter, const Look& look, float emsBelowBaseline) {
  const Letter& own = layout_->shaped.letters[letter];
  const float pixels = scale_.pixelsPerUnit, em = layout_->typefaceOf(own).size;
  const float thickness = std::max(std::round(em * pixels / 16), 1.0F);
  const float top =
      std::round(((layout_->lines[own.line].baseline + (emsBelowBaseline * em)) * pixels) - (thickness / 2));
  const Rect rule = layout_->toPage(Rect::between({own.from, top / pixels}, {own.to, (top + thickness) / pixels}));
  overlaps_ = true;
  for (const bool isOutline : {true, false}) {
    if (isOutline && !(look.outline.width > 0)) continue;
    const float border = isOutline ? look.outline.width : 0;
    add({}, isOutline ? look.outline.color : look.color, isOutline, letter) = {
        Vec3(rule.low() - border, 0), {rule.width + (2 * border), 0, 0}, {0, rule.height + (2 * border), 0}};
  }
}

gfx::Quad& TextMesh::add(const Texture& texture, Color color, bool isOutline, std::size_t letter) {
  overlaps_ |= isOutline;
  translucent_ |= color.a < 1;
  auto run = std::ranges::find_if(runs_, [&](const Run& each) {
    return each.texture == texture && each.color == color && each.isOutline == isOutline;
  });
  if (run == runs_.end()) run = runs_.insert(run, {texture, color, isOutline});
  run->letters.push_back(letter);
  return run->quads.emplace_back();
}

void TextMesh::draw(Canvas canvas, std::size_t page, std::size_t revealed) {
  const TextLayout::Page& shown = layout_->pages[page];
  if (revealed <= shown.firstLetter || shown.firstLetter == shown.endLetter || !std::isnormal(layout_->em())) return;
  Scene& scene = canvas.layer().scene();
  const GlyphScale scale = glyphScaleFor(canvas, layout_->em(), largestGlyph(assets_->fonts[0]));
  if (scale != scale_ || page != page_) {
    scale_ = scale;
    page_ = page;
    build(scene.system<GlyphCache>());
  }
  revealed_ = std::min(revealed, shown.endLetter);
  time_ = scene.time();
  if (scale_.onGrid) snapToPixels(canvas);

  if (overlaps_ && (translucent_ || canvas.tint.a < 1)) {
    // Each quad takes the place of what it covers, in a group that then fades as one, so that no part shows through
    // another or is laid down twice.
    const float opacity = std::exchange(canvas.tint.a, 1.0F);
    canvas.renderer().beginGroup();
    drawRuns(canvas, true);
    drawIcons(canvas);
    canvas.renderer().endGroup({.opacity = opacity});
  } else {
    drawRuns(canvas, false);
    drawIcons(canvas);
  }
}

void TextMesh::drawRuns(Canvas& canvas, bool flattened) {
  gfx::Renderer& renderer = canvas.renderer();
  const std::optional<gfx::DrawSettings> before = flattened ? std::optional(renderer.settings()) : std::nullopt;
  // All outlines go first, so that none covers a neighbour's letter.
  for (const bool outlines : {true, false}) {
    for (const Run& run : runs_) {
      if (run.isOutline != outlines) continue;
      if (before) {
        gfx::DrawSettings replacing = *before;
        replacing.replaceAtOpacity = run.color.a;
        renderer.setSettings(replacing);
      }
      canvas.drawQuads({.texture = &run.texture, .tint = flattened ? run.color.withAlpha(1) : run.color},
                       shownPartOf(run));
    }
  }
  if (before) renderer.setSettings(*before);
}

std::span<const gfx::Quad> TextMesh::shownPartOf(const Run& run) {
  const std::vector<Letter>& letters = layout_->shaped.letters;
  const bool whole = revealed_ == layout_->pages[page_].endLetter;
  if (whole && !moves_) return run.quads;
  std::size_t cutLigature = revealed_;
  while (!whole && letters[cutLigature].ligated) --cutLigature;
  shown_.clear();
  shown_.reserve(run.quads.capacity());
  for (std::size_t i = 0; i < run.quads.size(); ++i) {
    if (run.letters[i] >= revealed_) continue;
    gfx::Quad& quad = shown_.emplace_back(run.quads[i]);
    if (run.letters[i] == cutLigature && run.texture) cutAt(quad, letters[revealed_]);
    if (moves_) quad.corner += Vec3(motionOf(run.letters[i]), 0);
  }
  return shown_;
}

/// Leaves out the part of a ligature that lies from a letter on.
void TextMesh::cutAt(gfx::Quad& quad, const Letter& hidden) const {
  const float start = layout_->toLines(quad.corner).x, length = layout_->toLines(quad.across).x;
  if (!(length > 0)) return;
  const float share = std::clamp(((hidden.rightToLeft() ? hidden.to : hidden.from) - start) / length, 0.0F, 1.0F);
  if (hidden.rightToLeft()) {
    quad.corner += quad.across * share;
    quad.uv.x += quad.uv.width * share;
  }
  const float kept = hidden.rightToLeft() ? 1 - share : share;
  quad.across *= kept;
  quad.uv.width *= kept;
}

Vec2 TextMesh::motionOf(std::size_t letter) const {
  const std::vector<Letter>& letters = layout_->shaped.letters;
  while (letters[letter].inseparable) --letter;
  const SpanStyle& span = layout_->styleOf(letters[letter]);
  const double turns = (time_ * kWavesPerSecond) - (static_cast<double>(letter) / kLettersPerWave);
  const Vec2 wave(0, -std::sin(2 * std::numbers::pi * turns));
  const std::uint64_t bits =
      scrambled(scrambled(static_cast<std::uint64_t>(std::abs(time_) * kShakesPerSecond)) + letter);
  const Vec2 shake = (Vec2(bits & 255U, (bits >> 8U) & 255U) / 127.5F) - 1.0F;
  return layout_->toPage((wave * (kWaveEms * span.wave)) + (shake * (kShakeEms * span.shake))) *
         layout_->typefaceOf(letters[letter]).size;
}

void TextMesh::drawIcons(Canvas& canvas) const {
  for (std::size_t i = 0; i < assets_->boxes.size(); ++i) {
    const std::size_t letter = layout_->shaped.lettersBefore(assets_->boxes[i].at + 1) - 1;
    if (letter < layout_->pages[page_].firstLetter || letter >= revealed_) continue;
    const std::optional<TextureRegion> picture = assets_->icon(i);
    if (!picture) continue;
    const Rect box = layout_->pictureBoxOf(assets_->boxes[i]);
    Vec2 corner = box.low();
    if (scale_.onGrid) corner = glm::floor((corner * scale_.pixelsPerUnit) + 0.5F) / scale_.pixelsPerUnit;
    corner += motionOf(letter);
    picture->draw(canvas, Rect::between(corner, corner + box.size()),
                  {.tint = Color().withAlpha(lookOf(layout_->shaped.letters[letter]).color.a)});
  }
}

}  // namespace butai::text
