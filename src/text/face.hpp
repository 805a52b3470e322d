#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/glyph_picture.hpp"

struct hb_blob_t;
struct hb_font_t;

namespace butai::text {

/// How one glyph is turned into pixels. Lengths are in pixels.
struct GlyphStyle {
  float size = 16;
  float outline = 0;  ///< Above 0, the glyph is grown by this much all round.
  float shift = 0;    ///< To the right, by a part of a pixel.
  bool bold = false;
  bool italic = false;

  friend auto operator<=>(const GlyphStyle&, const GlyphStyle&) = default;
};

/// How much wider a glyph that is made bold becomes, in ems.
inline constexpr float kBoldGrowth = 1.0F / 28;

inline constexpr int kRegularWeight = 400;

/// One font of a file: HarfBuzz shapes with it, and FreeType draws it. Safe on any thread.
class Face {
 public:
  /// In ems, from the baseline.
  struct Metrics {
    float ascent, descent, lineGap;
  };

  /// Throws a Failure.
  [[nodiscard]] static std::shared_ptr<const Face> decode(Bytes content, int index);
  /// Each usable face of a file, which is mapped rather than read: system fonts are large, and little of them is used.
  [[nodiscard]] static std::vector<std::shared_ptr<const Face>> map(const std::string& path);

  Face(hb_blob_t* blob, int index);
  ~Face();
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;

  /// A variable font starts at the regular weight, whatever its file's default. This gives it at the nearest weight
  /// that it has, living as long as this. Any other font is itself.
  [[nodiscard]] const Face& atWeight(int weight, bool bold) const;
  /// kBoldGrowth, or 0 where the weight axis has made it bold already.
  [[nodiscard]] float boldGrowth() const;

  /// A subset answers for its whole font, if that is shipped too.
  [[nodiscard]] bool covers(char32_t c) const;
  /// This, or the whole font of a subset from when a letter first needs it. It lives as long as this.
  [[nodiscard]] const Face& toDraw(std::u32string_view letter) const;
  /// Whether any glyph has colours of its own, as a PNG or in a COLR table.
  [[nodiscard]] bool hasColor() const;
  [[nodiscard]] bool isEmoji() const;
  [[nodiscard]] bool hasVerticalMetrics() const;
  [[nodiscard]] Metrics metrics() const;
  /// In ems, from its horizontal pen, with y down.
  [[nodiscard]] Rect inkOf(std::uint32_t glyph) const;
  [[nodiscard]] float advanceOf(std::uint32_t glyph) const;
  /// The family's name in each language that the font gives.
  [[nodiscard]] std::vector<std::string> familyNames() const;
  /// 0 for an upright face of normal weight and width, and more the further it is from that.
  [[nodiscard]] float irregularity() const;

  /// Its positions are in ems times `unitsPerEm`.
  [[nodiscard]] hb_font_t* shaper() const;
  [[nodiscard]] float unitsPerEm() const;

  /// A glyph that is damaged or absurdly large is blank.
  [[nodiscard]] GlyphPicture draw(std::uint32_t glyph, const GlyphStyle& style) const;
  /// Writes how much of each pixel a glyph's outline covers. `toPixels` starts from font units, and gives y up.
  void fill(std::uint32_t glyph, const Affine& toPixels, IVec2 size, std::vector<std::uint8_t>& cover) const;

 private:
  struct Impl;

  Face();

  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::text
