// What a browser does to its context is done here by hand. tests/web/lost-context.test.ts has the real thing.

#include <gmock/gmock.h>

#include "butai/gfx/internal/draw_context.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

struct LostDevice : SmallApp {
  LostDevice() { gfx::DrawContext::of(app.renderer()).keepsPixels = true; }
  void lose() { gfx::DrawContext::replaceDevice(app.renderer(), gfx::Backend::OpenGl); }
};

TEST_F(LostDevice, AGamesOwnPixelsComeBackWithWhatWasWrittenIntoThem) {
  Texture texture(Image::filled({40, 40}, kRed), {.sampling = {.mipmaps = Filter::Nearest}});
  const Ref<Sprite> sprite = stage().add<Sprite>(texture);
  sprite->setPosition({50, 50});
  sprite->setScale(0.5F);
  app.step();
  texture.write({0, 0}, Image::filled({20, 40}, kGreen));
  app.step();
  texture.write({20, 20}, Image::filled({20, 20}, kBlue));
  for (int i = 0; i < 2; ++i) {
    lose();
    EXPECT_EQ(boxOf(kGreen), (Rect{40, 40, 10, 20}));
    EXPECT_EQ(boxOf(kRed), (Rect{50, 40, 10, 10}));
    EXPECT_EQ(boxOf(kBlue), (Rect{50, 50, 10, 10}));
  }
}

TEST_F(LostDevice, AnUploadThatWasHalfDoneStartsAgain) {
  const Texture texture = solid(kRed);
  for (int i = 0; i < 3; ++i) ASSERT_EQ(app.renderer().upload(texture, 400).value(), gfx::Upload::InProgress);
  lose();
  stage().add<Sprite>(texture)->setPosition({50, 50});
  EXPECT_EQ(boxOf(kRed), (Rect{40, 40, 20, 20}));
}

TEST_F(LostDevice, ATargetIsTransparentAndSaysThatItNeedsDrawing) {
  const Target target({2, 2});
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(target.needsDrawing());
    app.renderer().beginFrame(target);
    EXPECT_EQ(app.renderer().read(target).at(1, 1), Rgba8{});
    app.renderer().clear({1, 0, 0, 1});
    app.step();
    EXPECT_FALSE(target.needsDrawing());
    EXPECT_EQ(app.renderer().read(target).at(1, 1), kRed);
    lose();
  }
}

TEST_F(LostDevice, TheRendererKeepsItsSettings) {
  app.renderer().setSkinning(gfx::Skinning::Processor);
  lose();
  EXPECT_EQ(app.renderer().skinning(), gfx::Skinning::Processor);
}

}  // namespace
}  // namespace butai::test
