#include "butai/text/bitmap_font.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/named_image.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/signature.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "text/bitmap_font_records.hpp"

namespace butai {
namespace {

/// Gathers a font from its records, which it validates.
class BitmapFontBuilder {
 public:
  BitmapFontBuilder(std::string_view path, const FileSource& files) : path_(path), files_(&files) {}

  void take(const xml::Element& record) {
    record_ = &record;
    if (record.name == "info") {
      size_ = std::abs(pixels("size", 0));  // It is negative if it is the height of the letters, and not of the cell.
      font_.smooth = pixels("smooth", 1) != 0 || pixels("aa", 1) > 1;
    } else if (record.name == "common") {
      font_.lineHeight = std::max(pixels("lineHeight"), 1);
      font_.base = pixels("base", font_.lineHeight);
      packed_ = pixels("packed", 0) != 0;
      font_.channelsOutlined = pixels("alphaChnl", 0) == 2;
      hasCommon_ = true;
    } else if (record.name == "page") {
      pageNames_[page("id")] = attribute("file").value_or("");
    } else if (record.name == "chars") {
      promised_ = number("count", 0);
    } else if (record.name == "char") {
      takeGlyph();
    } else if (record.name == "kerning") {
      const std::optional<char32_t> first = character("first");
      const std::optional<char32_t> second = character("second");
      if (first && second) font_.kerning[{*first, *second}] = pixels("amount");
    }
  }

  BitmapFont finish() && {
    if (!hasCommon_) throw Failure({.cause = "not a BMFont: it has no \"common\" with a lineHeight"});
    if (font_.glyphs.empty()) throw Failure({.cause = "the font has no characters", .remedy = "it may be cut off"});
    // Some tools count one more or less.
    if (promised_ > static_cast<double>(glyphRecords_ + 1)) {
      warn({}, fmt::format("it has {} of its {} characters", glyphRecords_, promised_), "the file may be cut off");
    }
    font_.size = size_ > 0 ? size_ : font_.lineHeight;
    if (pageNames_.empty()) pageNames_[0] = "";
    font_.pages.resize(pageNames_.rbegin()->first + 1);
    for (const auto& [id, name] : pageNames_) loadPage(font_.pages[id], name);
    for (auto& [code, glyph] : font_.glyphs) fitToPage(code, glyph);
    return std::move(font_);
  }

 private:
  [[noreturn]] void fail(std::string cause, ErrorCode code = ErrorCode::Malformed) const {
    if (record_->line > 0) record_->fail(std::move(cause), code);
    throw Failure({.code = code, .cause = std::move(cause)});
  }

  void warn(std::string place, std::string cause, std::string remedy = {}) {
    font_.warnings.push_back({ErrorCode::Malformed, path_, std::move(place), std::move(cause), std::move(remedy)});
  }

  [[nodiscard]] std::optional<std::string_view> attribute(std::string_view key) const {
    for (const auto& [name, value] : record_->attributes) {
      if (name == key) return trimmed(value);
    }
    return std::nullopt;
  }

  [[nodiscard]] double number(std::string_view key, std::optional<double> fallback = {}) const {
    const std::string_view text = attribute(key).value_or("");
    if (text.empty() && fallback) return *fallback;
    if (text.empty()) fail(fmt::format(R"(a "{}" has no {})", record_->name, key));
    const std::optional<double> value = parseFinite(text);
    if (!value) fail(fmt::format("{}: \"{}\" is not a number", key, text.substr(0, 40)));
    return *value;
  }

  [[nodiscard]] int pixels(std::string_view key, std::optional<double> fallback = {}) const {
    const double value = number(key, fallback);
    if (std::abs(value) > 65'535) fail(fmt::format("{}: the number is too large", key));
    return static_cast<int>(std::lround(value));
  }

  [[nodiscard]] std::size_t page(std::string_view key) const {
    const int id = pixels(key, 0);
    if (id < 0) fail(fmt::format("{}: a page's number is negative", key));
    if (std::cmp_less(id, limits::kFontPages)) return static_cast<std::size_t>(id);
    fail(fmt::format("the font is past the limit of {} pages", limits::kFontPages), ErrorCode::LimitExceeded);
  }

  /// None for BMFont's glyph of missing characters, which the fallbacks serve better.
  [[nodiscard]] std::optional<char32_t> character(std::string_view key) const {
    const double code = number(key);
    return code >= 0 && code <= 0x10FFFF ? std::optional(static_cast<char32_t>(code)) : std::nullopt;
  }

  void takeGlyph() {
    ++glyphRecords_;
    const std::optional<char32_t> code = character("id");
    if (!code) return;
    const int channel = pixels("chnl", 0);
    const BitmapFont::Glyph glyph{.page = page("page"),
                                  .position = {pixels("x"), pixels("y")},
                                  .size = glm::max(IVec2{pixels("width"), pixels("height")}, 0),
                                  .offset = {pixels("xoffset", 0), pixels("yoffset", 0)},
                                  .advance = pixels("xadvance"),
                                  .channel = static_cast<std::uint8_t>(
                                      channel == 1 || channel == 2 || channel == 4 || channel == 8 ? channel : 0)};
    if (std::cmp_greater(std::max(glyph.size.x, glyph.size.y), limits::kGlyphSide)) {
      fail(fmt::format("a glyph is past the limit of {} pixels a side", limits::kGlyphSide), ErrorCode::LimitExceeded);
    }
    font_.glyphs[*code] = glyph;
  }

  void loadPage(BitmapFont::Page& page, std::string_view name) {
    page.path = locateImage(name, path_, *files_, pageNames_.size() == 1 ? &font_.warnings : nullptr);
    Result<Image> image = Image::load(page.path, *files_);
    if (!image && image.error().remedy.empty()) image.error().remedy = "it is a page of " + path_;
    page.image = valueOrThrow(std::move(image));
    // BMFont's 8-bit pages, which are its default, have no alpha: they are white letters on black.
    std::vector<Rgba8>& all = page.image.pixels;
    const auto isOpaqueGrey = [](Rgba8 pixel) { return pixel.a == 255 && pixel.r == pixel.g && pixel.r == pixel.b; };
    if (packed_ || !std::ranges::all_of(all, isOpaqueGrey)) return;
    for (Rgba8& pixel : all) pixel = {255, 255, 255, pixel.r};
  }

  void fitToPage(char32_t code, BitmapFont::Glyph& glyph) {
    if (!packed_) glyph.channel = 0;
    if (glyph.size.x == 0 || glyph.size.y == 0) return;
    const std::string place = fmt::format("character U+{:04X}", static_cast<std::uint32_t>(code));
    // Tools that write one page do not all call it 0.
    if (pageNames_.size() == 1 && glyph.page == 0) glyph.page = pageNames_.begin()->first;
    if (!pageNames_.contains(glyph.page)) {
      throw Failure({.place = place, .cause = fmt::format("there is no page {}", glyph.page)});
    }
    const IVec2 whole = font_.pages[glyph.page].image.size();
    const IVec2 low = glm::clamp(glyph.position, IVec2(0), whole);
    const IVec2 size = glm::clamp(glyph.position + glyph.size, IVec2(0), whole) - low;
    if (size != glyph.size && !std::exchange(warnedOfReach_, true)) {
      warn(place, fmt::format("it reaches outside its page of {} x {}", whole.x, whole.y),
           "export the font and its pages together");
    }
    glyph.offset += low - glyph.position;
    glyph.position = low;
    glyph.size = size;
  }

  std::string path_;
  const FileSource* files_;
  const xml::Element* record_ = nullptr;
  BitmapFont font_;
  std::map<std::size_t, std::string> pageNames_;
  int size_ = 0;
  double promised_ = 0;
  std::size_t glyphRecords_ = 0;
  bool hasCommon_ = false;
  bool packed_ = false;
  bool warnedOfReach_ = false;
};

}  // namespace

Result<BitmapFont> BitmapFont::load(std::string_view path, const FileSource& files) {
  return readInAnyCase(files, path).and_then([&](const Bytes& content) { return fromMemory(content, path, files); });
}

Result<BitmapFont> BitmapFont::fromMemory(ByteView content, std::string_view path, const FileSource& files) {
  return guarded(path, [&] {
    if (content.empty()) throw Failure({.cause = "the file is empty"});
    BitmapFontBuilder builder(path, files);
    text::forEachFontRecord(content, [&](const xml::Element& record) { builder.take(record); });
    return std::move(builder).finish();
  });
}

bool BitmapFont::recognizes(ByteView content) {
  if (asText(content).starts_with("BMF")) return content.size() > 3 && content[3] < '\t';
  const std::string start = asciiStart(asText(content).substr(0, 4096));
  const auto has = [&](std::string_view part) { return start.find(part) != std::string::npos; };
  if (start.starts_with('<')) return has("<font") && (has("<common") || has("<info"));
  return start.starts_with("infoface=") || start.starts_with("commonlineHeight=") ||
         (start.starts_with("info") && has("lineHeight="));
}

}  // namespace butai
