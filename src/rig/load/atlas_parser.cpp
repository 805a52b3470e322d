#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/rig/atlas.hpp"

namespace butai {
namespace {

class AtlasParser {
 public:
  explicit AtlasParser(std::string_view path) : folder_(path::folder(path)) {}

  Atlas parse(std::string_view text) && {
    if (text.find('\0') != std::string_view::npos) fail("not an atlas: it is not text");
    while (!text.empty()) lines_.push_back(trimmed(takeLine(text)));
    for (line_ = 0; line_ < lines_.size(); ++line_) readLine();
    finishRegion();
    // The layout that has `bounds` also has `pma`, and writes it only where it is true.
    for (AtlasPage& page : atlas_.pages) {
      if (hasBounds_ && !page.premultiplied) page.premultiplied = false;
    }
    return std::move(atlas_);
  }

 private:
  [[noreturn]] void fail(std::string cause, ErrorCode code = ErrorCode::Malformed) const {
    throw Failure({.code = code, .place = fmt::format("line {}", line_ + 1), .cause = std::move(cause)});
  }

  static std::string_view keyOf(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon == std::string_view::npos ? std::string_view() : trimmed(line.substr(0, colon));
  }

  static bool placesRegion(std::string_view key) { return key == "bounds" || key == "xy" || key == "rotate"; }

  static bool isKnownKey(std::string_view key) {
    constexpr std::array<std::string_view, 13> kOthers = {"size",  "format", "filter", "repeat",  "pma",
                                                          "scale", "orig",   "offset", "offsets", "index",
                                                          "split", "pad",    "origin"};
    return placesRegion(key) || std::ranges::find(kOthers, key) != kOthers.end();
  }

  /// Whether the entries after the present line give a place on a page.
  [[nodiscard]] bool regionFollows() const {
    constexpr std::size_t kLookAhead = 32;
    for (std::size_t i = line_ + 1; i < std::min(lines_.size(), line_ + kLookAhead); ++i) {
      if (lines_[i].empty()) continue;
      const std::string_view key = keyOf(lines_[i]);
      if (placesRegion(key)) return true;
      if (!isKnownKey(key)) return false;
    }
    return false;
  }

  /// A name may hold a colon too. It is one where no entry could stand.
  [[nodiscard]] bool isName(std::string_view line, bool afterBlank) const {
    if (line.find(':') == std::string_view::npos) return true;
    if (atlas_.pages.empty() || isKnownKey(keyOf(line))) return false;
    return afterBlank || ((!inRegion_ || placed_) && regionFollows());
  }

  void readLine() {
    const std::string_view line = lines_[line_];
    const bool afterBlank = std::exchange(afterBlank_, line.empty());
    if (line.empty()) return;
    if (!isName(line, afterBlank)) {
      if (atlas_.pages.empty()) return;  // A file header.
      values_ = line.substr(line.find(':') + 1);
      inRegion_ ? regionEntry(keyOf(line)) : pageEntry(keyOf(line));
      return;
    }
    finishRegion();
    // A blank line should begin a page, but a stray one must not turn a region into one.
    inRegion_ = !atlas_.pages.empty() && (!afterBlank || regionFollows());
    if (inRegion_) {
      atlas_.regions.push_back(
          {.name = std::string(line), .page = static_cast<std::uint32_t>(atlas_.pages.size() - 1)});
      regionLine_ = line_;
      placed_ = false;
    } else {
      atlas_.pages.push_back({.name = std::string(line), .path = path::join(folder_, line)});
    }
  }

  std::string_view nextValue() {
    const std::size_t comma = std::min(values_.find(','), values_.size());
    const std::string_view value = trimmed(values_.substr(0, comma));
    values_.remove_prefix(std::min(comma + 1, values_.size()));
    return value;
  }

  int integer(std::string_view text) const {
    constexpr int kLargest = 1 << 24;
    if (text.empty()) fail("a number is missing");
    int value = 0;
    const char* end = &text.front() + text.size();
    const auto [rest, fault] = std::from_chars(&text.front(), end, value);
    const std::string_view fraction(rest, static_cast<std::size_t>(end - rest));
    const bool whole =
        fraction.empty() || (fraction[0] == '.' && fraction.find_first_not_of('0', 1) == std::string::npos);
    if (fault != std::errc() || !whole || value > kLargest || value < -kLargest) {
      fail(fmt::format("\"{}\" is not a whole number of pixels", text));
    }
    return value;
  }

  IVec2 nextPair() { return {integer(nextValue()), integer(nextValue())}; }

  IVec2 nextSize() {
    const IVec2 size = nextPair();
    if (size.x < 0 || size.y < 0) fail("a size is negative");
    return size;
  }

  void readFilters(Sampling& sampling) {
    const std::string minify = lowerAscii(nextValue());
    const std::string magnify = values_.empty() ? minify : lowerAscii(nextValue());
    const auto within = [](std::string_view name) {
      return name == "nearest" || name.starts_with("mipmapnearest") ? Filter::Nearest : Filter::Linear;
    };
    sampling.minify = within(minify);
    sampling.magnify = within(magnify);
    sampling.mipmaps.reset();
    if (minify.starts_with("mipmap")) sampling.mipmaps = minify.ends_with("nearest") ? Filter::Nearest : Filter::Linear;
  }

  void pageEntry(std::string_view key) {
    AtlasPage& page = atlas_.pages.back();
    if (key == "size") {
      page.size = nextSize();
      if (static_cast<std::size_t>(std::max(page.size.x, page.size.y)) > limits::kImageSide) {
        fail(fmt::format("a page is larger than the limit of {} pixels a side", limits::kImageSide),
             ErrorCode::LimitExceeded);
      }
      if (page.size.x == 0 || page.size.y == 0) page.size = {0, 0};
    } else if (key == "filter") {
      readFilters(page.sampling);
    } else if (key == "repeat") {
      const std::string axes = lowerAscii(nextValue());
      page.sampling.repeatX = axes.find('x') != std::string::npos;
      page.sampling.repeatY = axes.find('y') != std::string::npos;
    } else if (key == "pma") {
      const std::string word = lowerAscii(nextValue());
      if (word != "true" && word != "false") fail("pma must be true or false");
      page.premultiplied = word == "true";
    }
  }

  void regionEntry(std::string_view key) {
    AtlasRegion& region = atlas_.regions.back();
    hasBounds_ = hasBounds_ || key == "bounds";
    if (key == "bounds" || key == "xy") region.position = nextPair();
    if (key == "bounds" || key == "size") {
      region.size = nextSize();
      placed_ = true;
    }
    if (key == "offsets" || key == "offset") region.trim = nextPair();
    if (key == "offsets" || key == "orig") region.originalSize = nextSize();
    if (key == "index") region.index = integer(nextValue());
    if (key == "split") {
      region.split = {integer(nextValue()), integer(nextValue()), integer(nextValue()), integer(nextValue())};
    }
    if (key == "rotate") {
      const std::string word = lowerAscii(nextValue());
      const int degrees = word == "true" ? 90 : word == "false" ? 0 : integer(word);
      region.rotation = degrees == 90 || degrees == 180 || degrees == 270 ? degrees : 0;
    }
  }

  void finishRegion() {
    if (!inRegion_) return;
    AtlasRegion& region = atlas_.regions.back();
    if (!placed_) {
      line_ = regionLine_;
      fail(fmt::format("region \"{}\" has no bounds", region.name.substr(0, 80)));
    }
    if (region.originalSize.x == 0 || region.originalSize.y == 0) region.originalSize = region.size;
  }

  std::string folder_;
  Atlas atlas_;
  std::vector<std::string_view> lines_;
  std::string_view values_;  ///< What is left of the present entry.
  std::size_t line_ = 0, regionLine_ = 0;
  bool afterBlank_ = false, inRegion_ = false, placed_ = false, hasBounds_ = false;
};

}  // namespace

Result<Atlas> Atlas::parse(std::string_view text, std::string_view path) {
  return guarded(path, [&] { return AtlasParser(path).parse(decodedText(text)); });
}

}  // namespace butai
