// Effects with each other, and with the rest of a scene.

#include <limits>

#include "support/allocations.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

constexpr const char* kShift =
    "uniform vec2 shift;\nvec4 effect(vec2 uv) { return texel(uv - shift * uv / worldPosition.xy); }";

struct Effects : SmallApp {};

TEST_F(Effects, RunInTheirOrderAndNestAndComeOff) {
  const Ref<Node> outer = stage().add();
  const Ref<Sprite> square = outer->add<Sprite>(solid(kBlue));
  square->setPosition({50, 50});
  square->setEffect({Flash{1, {1, 0, 0}}, ColorGrade{.hue = 120}});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), kGreen));
  PostEffects& chain = square->postEffects();
  square->setEffect({chain.get<ColorGrade>(), chain.get<Flash>(), Blur{5}, Blur{1}});
  EXPECT_EQ(chain.get<Blur>(1).radius, 1);
  const Rgba8 edge = app.pixel({62, 50});
  EXPECT_GT(edge.r, 40);
  outer->setEffect({ColorGrade{.hue = 120}, Bloom{.threshold = 1}});
  EXPECT_TRUE(looksLike(app.pixel({62, 50}), {0, edge.r, 0, 255}));
  chain.remove<Blur>();
  EXPECT_EQ(inked(), (Rect{40, 40, 20, 20}));
  square->setEffect({});
  outer->setEffect({});
  EXPECT_EQ(boxOf(kBlue), (Rect{40, 40, 20, 20}));
}

TEST_F(Effects, ThatChangeNothingCostNoDrawCall) {
  addSquare(kRed);
  addSquare(kBlue)->setEffect({Blur{0}, Blur{std::numeric_limits<float>::quiet_NaN()}, Bloom{0}, Flash{0}, ColorGrade{},
                               Vignette{0}, ShaderEffect{}});
  addSquare(kGreen);
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(Effects, OwnShaderReadsTheWholePictureInLogicalPixelsAndFollowsItsFile) {
  app.setWindowSize({400, 200});
  save("shift.glsl", kShift);
  const Ref<Sprite> square = addSquare(kRed);
  square->setEffect(ShaderEffect{"shift.glsl"});
  square->postEffects().get<ShaderEffect>().uniforms.set("shift", Vec2(30, 10));
  EXPECT_EQ(boxOf(kRed), (Rect{140, 100, 40, 40}));
  square->postEffects().get<ShaderEffect>().reach = 20;
  EXPECT_NEAR(inked().high().x, 160, 1);
  square->setOpacity(0.5F);
  EXPECT_TRUE(looksLike(app.pixel({75, 60}), {128, 0, 0, 255}));
  EXPECT_EQ(warnings, Log{});
  save("shift.glsl", "uniform vec2 shifts;\nvec4 effect(vec2 uv) { return texel(uv).grba; }");
  app.step(2);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {0, 128, 0, 255}));
  EXPECT_TRUE(warnedOf("shifts"));
}

TEST_F(Effects, AShaderThatDoesNotCompileIsReportedOnceAndChangesNothing) {
  const ShaderEffect broken{Shader("\nnonsense", "broken.glsl")};
  const Ref<Sprite> square = addSquare(kRed);
  for (int frame = 0; frame < 3; ++frame) {
    square->setEffect(broken);
    EXPECT_EQ(boxOf(kRed), (Rect{40, 40, 20, 20}));
  }
  EXPECT_TRUE(warnedOf("broken.glsl") && warnedOf("line 2"));
}

TEST_F(Effects, AClipCutsTheResultWhichDoesNotFadeTowardItsEdge) {
  for (const float degrees : {0.0F, 30.0F}) {
    const Ref<Node> window = stage().add();
    window->setPosition({100, 50});
    window->setRotation(degrees);
    window->setClipRect(Rect{-20, -20, 40, 40});
    const Ref<Node> content = window->add();
    content->add<Sprite>(solid(kWhite))->setScale(20);
    content->add<Layer3D>();  // It clears the depth, which shares its memory with the masks.
    const Image plain = app.screenshot();
    for (const Ref<Node>& blurred : {window, content}) {
      blurred->setEffect(Blur{6});
      const Image image = app.screenshot();
      for (std::size_t i = 0; i < plain.pixels.size(); ++i) ASSERT_TRUE(looksLike(image.pixels[i], plain.pixels[i]));
      blurred->setEffect({});
    }
    window->remove();
  }
}

TEST_F(Effects, FollowTheCameraAndTakeInASilhouette) {
  const Ref<Sprite> square = addSquare(kRed, {500, 500});
  square->setSilhouette({.color = {0, 0, 1}, .width = 3});
  square->setEffect(Flash{});
  stage().camera().setCenter({500, 500});
  stage().camera().setZoom(2);
  EXPECT_EQ(boxOf(kWhite), (Rect{77, 27, 46, 46}));
}

TEST_F(Effects, InA3DLayerStayBehindWhatIsNearer) {
  const Ref<Layer3D> space = stage().add<Layer3D>();
  space->camera().orbit({0, 0, 0}, 0, 89, 4);
  const Ref<Model> nearer = space->add<Model>(model::plane({0.5F, 0.5F}), {.shading = Shading::Unlit});
  nearer->setPosition({0, 1, 0});
  nearer->setColor({0, 0, 1});
  space->add<Model>(model::plane({2, 2}))->setEffect(Flash{1, {1, 0, 0}});
  EXPECT_EQ(app.pixel({100, 50}), kBlue);
  EXPECT_EQ(app.pixel({120, 50}), kRed);
  space->setEffect(ColorGrade{.hue = 120});
  EXPECT_TRUE(looksLike(app.pixel({100, 50}), kRed));
  EXPECT_TRUE(looksLike(app.pixel({120, 50}), kGreen));
}

TEST_F(Effects, OnTheAppTakeInTheBackgroundAndOverlaysAndOutlastAStage) {
  app.setBackground({1, 0, 0});
  app.setEffect(ColorGrade{.hue = 120});
  app.change<Stage>();
  app.push<Stage>();
  app.step();
  addSquare(kGreen);
  EXPECT_TRUE(looksLike(app.pixel({5, 5}), kGreen));
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), kBlue));
  app.setEffect({});
  EXPECT_EQ(app.pixel({5, 5}), kRed);
}

TEST_F(Effects, ActionsFlashAndBlurAndMayBeRunAgainOrLoseTheirNode) {
  const Ref<Sprite> square = addSquare(kRed);
  for (int time = 0; time < 2; ++time) {
    square->run(flash(1s));
    app.step(1, 0.25);
    EXPECT_TRUE(looksLike(app.pixel({50, 50}), {255, 191, 191, 255}));
    app.step(1, 1);
    EXPECT_EQ(app.pixel({50, 50}), kRed);
  }
  const ActionHandle cancelled = square->run(flash(1s));
  app.step(1, 0.25);
  cancelled.cancel();
  EXPECT_EQ(app.pixel({50, 50}), kRed);
  square->run(sequence(blurTo(8, 1s), blurTo(0, 1s)));
  app.step(1, 0.25);
  EXPECT_FLOAT_EQ(square->postEffects().get<Blur>().radius, 2);
  app.step(1, 1);
  EXPECT_FLOAT_EQ(square->postEffects().get<Blur>().radius, 6);
  square->remove();
  app.step();
  EXPECT_EQ(inked(), Rect{});
}

using EffectsWithNoDevice = Game;

TEST_F(EffectsWithNoDevice, AreAnimatedWithoutAllocating) {
  const Ref<Sprite> square = addSquare(kRed);
  ShaderEffect own{Shader(kShift)};
  const auto animate = [&] {
    for (int frame = 0; frame < 20; ++frame) {
      const auto amount = static_cast<float>(frame);
      own.uniforms.set("shift", Vec2(amount));
      square->setEffect({Blur{amount}, Bloom{amount}, own, ColorGrade{.hue = amount}, Flash{amount / 20}});
      app.postEffects().get<Vignette>().strength = amount / 20;
      app.step();
    }
  };
  animate();
  const std::size_t before = allocations().calls;
  animate();
  EXPECT_EQ(allocations().calls, before);
  EXPECT_GT(app.stats().drawing.drawCalls, 10U);
}

}  // namespace
}  // namespace butai::test
