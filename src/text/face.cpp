#include "text/face.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <optional>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include <hb-ot.h>
#include <hb.h>

#include "butai/core/internal/failure.hpp"
#include "text/color_glyph.hpp"
#include "text/font_tables.hpp"
#include "text/whole_font.hpp"

namespace butai::text {
namespace {

constexpr int kBoldWeight = 700;
constexpr float kLightestBold = 600;

template <auto Free>
struct Freeing {
  void operator()(auto* pointer) const { Free(pointer); }
};
template <class T, auto Free>
using Owned = std::unique_ptr<T, Freeing<Free>>;
using OwnedBlob = Owned<hb_blob_t, hb_blob_destroy>;

/// FreeType's lengths are in 64ths of a pixel.
FT_Pos sixtyFourths(float pixels) { return std::lround(pixels * 64); }

GlyphPicture pictureOf(const FT_BitmapGlyphRec& glyph) {
  const FT_Bitmap& bitmap = glyph.bitmap;
  const IVec2 size(bitmap.width, bitmap.rows);
  if (size.x == 0 || size.y == 0) return {};
  GlyphPicture picture{Image::filled(size + 2), {glyph.left - 1, -glyph.top - 1}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const std::uint8_t cover = bitmap.buffer[(y * bitmap.pitch) + x];
      picture.image.at(x + 1, y + 1) = {cover, cover, cover, cover};
    }
  }
  return picture;
}

/// FreeType's side of a font, which all of its weights share.
struct Outlines {
  /// It is opened at the first glyph, since most system fonts are only asked what they cover.
  FT_Face open() {
    if (!library) {
      FT_Library made = nullptr;
      if (FT_Init_FreeType(&made) != 0) throw std::bad_alloc();
      library.reset(made);
      unsigned size = 0;
      const char* data = hb_blob_get_data(blob.get(), &size);
      FT_New_Memory_Face(made, reinterpret_cast<const FT_Byte*>(data), static_cast<FT_Long>(size), index, &opened);
    }
    return opened;
  }

  /// Moves a variable font to where on its axes HarfBuzz has it.
  void follow(hb_font_t* shaper) {
    if (opened == nullptr || std::exchange(followed, shaper) == shaper) return;
    unsigned count = 0;
    const float* design = hb_font_get_var_coords_design(shaper, &count);
    std::vector<FT_Fixed> fixed;
    for (const float value : std::span(design, count)) fixed.push_back(std::lround(value * 0x10000));
    if (count > 0) FT_Set_Var_Design_Coordinates(opened, count, fixed.data());
  }

  OwnedBlob blob;
  int index = 0;
  std::mutex drawing;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library;
  FT_Face opened = nullptr;  // The library owns it.
  hb_font_t* followed = nullptr;
};

}  // namespace

struct Face::Impl {
  [[nodiscard]] hb_face_t* face() const { return hb_font_get_face(font.get()); }

  void makeFont(hb_face_t* from, std::optional<float> onAxis) {
    weight = onAxis;
    font.reset(hb_font_create(from));
    const hb_variation_t variation{HB_OT_TAG_VAR_AXIS_WEIGHT, weight.value_or(0)};
    if (weight) hb_font_set_variations(font.get(), &variation, 1);
    hb_font_make_immutable(font.get());
    hasVerticalMetrics = hasTable(from, "vmtx");
    hasColor = hasColorGlyphs(from);
    isEmoji = hasColor && hasGlyphFor(0x1F600);  // The grinning face.
  }

  [[nodiscard]] bool hasGlyphFor(char32_t c) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font.get(), c, &glyph) != 0;
  }

  std::shared_ptr<Outlines> outlines;
  std::unique_ptr<WholeFont> whole;  ///< If this is a subset.
  Owned<hb_font_t, hb_font_destroy> font;
  std::optional<float> weight;
  bool hasVerticalMetrics = false, hasColor = false, isEmoji = false;
  std::mutex varying;
  std::map<float, std::unique_ptr<Face>> otherWeights;
};

Face::Face() : impl_(std::make_unique<Impl>()) {}

Face::Face(hb_blob_t* blob, int index) : Face() {
  impl_->outlines = std::make_shared<Outlines>();
  impl_->outlines->blob.reset(hb_blob_reference(blob));
  impl_->outlines->index = index;
  const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob, static_cast<unsigned>(index)));
  impl_->makeFont(face.get(), weightOnAxis(face.get(), kRegularWeight));
  if (auto record = SubsetRecord::of(face.get())) impl_->whole = std::make_unique<WholeFont>(std::move(*record), index);
}

Face::~Face() = default;

std::shared_ptr<const Face> Face::decode(Bytes content, int index) {
  if (asText(content).starts_with("wOF")) {
    throw Failure({.code = ErrorCode::Unsupported, .cause = "a web font", .remedy = "use its .ttf or .otf form"});
  }
  const bool whole = index >= 0 && tablesFit(content, index);
  auto* kept = new Bytes(std::move(content));
  const OwnedBlob blob(hb_blob_create(reinterpret_cast<const char*>(kept->data()), static_cast<unsigned>(kept->size()),
                                      HB_MEMORY_MODE_READONLY, kept, [](void* p) { delete static_cast<Bytes*>(p); }));
  const auto count = static_cast<int>(hb_face_count(blob.get()));
  if (count == 0) throw Failure({.cause = "not a TrueType or OpenType font"});
  if (index < 0 || index >= count) {
    throw Failure({.code = ErrorCode::InvalidArgument,
                   .cause = "no face " + std::to_string(index) + "; the last is " + std::to_string(count - 1)});
  }
  auto face = std::make_shared<const Face>(blob.get(), index);
  const bool outlined = hasOutlines(face->impl_->face());
  if (!whole || ((outlined || !face->hasColor()) && face->impl_->outlines->open() == nullptr)) {
    throw Failure({.cause = "the font is cut off or damaged"});
  }
  if (!outlined && !face->hasColor()) {
    throw Failure({.code = ErrorCode::Unsupported, .cause = "the font has bitmaps and no outlines"});
  }
  return face;
}

std::vector<std::shared_ptr<const Face>> Face::map(const std::string& path) {
  const OwnedBlob blob(hb_blob_create_from_file(path.c_str()));
  std::vector<std::shared_ptr<const Face>> faces;
  const auto count = static_cast<int>(hb_face_count(blob.get()));
  for (int index = 0; index < count; ++index) {
    auto face = std::make_shared<const Face>(blob.get(), index);
    if (hasOutlines(face->impl_->face()) || face->hasColor()) faces.push_back(std::move(face));
  }
  return faces;
}

const Face& Face::atWeight(int weight, bool bold) const {
  if (!impl_->weight) return *this;
  const std::optional<float> onAxis = weightOnAxis(impl_->face(), bold ? std::max(weight, kBoldWeight) : weight);
  if (onAxis == impl_->weight) return *this;
  const std::scoped_lock lock(impl_->varying);
  std::unique_ptr<Face>& other = impl_->otherWeights[*onAxis];
  if (!other) {
    other.reset(new Face);  // NOLINT(modernize-make-unique): the constructor is private.
    other->impl_->outlines = impl_->outlines;
    other->impl_->makeFont(impl_->face(), onAxis);
  }
  return *other;
}

float Face::boldGrowth() const { return impl_->weight >= kLightestBold || isEmoji() ? 0 : kBoldGrowth; }

bool Face::covers(char32_t c) const { return impl_->hasGlyphFor(c) || (impl_->whole && impl_->whole->covers(c)); }

const Face& Face::toDraw(std::u32string_view letter) const {
  if (!impl_->whole) return *this;
  const auto wasCut = [this](char32_t c) { return !impl_->hasGlyphFor(c) && impl_->whole->covers(c); };
  const Face* whole = impl_->whole->face(std::ranges::any_of(letter, wasCut));
  return whole != nullptr ? *whole : *this;
}

bool Face::hasVerticalMetrics() const { return impl_->hasVerticalMetrics; }
bool Face::hasColor() const { return impl_->hasColor; }
bool Face::isEmoji() const { return impl_->isEmoji; }

Rect Face::inkOf(std::uint32_t glyph) const {
  hb_glyph_extents_t extents{};
  hb_font_get_glyph_extents(shaper(), glyph, &extents);
  const Vec2 corner = Vec2(extents.x_bearing, extents.y_bearing) * Vec2(1, -1);
  return Rect::between(corner / unitsPerEm(),
                       (corner + (Vec2(extents.width, extents.height) * Vec2(1, -1))) / unitsPerEm());
}

float Face::advanceOf(std::uint32_t glyph) const {
  return static_cast<float>(hb_font_get_glyph_h_advance(shaper(), glyph)) / unitsPerEm();
}

Face::Metrics Face::metrics() const {
  hb_font_extents_t extents{};
  hb_font_get_extents_for_direction(shaper(), HB_DIRECTION_LTR, &extents);
  const auto ems = [this](hb_position_t units) { return static_cast<float>(std::abs(units)) / unitsPerEm(); };
  return {ems(extents.ascender), ems(extents.descender), ems(extents.line_gap)};
}

std::vector<std::string> Face::familyNames() const {
  return impl_->whole ? impl_->whole->familyNames() : familyNamesOf(impl_->face());
}

float Face::irregularity() const {
  const auto style = [this](hb_style_tag_t tag) { return hb_style_get_value(shaper(), tag); };
  return std::abs(style(HB_STYLE_TAG_WEIGHT) - 400) + std::abs(style(HB_STYLE_TAG_WIDTH) - 100) +
         (style(HB_STYLE_TAG_ITALIC) * 1000) + (std::abs(style(HB_STYLE_TAG_SLANT_ANGLE)) * 100);
}

hb_font_t* Face::shaper() const { return impl_->font.get(); }
float Face::unitsPerEm() const { return static_cast<float>(hb_face_get_upem(impl_->face())); }

void Face::fill(std::uint32_t glyph, const Affine& toPixels, IVec2 size, std::vector<std::uint8_t>& cover) const {
  cover.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), 0);
  const std::scoped_lock lock(impl_->outlines->drawing);
  FT_Face face = impl_->outlines->open();
  impl_->outlines->follow(shaper());
  if (face == nullptr || FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) return;
  FT_Outline& outline = face->glyph->outline;
  for (FT_Vector& point : std::span(outline.points, static_cast<std::size_t>(outline.n_points))) {
    const Vec2 moved = toPixels * Vec2(point.x, point.y);
    if (!(std::abs(moved.x) + std::abs(moved.y) < 30'000)) return;
    point = {sixtyFourths(moved.x), sixtyFourths(moved.y)};
  }
  FT_Bitmap bitmap{};
  bitmap.rows = static_cast<unsigned>(size.y);
  bitmap.width = static_cast<unsigned>(size.x);
  bitmap.pitch = size.x;
  bitmap.buffer = cover.data();
  bitmap.num_grays = 256;
  bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
  FT_Outline_Get_Bitmap(impl_->outlines->library.get(), &outline, &bitmap);
}

GlyphPicture Face::draw(std::uint32_t glyph, const GlyphStyle& style) const {
  if (const std::optional<GlyphPicture> own = hasColor() ? drawColorGlyph(*this, glyph, style) : std::nullopt) {
    return style.outline > 0 && !own->image.empty() ? grown(*own, style.outline, true) : *own;
  }
  const std::scoped_lock lock(impl_->outlines->drawing);
  FT_Face face = impl_->outlines->open();
  impl_->outlines->follow(shaper());
  // Light hinting moves only heights, so small text is sharp and keeps the widths that it was laid out with.
  const auto flags =
      static_cast<FT_Int32>(FT_LOAD_NO_BITMAP | (style.size <= 32 ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING));
  if (face == nullptr || FT_Set_Char_Size(face, 0, sixtyFourths(style.size), 72, 72) != 0 ||
      FT_Load_Glyph(face, glyph, flags) != 0) {
    return {};
  }

  FT_Outline& outline = face->glyph->outline;
  if (style.bold && boldGrowth() > 0)
    FT_Outline_EmboldenXY(&outline, sixtyFourths(style.size * boldGrowth()), sixtyFourths(style.size / 56));
  constexpr FT_Matrix kSlant{0x10000, 0x3600, 0, 0x10000};
  if (style.italic) FT_Outline_Transform(&outline, &kSlant);
  FT_Outline_Translate(&outline, sixtyFourths(style.shift), 0);
  FT_BBox box{};
  FT_Outline_Get_CBox(&outline, &box);
  if (std::max(box.xMax - box.xMin, box.yMax - box.yMin) > sixtyFourths((style.size * 12) + 4)) return {};

  FT_Glyph shape = nullptr;
  if (FT_Get_Glyph(face->glyph, &shape) != 0) return {};
  if (FT_Stroker stroker = nullptr;
      style.outline > 0 && FT_Stroker_New(impl_->outlines->library.get(), &stroker) == 0) {
    FT_Stroker_Set(stroker, sixtyFourths(style.outline), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&shape, stroker, 0, 1);
    FT_Stroker_Done(stroker);
  }
  const bool drawn = FT_Glyph_To_Bitmap(&shape, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0;
  const Owned<FT_GlyphRec, FT_Done_Glyph> owner(shape);
  return drawn ? pictureOf(*reinterpret_cast<FT_BitmapGlyph>(shape)) : GlyphPicture();
}

}  // namespace butai::text
