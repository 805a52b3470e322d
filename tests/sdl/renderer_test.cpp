#include <optional>

#include <gmock/gmock.h>

#include "canvas.hpp"
#include "support/examples.hpp"
#include "support/swatches.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

sdl::Character swatches(const SdlCanvas& canvas, const std::vector<Swatch>& slots, Rgba8 texel = kStraightTexel) {
  const Bytes page = encodePng(Image::filled({2, 2}, texel)).value();
  sdl::Character character(
      sdl::loadRigFromMemory(canvas.renderer, {asBytes(swatchSkeleton(slots)), swatchAtlas(), {page}}).value());
  character.setPosition({0, 20});
  character.update(0);
  return character;
}

Rgba8 drawnPixel(const SdlCanvas& canvas, const sdl::Character& character) {
  Rgba8 pixel;
  SDL_ReadSurfacePixel(canvas.picture(character, kBackground).get(), 3, 12, &pixel.r, &pixel.g, &pixel.b, &pixel.a);
  return pixel;
}

TEST(SdlRenderer, EachBlendModeFadesAlikeWithStraightAndPremultipliedPages) {
  for (const std::string driver : {"opengl", "software"}) {
    const SdlCanvas canvas(driver.c_str(), {32, 32});
    for (const Blend blend : kBlends) {
      const Blend shown = driver == "software" && blend == Blend::Screen ? Blend::Additive : blend;
      for (const char* light : {"ffffffff", "ff80c080", "ffffff20"}) {
        for (const Rgba8 texel : {kStraightTexel, kPremultipliedTexel}) {
          EXPECT_TRUE(isNear(drawnPixel(canvas, swatches(canvas, {{blend, light}}, texel)),
                             shaded({shown, light}, kBackground), 2))
              << driver << " " << static_cast<int>(blend) << " " << light;
        }
      }
    }
  }
}

TEST(SdlRenderer, ADarkPageIsToldByItsEdgesOrTheOtherPagesOrElseWarnedOf) {
  const SdlCanvas canvas("software", {32, 32});
  constexpr Rgba8 kSolid = {80, 80, 80, 255}, kSoft = {80, 80, 80, 128};
  const Bytes flat = encodePng(Image::filled({2, 2}, kSoft)).value();
  const Bytes edged = encodePng({2, 2, {kSolid, kSolid, kSoft, kSoft}}).value();
  const std::string skeleton = swatchSkeleton({{}}), atlas = swatchAtlas() + "\nsecond.png\nsize: 2, 2\n";
  const auto told = sdl::loadRigFromMemory(canvas.renderer, {asBytes(skeleton), atlas, {flat, edged}}).value();
  EXPECT_TRUE(told.warnings().empty());
  sdl::Character character(told);
  character.setPosition({0, 20});
  character.update(0);
  EXPECT_TRUE(isNear(drawnPixel(canvas, character), drawnPixel(canvas, swatches(canvas, {{}}, {40, 40, 40, 128})), 1));
  const auto guessed = sdl::loadRigFromMemory(canvas.renderer, {asBytes(skeleton), atlas, {flat, flat}}).value();
  EXPECT_TRUE(guessed.premultiplied());
  EXPECT_EQ(guessed.warnings().size(), 2U);
}

TEST(SdlRenderer, TwoColourTintIsExactInNormalAndAdditiveSlots) {
  const SdlCanvas canvas("opengl", {32, 32});
  const Swatch back = {Blend::Normal, "80ff40c0", "ff4080"}, front = {Blend::Additive, "ff202080", "0040ff"};
  EXPECT_TRUE(isNear(drawnPixel(canvas, swatches(canvas, {back, front})), shaded(front, shaded(back, kBackground)), 2));
}

TEST(SdlRenderer, ARigMayOutliveItsRenderer) {
  std::optional<SdlCanvas> canvas(std::in_place, "software", IVec2(32, 32));
  const sdl::Character character = swatches(*canvas, {{}});
  EXPECT_NE(character.texturedRig().texture(0).premultiplied.get(), nullptr);
  canvas.reset();
  EXPECT_EQ(character.texturedRig().texture(0).premultiplied.get(), nullptr);
  EXPECT_FALSE(character.draw());
}

TEST(SdlRenderer, LoadsFromJapanesePathsAndNamesABadPage) {
  const SdlCanvas canvas("software", {32, 32});
  const TempFolder folder;
  const std::string skeleton = folder.write("素材/舞台.json", swatchSkeleton({{}}));
  folder.write("素材/舞台.atlas", swatchAtlas("", "絵.png"));
  folder.write("素材/絵.png", "junk");
  EXPECT_THAT(sdl::loadRig(canvas.renderer, skeleton).error().message(), HasSubstr("絵.png: not an image"));
  folder.write("素材/絵.png", asText(encodePng(Image::filled({2, 2}, kStraightTexel)).value()));
  EXPECT_FALSE(sdl::loadRig(canvas.renderer, skeleton).value().premultiplied());
}

TEST(OwnRenderer, TheManualShowsTheExampleWhichDrawsTheFox) {
  EXPECT_THAT(readText(sourcePath("docs/embedding.md")), HasSubstr(readText(sourcePath("examples/own-renderer.cpp"))));
  const Image picture = lastFrameOf("example-own-renderer", 1);
  const auto isFur = [](Rgba8 pixel) { return pixel.r > 200 && pixel.g < 170 && pixel.b < 110; };
  EXPECT_GT(std::ranges::count_if(picture.pixels, isFur), 5000);
}

}  // namespace
}  // namespace butai::test
