#include <ranges>

#include "butai/scene/flipbook.hpp"
#include "butai/scene/sprite.hpp"
#include "support/fuzzed_files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  static test::BareScene bare;
  (void)SpriteSheet::recognizes({data, size});
  const Result<SpriteSheet> sheet = SpriteSheet::load("sheet", test::FuzzedFiles({data, size}));
  if (!sheet) return 0;
  const Asset<TexturedAtlas> textured =
      TexturedAtlas::from(*sheet, std::vector(sheet->pages.size(), Image::filled({24, 10})));
  const Ref<Flipbook> book = bare.scene->root().add<Flipbook>(textured);
  const std::vector<std::string> clips = sheet->clipNames();
  for (const std::string& clip : clips | std::views::take(8)) book->play(clip);
  for (const SheetFrame& region : sheet->regions | std::views::take(8)) {
    bare.scene->root().add<Sprite>(SheetRegion{textured, region.name});
    bare.scene->root().add<NineSlice>(SheetRegion{textured, region.name}, {.size = Vec2(50, 3)});
  }
  test::showOnce(bare);
  return 0;
}
