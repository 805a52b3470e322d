#include "butai/text/font.hpp"

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/text/bitmap_font.hpp"
#include "text/system_fonts.hpp"

namespace butai {

Result<Font> Font::load(std::string_view path, const FontOptions& options) {
  const FileSource& files = options.files != nullptr ? *options.files : diskFiles();
  return readInAnyCase(files, path).and_then([&](Bytes&& content) {
    return fromMemory(std::move(content), options, path);
  });
}

Result<Font> Font::fromMemory(Bytes content, const FontOptions& options, std::string_view file) {
  if (BitmapFont::recognizes(content)) {
    return BitmapFont::fromMemory(content, file, options.files != nullptr ? *options.files : diskFiles())
        .map(fromBitmap);
  }
  return guarded(file, [&] {
    Font font;
    font.faces_ = {text::Face::decode(std::move(content), options.face)};
    return font;
  });
}

Font Font::fromBitmap(BitmapFont bitmap) {
  bitmap.size = std::max(bitmap.size, 1);
  Font font;
  font.bitmaps_.emplace_back(0, std::make_shared<const BitmapFont>(std::move(bitmap)));
  return font;
}

const BitmapFont* Font::bitmap() const {
  return !bitmaps_.empty() && bitmaps_.front().first == 0 ? bitmaps_.front().second.get() : nullptr;
}

Result<Font> Font::installed(std::string_view family) {
  return guarded({}, [&] {
    Font font;
    font.faces_ = {valueOrThrow(text::FontCatalog::system().named(family))};
    return font;
  });
}

std::string Font::installedFileFor(char32_t character) { return text::FontCatalog::system().fileCovering(character); }

Font Font::withFallback(const Font& fallback) const {
  Font font = *this;
  for (const auto& [before, each] : fallback.bitmaps_) font.bitmaps_.emplace_back(faces_.size() + before, each);
  font.faces_.insert(font.faces_.end(), fallback.faces_.begin(), fallback.faces_.end());
  return font;
}

}  // namespace butai
