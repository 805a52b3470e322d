#include "pack/font_subset.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb-ot.h>
#include <hb-subset.h>
#include <hb.h>

#include "butai/core/internal/byte_reader.hpp"
#include "butai/text/font.hpp"
#include "butai/text/internal/subset_record.hpp"

namespace butai::tool {
namespace {

using HbBlob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;
using HbFace = std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)>;
using HbSet = std::unique_ptr<hb_set_t, decltype(&hb_set_destroy)>;

/// What Butai draws unasked, with the on-screen keyboard, and what HarfBuzz puts in the place of other letters.
constexpr auto kAlwaysKept = std::to_array<std::pair<char32_t, char32_t>>({
    {0x20, 0xFF},        // ASCII and Latin-1.
    {0x2000, 0x2026},    // Spaces, dashes, quotes, the dot of a password and the ellipsis.
    {0x25CC, 0x25CF},    // The stand-in for a base letter, and the emphasis dot.
    {0x3000, 0x30FF},    // Japanese punctuation and kana.
    {0xFE10, 0xFE48},    // Vertical forms and emphasis marks.
    {0xFF01, 0xFF5E},    // Full-width ASCII.
    {0xFFFD, 0xFFFD},    // For text that is not UTF-8.
    {0x1F600, 0x1F600},  // By which an emoji font is known.
});

/// FreeType hints small text by the heights of these, whichever are drawn: for ideographs, Arabic, and raised and
/// lowered Latin letters.
constexpr std::string_view kMeasuredLetters =
    "田囗他们你來們到和地对對就席我时時會来為能舰說说这這齊军同已愿既星是景民照现現理用置要軍那配里開雷露面顾"
    "个为人以個大有主些因它想意生當看着者自著裡过还进進過道還"
    "\u0640"
    "⁰³⁵⁷ᵀᴴᴱᴼᴸᵁʸᵇᵈᵏᶠʰʲⁱᵉᵒʳˢˣᶜᶻᵖᵍ₀₃₅₇₈₁₂ᵢⱼₕₖₗₐₑₒₓₙₛᵥᵤᵣᵦᵧᵨᵩₚ";

HbBlob blobOf(std::string_view content) {
  return {
      hb_blob_create(content.data(), static_cast<unsigned>(content.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy};
}

Bytes bytesOf(hb_blob_t* taken) {
  const HbBlob blob(taken, hb_blob_destroy);
  unsigned size = 0;
  const char* data = hb_blob_get_data(blob.get(), &size);
  return {data, data + size};
}

Bytes fontTable(hb_face_t* face, const char* name) {
  return bytesOf(hb_face_reference_table(face, hb_tag_from_string(name, 4)));
}

/// Shaping may mirror a letter, take it apart, or join it to a mark.
Letters withShapedForms(Letters letters) {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  for (std::size_t before = 0; std::exchange(before, letters.size()) != letters.size();) {
    std::vector<char32_t> marks;
    for (const char32_t letter : letters) {
      const bool isJamo = letter >= 0x1160 && letter <= 0x11FF;
      if (isJamo || hb_unicode_combining_class(unicode, letter) != 0) marks.push_back(letter);
    }
    for (const char32_t letter : Letters(letters)) {
      hb_codepoint_t first = 0;
      hb_codepoint_t second = 0;
      letters.insert(hb_unicode_mirroring(unicode, letter));
      if (hb_unicode_decompose(unicode, letter, &first, &second) != 0) letters.insert({first, second});
      for (const char32_t mark : marks) {
        if (hb_unicode_compose(unicode, letter, mark, &first) != 0) letters.insert(first);
      }
    }
  }
  return letters;
}

/// An alphabet other than Latin stays whole if any of it is used: it is small, and its shaping and its hinting both
/// draw on letters that a text need not have.
std::set<hb_script_t> alphabetsOf(const Letters& letters) {
  std::set<hb_script_t> scripts;
  for (const char32_t letter : letters) scripts.insert(hb_unicode_script(hb_unicode_funcs_get_default(), letter));
  for (const hb_script_t large :
       {HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN, HB_SCRIPT_LATIN, HB_SCRIPT_HAN, HB_SCRIPT_HANGUL}) {
    scripts.erase(large);
  }
  return scripts;
}

/// Some old Asian fonts put their strokes together by hinting. FreeType knows them by their names, which a subset
/// loses.
bool isBuiltByHints(ByteView font, unsigned index) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, FT_Done_FreeType);
  FT_Face face = nullptr;
  return FT_New_Memory_Face(library, font.data(), static_cast<FT_Long>(font.size()), static_cast<FT_Long>(index),
                            &face) == 0 &&
         FT_IS_TRICKY(face);
}

bool mayBeCut(hb_face_t* face) {
  constexpr unsigned kNoSubsetting = 0x100;  // Of the embedding rights.
  const Bytes metrics = fontTable(face, "OS/2");
  // The subsetter would drop Apple's shaping tables.
  return (ByteReader(metrics).bigAt(8, 2) & kNoSubsetting) == 0 && fontTable(face, "morx").empty() &&
         fontTable(face, "kerx").empty() && !text::SubsetRecord::of(face);
}

void chooseWhatToKeep(hb_subset_input_t* input, hb_face_t* face) {
  const auto set = [input](hb_subset_sets_t which) { return hb_subset_input_set(input, which); };
  for (const hb_subset_sets_t all : {HB_SUBSET_SETS_LAYOUT_FEATURE_TAG, HB_SUBSET_SETS_NAME_LANG_ID}) {
    hb_set_clear(set(all));
    hb_set_invert(set(all));
  }
  // Font licences keep a font's name from what is made of it, and have its notices stay.
  hb_set_clear(set(HB_SUBSET_SETS_NAME_ID));
  for (const hb_ot_name_id_t notice :
       {HB_OT_NAME_ID_COPYRIGHT, HB_OT_NAME_ID_TRADEMARK, HB_OT_NAME_ID_LICENSE, HB_OT_NAME_ID_LICENSE_URL}) {
    hb_set_add(set(HB_SUBSET_SETS_NAME_ID), notice);
  }
  unsigned flags = HB_SUBSET_FLAGS_NOTDEF_OUTLINE | HB_SUBSET_FLAGS_NAME_LEGACY;
  // Light hinting never runs the instructions of TrueType outlines.
  if (!fontTable(face, "glyf").empty()) flags |= HB_SUBSET_FLAGS_NO_HINTING;
  // The old kerning table can only be copied, so glyphs must keep their numbers.
  if (!fontTable(face, "kern").empty()) {
    flags |= HB_SUBSET_FLAGS_RETAIN_GIDS;
    hb_set_del(set(HB_SUBSET_SETS_DROP_TABLE_TAG), hb_tag_from_string("kern", 4));
    hb_set_add(set(HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), hb_tag_from_string("kern", 4));
  }
  hb_subset_input_set_flags(input, flags);
}

/// A glyph is hinted as a letter of its script, so a ligature or an accent that is kept must keep its code point.
void keepLettersOfKeptGlyphs(hb_subset_input_t* input, hb_face_t* face, const hb_set_t* covered) {
  const std::unique_ptr<hb_subset_plan_t, decltype(&hb_subset_plan_destroy)> plan(
      hb_subset_plan_create_or_fail(face, input), hb_subset_plan_destroy);
  if (!plan) return;
  const std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font(hb_font_create(face), hb_font_destroy);
  for (hb_codepoint_t letter = HB_SET_VALUE_INVALID; hb_set_next(covered, &letter) != 0;) {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font.get(), letter, &glyph);
    if (hb_map_has(hb_subset_plan_old_to_new_glyph_mapping(plan.get()), glyph) != 0)
      hb_set_add(hb_subset_input_unicode_set(input), letter);
  }
}

std::optional<Bytes> faceSubset(hb_face_t* face, const Letters& letters, const std::string& wholeFile) {
  if (!mayBeCut(face)) return std::nullopt;
  const std::unique_ptr<hb_subset_input_t, decltype(&hb_subset_input_destroy)> input(hb_subset_input_create_or_fail(),
                                                                                     hb_subset_input_destroy);
  if (!input) return std::nullopt;
  chooseWhatToKeep(input.get(), face);
  hb_set_t* kept = hb_subset_input_unicode_set(input.get());
  hb_face_collect_variation_selectors(face, kept);
  const HbSet covered(hb_set_create(), hb_set_destroy);
  hb_face_collect_unicodes(face, covered.get());
  const std::set<hb_script_t> alphabets = alphabetsOf(letters);
  text::SubsetRecord record{.wholeFile = wholeFile, .families = text::familyNamesOf(face)};
  for (hb_codepoint_t letter = HB_SET_VALUE_INVALID; hb_set_next(covered.get(), &letter) != 0;) {
    record.add(letter);
    // A symbol font has its letters at U+F000 and up.
    const bool isSymbol = letter >= 0xF020 && letter <= 0xF0FF;
    if (isSymbol || letters.contains(letter) ||
        alphabets.contains(hb_unicode_script(hb_unicode_funcs_get_default(), letter))) {
      hb_set_add(kept, letter);
    }
  }
  keepLettersOfKeptGlyphs(input.get(), face, covered.get());

  const std::string table = record.encoded();
  const HbFace cut(hb_subset_or_fail(face, input.get()), hb_face_destroy);
  const hb_tag_t tag = hb_tag_from_string(text::SubsetRecord::kTable, 4);
  if (!cut || hb_face_builder_add_table(cut.get(), tag, blobOf(table).get()) == 0) return std::nullopt;
  return bytesOf(hb_face_reference_blob(cut.get()));
}

/// In a collection, the places of a face's tables count from the start of the file.
Bytes fontCollectionOf(const std::vector<Bytes>& faces) {
  Bytes file = {'t', 't', 'c', 'f', 0, 1, 0, 0};
  const auto put = [&file](std::size_t at, std::size_t number) {
    for (std::size_t i = 0; i < 4; ++i) file[at + i] = static_cast<std::uint8_t>(number >> (24 - (8 * i)));
  };
  file.resize(12 + (4 * faces.size()));
  put(8, faces.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const std::size_t start = file.size();
    put(12 + (4 * i), start);
    file.insert(file.end(), faces[i].begin(), faces[i].end());
    const ByteReader face(faces[i]);
    for (std::size_t table = 0; table < face.bigAt(4, 2); ++table) {
      const std::size_t place = 12 + (16 * table) + 8;
      put(start + place, start + face.bigAt(place, 4));
    }
  }
  return file;
}

}  // namespace

bool isUsableFont(const Bytes& content) {
  return hb_face_count(blobOf(asText(content)).get()) > 0 && Font::fromMemory(content).has_value();
}

std::optional<Bytes> fontSubset(ByteView font, const Letters& letters, const std::string& wholeFile) {
  Letters wanted = letters;
  for (const auto& [first, last] : kAlwaysKept) {
    for (char32_t letter = first; letter <= last; ++letter) wanted.insert(letter);
  }
  addLettersOf(kMeasuredLetters, wanted);
  wanted = withShapedForms(std::move(wanted));

  const HbBlob blob = blobOf(asText(font));
  std::vector<Bytes> faces;
  for (unsigned index = 0; index < hb_face_count(blob.get()); ++index) {
    const HbFace face(hb_face_create(blob.get(), index), hb_face_destroy);
    std::optional<Bytes> cut = faceSubset(face.get(), wanted, wholeFile);
    if (!cut || isBuiltByHints(font, index)) return std::nullopt;
    faces.push_back(std::move(*cut));
  }
  Bytes subset = faces.size() == 1 ? std::move(faces.front()) : fontCollectionOf(faces);
  if (subset.size() > font.size() / 4 * 3 || !isUsableFont(subset)) return std::nullopt;
  return subset;
}

}  // namespace butai::tool
