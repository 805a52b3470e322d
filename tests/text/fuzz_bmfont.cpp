#include "butai/scene/text.hpp"
#include "butai/text/bitmap_font.hpp"
#include "support/fuzzed_files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  static test::BareScene bare;
  (void)BitmapFont::recognizes({data, size});
  Result<BitmapFont> bitmap = BitmapFont::load("font", test::FuzzedFiles({data, size}));
  if (!bitmap) return 0;
  const Font font = Font::fromBitmap(std::move(*bitmap));
  bare.scene->root().add<Text>("AV 舞。", {.font = font, .size = kOwnFontSize, .width = 20});
  bare.scene->root().add<Text>("AV", {.font = font, .size = 3, .outline = {.width = 1}, .bold = true, .italic = true});
  test::showOnce(bare);
  return 0;
}
