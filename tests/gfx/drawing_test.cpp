#include "support/game.hpp"

namespace butai::test {
namespace {

class Drawing : public Game {
 protected:
  Drawing() : Game(Output::Offscreen) {}

  /// Two opaque squares that overlap from x = 45 to 55.
  Ref<Node> addOverlappingPair() {
    Ref<Node> pair = stage().add();
    pair->add<Sprite>(solid(kRed))->setPosition({45, 50});
    pair->add<Sprite>(solid(kRed))->setPosition({55, 50});
    return pair;
  }
};

Image quarters() { return {2, 2, {kRed, kGreen, kBlue, kWhite}}; }
constexpr TextureOptions kSharp{.sampling = {.minify = Filter::Nearest, .magnify = Filter::Nearest}};

/// The definition of each mode, for premultiplied colours.
Rgba8 blended(Blend blend, Color source, Color below) {
  const Color s = source.premultiplied();
  const Color d = below.premultiplied();
  const auto channel = [&](float over, float under) {
    if (blend == Blend::Additive) return std::min(over + under, 1.0F);
    if (blend == Blend::Multiply) return (over * under) + (over * (1 - d.a)) + (under * (1 - s.a));
    return over + (under * (1 - (blend == Blend::Screen ? over : s.a)));
  };
  const Color sum{channel(s.r, d.r), channel(s.g, d.g), channel(s.b, d.b)};
  // Light covers nothing, so it takes only the alpha that its colour needs.
  const float alpha = blend == Blend::Additive ? std::max({d.a, sum.r, sum.g, sum.b}) : s.a + (d.a * (1 - s.a));
  return alpha > 0 ? Color{sum.r / alpha, sum.g / alpha, sum.b / alpha, alpha}.bytes() : Rgba8{};
}

TEST_F(Drawing, FourModesAtThreeAlphasOnOpaqueAndTransparentTargets) {
  constexpr Rgba8 kOrange{200, 100, 40, 255};
  const Ref<Sprite> sprite = addSquare(kOrange);
  for (const float targetAlpha : {1.0F, 0.5F, 0.0F}) {
    for (const Blend blend : {Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen}) {
      for (const float alpha : {1.0F, 0.6F, 0.3F}) {
        const Color below = Color::rgb(0x2850a0, targetAlpha);
        app.setBackground(below);
        sprite->setBlend(blend);
        sprite->setOpacity(alpha);
        EXPECT_TRUE(looksLike(app.pixel({50, 50}), blended(blend, Color::from(kOrange).withAlpha(alpha), below), 3))
            << "mode " << static_cast<int>(blend) << " at " << alpha << " on " << targetAlpha;
      }
    }
  }
}

TEST_F(Drawing, AWhiteTexelBesideAClearBlackOneHasNoRim) {
  app.setBackground({});
  const Image edge{2, 1, {kWhite, {0, 0, 0, 0}}};
  for (const bool premultiplied : {false, true}) {
    stage().root().removeChildren();
    stage().add<Sprite>(Texture(edge, {.premultiplied = premultiplied}), {.size = Vec2(100), .anchor = {0, 0}});
    stage().root().setOpacity(premultiplied ? 0.5F : 1);
    const Image picture = app.screenshot();
    for (int x = 0; x < 100; ++x) EXPECT_TRUE(looksLike(picture.at(x, 50), kWhite, 1)) << x;
  }
}

TEST_F(Drawing, ASpriteIsUprightAndTakesItsRegionTintAndOrder) {
  const Ref<Sprite> sprite = stage().add<Sprite>(Texture(quarters(), kSharp), {.size = Vec2(100), .anchor = {0, 0}});
  EXPECT_EQ(app.pixel({25, 25}), kRed);
  EXPECT_EQ(app.pixel({75, 25}), kGreen);
  EXPECT_EQ(app.pixel({25, 75}), kBlue);
  sprite->setRegion(Rect{1, 1, 1, 1});
  stage().root().setColor({1, 1, 0});
  sprite->setColor({0.5F, 1, 1});
  EXPECT_TRUE(looksLike(app.pixel({25, 25}), {128, 255, 0, 255}));
  const Ref<Sprite> child = sprite->add<Sprite>(solid(kGreen));
  EXPECT_EQ(app.pixel({5, 5}), kGreen);
  child->setOrder(-1);
  EXPECT_TRUE(looksLike(app.pixel({5, 5}), {128, 255, 0, 255}));
}

TEST_F(Drawing, TexturesRepeatAndFilterAsTheyAreTold) {
  const Ref<Sprite> sprite = stage().add<Sprite>(Texture(quarters(), kSharp),
                                                 {.region = Rect{0, 0, 4, 2}, .size = Vec2(100), .anchor = {0, 0}});
  EXPECT_EQ(app.pixel({60, 25}), kGreen);
  sprite->setTexture(sprite->texture()->withSampling({.magnify = Filter::Nearest, .repeatX = true}));
  EXPECT_EQ(app.pixel({60, 25}), kRed);
  sprite->setTexture(sprite->texture()->withSampling({.minify = Filter::Nearest, .mipmaps = Filter::Nearest}));
  sprite->setRegion({});
  sprite->setSize(Vec2(1));
  EXPECT_TRUE(looksLike(app.pixel({0, 0}), {128, 128, 128, 255}));
}

TEST_F(Drawing, ANineSliceKeepsItsBorder) {
  Image frame = Image::filled({6, 6}, kRed);
  for (const IVec2 at : {IVec2(2, 2), IVec2(3, 2), IVec2(2, 3), IVec2(3, 3)}) frame.at(at.x, at.y) = kBlue;
  stage().add<NineSlice>(Texture(frame), {.size = Vec2(80, 60), .anchor = {0, 0}});
  const Image picture = app.screenshot();
  for (const IVec2 at : {IVec2(1, 30), IVec2(78, 30), IVec2(40, 1), IVec2(40, 58)})
    EXPECT_EQ(picture.at(at.x, at.y), kRed);
  for (const IVec2 at : {IVec2(2, 2), IVec2(77, 57)}) EXPECT_EQ(picture.at(at.x, at.y), kBlue);
}

TEST_F(Drawing, ShapesFillConcaveOutlinesAndHaveSmoothStrokes) {
  stage().add<Shape>(Figure::polygon({{0, 0}, {40, 0}, {40, 10}, {10, 10}, {10, 40}, {0, 40}}), {.fill = {1, 0, 0}});
  stage().add<Shape>(Figure::circle(20, {70, 70}), {.fill = {0, 0, 1}, .stroke = {0, 1, 0}, .strokeWidth = 4});
  const Image picture = app.screenshot();
  EXPECT_EQ(picture.at(35, 5), kRed);
  EXPECT_EQ(picture.at(5, 35), kRed);
  EXPECT_EQ(picture.at(15, 15), kBlack);
  EXPECT_EQ(picture.at(70, 70), kBlue);
  EXPECT_EQ(picture.at(70, 50), kGreen);
  EXPECT_TRUE(looksLike(picture.at(85, 85), {0, 128, 0, 255}, 60));
}

TEST_F(Drawing, AFadingGroupDoesNotShowItsOverlap) {
  const Ref<Node> pair = addOverlappingPair();
  pair->setOpacity(0.5F);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {191, 0, 0, 255}));
  pair->setFadesAsGroup(true);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {128, 0, 0, 255}));
  EXPECT_EQ(app.pixel({50, 50}), app.pixel({40, 50}));
  // The next group reuses the target, and must find it clean.
  pair->children()[0]->setPosition({10, 10});
  pair->children()[1]->setPosition({90, 90});
  EXPECT_EQ(app.pixel({50, 50}), kBlack);
}

TEST_F(Drawing, ASilhouetteGoesRoundTheWholeGroupAndHoldsItsWidth) {
  const Ref<Node> pair = addOverlappingPair();
  pair->setSilhouette({.color = {0, 1, 0}, .width = 4});
  Image picture = app.screenshot();
  for (int x = 25; x < 75; ++x) {
    const Rgba8 want = x < 31 || x >= 69 ? kBlack : x < 35 || x >= 65 ? kGreen : kRed;
    EXPECT_TRUE(looksLike(picture.at(x, 50), want)) << x;
  }
  stage().camera().setZoom(2);
  pair->setOpacity(0.5F);
  picture = app.screenshot();
  EXPECT_TRUE(looksLike(picture.at(16, 50), {0, 128, 0, 255}));
  EXPECT_EQ(picture.at(15, 50), kBlack);
}

TEST_F(Drawing, ACustomShaderTakesEachNodesUniformsAndLeavesOthersAlone) {
  const Asset<Shader> shader = Shader(
      "uniform vec4 ink; uniform float amount; uniform sampler2D extra;\n"
      "vec4 effect(vec2 uv) { return mix(tinted(texel(uv)), ink, amount) * texture(extra, uv); }");
  const Ref<Sprite> left = addSquare(kRed, {20, 50});
  const Ref<Sprite> middle = addSquare(kWhite);
  addSquare(kRed, {80, 50});
  left->setShader(shader);
  left->uniforms().set("ink", Color{0, 0, 1});
  left->uniforms().set("amount", 0.5);
  middle->setShader(shader);
  middle->uniforms().set("extra", solid(kGreen));
  EXPECT_TRUE(looksLike(app.pixel({20, 50}), {128, 0, 128, 255}));
  EXPECT_EQ(app.pixel({50, 50}), kGreen);
  EXPECT_EQ(app.pixel({80, 50}), kRed);
}

TEST_F(Drawing, ABrokenShaderIsNamedWithItsLineAndTheLastGoodOneStays) {
  save("ink.glsl", "\xEF\xBB\xBFvec4 effect(vec2 uv) {\r\n return vec4(0, 1, 0, 1); }");
  addSquare(kRed)->setShader("ink.glsl");
  EXPECT_EQ(app.pixel({50, 50}), kGreen);
  save("ink.glsl", "vec4 effect(vec2 uv) {\n\n  return nonsense;\n}");
  reload();
  EXPECT_EQ(app.pixel({50, 50}), kGreen);
  EXPECT_TRUE(mentions(warnings.at(0), "ink.glsl: line 3: ")) << warnings[0];
  save("ink.glsl", "vec4 effect(vec2 uv) { return vec4(0, 0, 1, 1); }");
  reload();
  EXPECT_EQ(app.pixel({50, 50}), kBlue);
}

TEST_F(Drawing, AShaderMayHoldAVersionLineAndJapaneseComments) {
  save("ink.glsl", "// 緑にする\n#version 330 core\nvec4 effect(vec2 uv) { /* 色 */ return vec4(0, 1, 0, 1); }");
  addSquare(kRed)->setShader("ink.glsl");
  EXPECT_EQ(app.pixel({50, 50}), kGreen);
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Drawing, EightTexturesAndAdditiveLightShareADrawCall) {
  const auto colorOf = [](int i) { return Rgba8{static_cast<std::uint8_t>(i * 25), 7, 9, 255}; };
  for (int i = 0; i < 9; ++i) {
    stage()
        .add<Sprite>(solid(colorOf(i), {10, 10}), {.blend = i % 2 == 0 ? Blend::Normal : Blend::Additive})
        ->setPosition({(i * 10) + 5, 50});
    app.step();
    EXPECT_EQ(app.stats().drawing.drawCalls, i < 8 ? 1U : 2U);
  }
  const Image picture = app.screenshot();
  for (int i = 0; i < 9; ++i) EXPECT_EQ(picture.at((i * 10) + 5, 50), colorOf(i));
}

TEST_F(Drawing, SpritesPastTheFirstBuffersSizeAreAllDrawn) {
  const Asset<Texture> dot = solid(kGreen, {1, 1});
  for (int i = 0; i < 10'000; ++i) stage().add<Sprite>(dot, {.anchor = {0, 0}})->setPosition({i % 100, i / 100});
  EXPECT_EQ(app.screenshot(), Image::filled({100, 100}, kGreen));
  app.step(3);
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(Drawing, ALayerIgnoresItsParentsCameraAndALargerWindowGetsMorePixels) {
  addSquare(kRed);
  stage().add<Layer>()->add<Sprite>(solid(kGreen));
  stage().camera().setCenter({20, 50});
  app.setWindowSize({400, 200});
  const Image picture = app.screenshot();
  ASSERT_EQ(picture.size(), IVec2(200, 200));
  EXPECT_EQ(picture.at(160, 100), kRed);
  EXPECT_EQ(picture.at(19, 19), kGreen);
  EXPECT_EQ(picture.at(20, 20), kBlack);
}

class RedStage final : public Stage {
  void create() override { add<Sprite>(solid(kRed, {200, 100})); }
};

TEST_F(Drawing, AFadeGoesThroughItsColourAndAnOverlayShowsWhatIsBelow) {
  app.change<RedStage>({.fade = 1, .color = {0, 0, 1}});
  app.step(1, 0.25);
  EXPECT_TRUE(looksLike(app.pixel({5, 5}), {0, 0, 128, 255}));
  app.step(1, 0.25);
  EXPECT_EQ(app.pixel({5, 5}), kBlue);
  app.step(1, 0.25);
  EXPECT_TRUE(looksLike(app.pixel({5, 5}), {128, 0, 128, 255}));
  app.push<Stage>();
  app.step(1, 0.25);
  addSquare(kGreen);
  EXPECT_EQ(app.pixel({5, 5}), kRed);
  EXPECT_EQ(app.pixel({50, 45}), kGreen);
}

TEST_F(Drawing, APictureUploadedInPiecesIsWhole) {
  Image tall = Image::filled({1024, 1024}, kRed);
  std::fill(tall.pixels.begin() + (1024 * 768), tall.pixels.end(), kGreen);
  save("tall.png", pngOf(tall));
  const Load load = app.assets().loadInBackground({asset<Texture>("tall.png")});
  while (!load.finished()) app.step();
  stage().add<Sprite>("tall.png", {.size = Vec2(100), .anchor = {0, 0}});
  EXPECT_EQ(app.pixel({50, 74}), kRed);
  EXPECT_EQ(app.pixel({50, 75}), kGreen);
  EXPECT_EQ(app.pixel({50, 99}), kGreen);
  // It was uploaded with no mipmaps.
  const Texture smooth = app.assets().get<Texture>("tall.png")->withSampling({.mipmaps = Filter::Linear});
  stage().add<Sprite>(smooth, {.size = Vec2(1), .anchor = {0, 0}});
  EXPECT_TRUE(looksLike(app.pixel({0, 0}), {191, 64, 0, 255}));
  EXPECT_EQ(app.pixel({50, 99}), kGreen);
}

}  // namespace
}  // namespace butai::test
