#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/scene/text.hpp"
#include "butai/text/bitmap_font.hpp"
#include "common/preview/preview.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

/// A Japanese font has thousands.
constexpr std::size_t kMostShownCharacters = 1024;

/// The font's characters in rows, pixel for pixel.
class FontPreview final : public Preview {
 public:
  FontPreview(Scene& scene, const Asset<Font>& font)
      : Preview(scene),
        font_(font),
        text_(scene.root().add<Text>("", {.font = font, .size = kOwnFontSize, .anchor = {0, 0}})) {
    watchReloads(font);
    FontPreview::reloaded();
  }

  [[nodiscard]] Rect bounds() const override {
    const Vec2 margin(std::ceil(text_->size().y / static_cast<float>(2 * text_->lineCount())));
    return Rect::between(-margin, glm::ceil(text_->size()) + margin);
  }
  [[nodiscard]] std::string caption() const override {
    return tr("{} characters", font_->bitmap() != nullptr ? font_->bitmap()->glyphs.size() : 0);
  }

  void reloaded() override {
    if (font_->bitmap() == nullptr) return;
    const auto& glyphs = font_->bitmap()->glyphs;
    const std::size_t inRow = glyphs.size() > 256 ? 40 : 20;
    std::string sample;
    std::size_t count = 0;
    for (const auto& [code, glyph] : glyphs) {
      if (code <= ' ' || (code >= 0xD800 && code <= 0xDFFF) || count == kMostShownCharacters) continue;
      if (count > 0 && count % inRow == 0) sample += '\n';
      sample += utf8Of(code);
      ++count;
    }
    text_->setText(sample);
  }

 private:
  Asset<Font> font_;
  Ref<Text> text_;
};

OpenedPreview openFont(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<Font>> font = scene.assets().load<Font>(options.file);
  if (!font) return failure(font.error());
  return std::make_unique<FontPreview>(scene, *font);
}

}  // namespace

PreviewKind fontKind() { return {"a bitmap font", byContent<BitmapFont::recognizes>, openFont}; }

}  // namespace butai::tool
