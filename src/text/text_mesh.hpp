#pragma once

#include <vector>

#include "butai/scene/canvas.hpp"
#include "butai/scene/text.hpp"
#include "text/glyph_cache.hpp"
#include "text/text_assets.hpp"
#include "text/text_layout.hpp"

namespace butai::text {

/// How finely a text is rasterised.
struct GlyphScale {
  float pixelsPerUnit = 0;
  bool onGrid = false;  ///< Each texel falls on one of the target's pixels.

  friend bool operator==(const GlyphScale&, const GlyphScale&) = default;
};

/// The quads of one page of a layout. They stay while letters are revealed or moved by effects.
class TextMesh {
 public:
  /// The three must outlive it.
  TextMesh(const TextLayout& layout, const TextAssets& assets, const TextOptions& options)
      : layout_(&layout), assets_(&assets), options_(&options) {}

  /// For when the layout has changed.
  void invalidate() { scale_ = {}; }
  /// Draws the letters of a page that come before `revealed`. The canvas has the page's space.
  void draw(Canvas canvas, std::size_t page, std::size_t revealed);

 private:
  struct Look {
    Color color;
    TextOutline outline;
    bool italic, underline, strikeout;
  };

  /// Quads that share a texture and a colour, and are all outlines or all letters.
  struct Run {
    Texture texture;
    Color color;
    bool isOutline = false;
    std::vector<gfx::Quad> quads = {};
    std::vector<std::size_t> letters = {};  ///< One for each quad.
  };

  void build(GlyphCache& cache);
  void addGlyph(GlyphCache& cache, const Glyph& placed, const Look& look, bool isOutline);
  void addRule(std::size_t letter, const Look& look, float emsBelowBaseline);
  gfx::Quad& add(const Texture& texture, Color color, bool isOutline, std::size_t letter);
  [[nodiscard]] Look lookOf(const Letter& letter) const;

  void drawRuns(Canvas& canvas, bool flattened);
  [[nodiscard]] std::span<const gfx::Quad> shownPartOf(const Run& run);
  void cutAt(gfx::Quad& quad, const Letter& hidden) const;
  [[nodiscard]] Vec2 motionOf(std::size_t letter) const;
  void drawIcons(Canvas& canvas) const;

  const TextLayout* layout_;
  const TextAssets* assets_;
  const TextOptions* options_;

  GlyphScale scale_;  ///< That of the runs; zero when they must be built.
  std::size_t page_ = 0;
  std::vector<Run> runs_;
  bool overlaps_ = false, translucent_ = false, moves_ = false;

  // Of the frame that is being drawn.
  std::size_t revealed_ = 0;
  double time_ = 0;
  std::vector<gfx::Quad> shown_;
};

}  // namespace butai::text
