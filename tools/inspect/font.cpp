#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "butai/json/internal/writer.hpp"
#include "butai/text/bitmap_font.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

std::string fontAsJson(const BitmapFont& font) {
  json::Writer out;
  out.beginObject().member("kind", "font").member("size", font.size).member("lineHeight", font.lineHeight);
  out.member("base", font.base).member("kerningPairs", font.kerning.size()).key("pages").beginArray();
  for (const BitmapFont::Page& page : font.pages) out.value(path::fileName(page.path));
  out.endArray().key("characters").beginArray();
  for (const auto& [code, glyph] : font.glyphs) out.value(static_cast<std::uint32_t>(code));
  return out.endArray().endObject().text() + '\n';
}

std::string fontAsText(const BitmapFont& font, std::string_view file) {
  std::string text = fmt::format(
      "{}: a bitmap font\nsize {}, line height {}, baseline at {}\n{} characters, {} kerning pairs\npages ({}):\n",
      file, font.size, font.lineHeight, font.base, font.glyphs.size(), font.kerning.size(), font.pages.size());
  for (const BitmapFont::Page& page : font.pages) {
    text += fmt::format("  {:<24} {} x {}\n", path::fileName(page.path), page.image.width, page.image.height);
  }
  return text;
}

Result<std::string> describeFont(const InspectOptions& options) {
  return BitmapFont::load(options.file).map([&](const BitmapFont& font) {
    return options.json ? fontAsJson(font) : fontAsText(font, options.file);
  });
}

}  // namespace

InspectKind inspectFontKind() { return {"a bitmap font", byContent<BitmapFont::recognizes>, describeFont}; }

}  // namespace butai::tool
