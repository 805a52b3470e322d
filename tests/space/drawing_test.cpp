// Models and 3D layers, pixel by pixel.

#include <algorithm>

#include "space.hpp"

namespace butai::test {
namespace {

class ModelPixels : public SpaceGame {
 protected:
  ModelPixels() : SpaceGame(Output::Offscreen) {}

  testing::AssertionResult shows(Vec2 point, Rgba8 color) { return looksLike(app.pixel(point), color); }

  /// How many pixels of a row have a colour.
  int countInRow(int y, Rgba8 color) {
    const Image picture = app.screenshot();
    int count = 0;
    for (int x = 0; x < picture.width; ++x) count += picture.at(x, y) == color ? 1 : 0;
    return count;
  }

  /// How many red pixels have the background within two pixels of them.
  int cracks() {
    const Image picture = app.screenshot();
    int count = 0;
    for (int y = 2; y < picture.height - 2; ++y) {
      for (int x = 2; x < picture.width - 2; ++x) {
        bool bare = false;
        for (int i = 0; i < 25; ++i) bare = bare || picture.at(x + (i % 5) - 2, y + (i / 5) - 2) == kBlack;
        count += bare && picture.at(x, y) == kRed ? 1 : 0;
      }
    }
    return count;
  }
};

constexpr Color kPureRed{1, 0, 0};
constexpr Outline kGreenOutline{.color = {0, 1, 0}, .width = 4};

TEST_F(ModelPixels, WhatIsNearerHidesWhatIsAddedLater) {
  addBox(kRed, {0, 0, 1});
  const Ref<Model> other = addBox(kBlue, {1, 0, 0});
  EXPECT_TRUE(shows({55, 50}, kRed));
  EXPECT_TRUE(shows({65, 50}, kBlue));
  other->setPosition({1, 0, 2});
  EXPECT_TRUE(shows({55, 50}, kBlue));
}

TEST_F(ModelPixels, TranslucentThingsAreSortedFromTheFarToTheNear) {
  addBox(kRed, {0, 0, 6})->setOpacity(0.5F);
  const Ref<Billboard> board = space->add<Billboard>({.pixelsPerUnit = 10});
  board->setPosition({0, 0, 3});
  board->add<Sprite>(solid(kGreen))->setOpacity(0.5F);
  addBox(kWhite)->setMaterial(0, {.color = {0, 0, 1, 0.5F}, .alpha = model::Alpha::Blend});
  EXPECT_TRUE(shows({50, 50}, {128, 64, 32, 255}));
}

TEST_F(ModelPixels, AModelSitsBetweenTwoSprites) {
  addSquare(kRed, {35, 50});
  const Ref<Model> box = stage().add<Model>(model::box(Vec3(20)), kUnlit);
  box->setColor({0, 1, 0});
  addSquare(kBlue, {65, 50});
  for (const float z : {-20.0F, 20.0F}) {
    box->setPosition({50, 50, z});
    EXPECT_TRUE(shows({30, 50}, kRed)) << z;
    EXPECT_TRUE(shows({43, 50}, kGreen)) << z;
    EXPECT_TRUE(shows({57, 50}, kBlue)) << z;
  }
}

TEST_F(ModelPixels, InA2DLayerALaterModelCoversANearerOneAndEachHidesItsOwnFarSide) {
  const Ref<Model> first = stage().add<Model>(model::box(Vec3(20)), kUnlit);
  first->setPosition({50, 50, 30});
  first->setColor(kPureRed);
  const Ref<Model> second = stage().add<Model>(model::box(Vec3(10)), kUnlit);
  second->setPosition({50, 50, -30});
  second->add<Model>(model::box({20, 2, 2}), kUnlit)->setColor({0, 0, 1});
  EXPECT_TRUE(shows({50, 50}, kWhite));
  EXPECT_TRUE(shows({56, 50}, kBlue));
  EXPECT_TRUE(shows({50, 40}, kRed));
}

TEST_F(ModelPixels, TheOutlineFollowsASkinnedPose) {
  const Ref<Model> arm = space->add<Model>(armOf(kPureRed), {.shading = Shading::Unlit, .outline = kGreenOutline});
  EXPECT_TRUE(shows({50, 8}, kGreen));
  EXPECT_TRUE(shows({28, 30}, kBlack));
  arm->play(0, "swing");
  app.step(1, 1);
  EXPECT_TRUE(shows({50, 8}, kBlack));
  EXPECT_TRUE(shows({32, 30}, kRed));
  EXPECT_TRUE(shows({28, 30}, kGreen));
  EXPECT_TRUE(shows({24, 30}, kBlack));
  EXPECT_EQ(cracks(), 0);
}

TEST_F(ModelPixels, TheOutlineHoldsItsWidthAndHasNoCracksAtHardEdges) {
  space->camera().setPerspective(40);
  const Ref<Model> box = addBox(kRed, {0, 0, 0}, 3);
  const ModelEffect outline = box->addEffect(kGreenOutline);
  for (const float z : {10.0F, 0.0F, -30.0F}) {
    box->setPosition({0, 0, z});
    box->setRotation({0, 0, 0});
    EXPECT_NEAR(countInRow(50, kGreen), 8, 1) << z;
    box->setRotation({35, 40, 10});
    EXPECT_EQ(cracks(), 0) << z;
  }
  outline.remove();
  EXPECT_EQ(countInRow(50, kGreen), 0);
  EXPECT_GT(cracks(), 0);

  space->remove();
  const Ref<Model> flat = stage().add<Model>(armOf(kPureRed), {.height = 40, .shading = Shading::Unlit});
  flat->setPosition({50, 70});
  flat->addEffect(kGreenOutline);
  EXPECT_NEAR(countInRow(40, kGreen), 8, 1);
  EXPECT_EQ(cracks(), 0);
}

TEST_F(ModelPixels, EffectsAreSkinnedAndDrawnInTheirOrder) {
  const Ref<Model> arm = space->add<Model>(armOf(kPureRed), kUnlit);
  arm->play(0, "swing");
  app.step(1, 1);
  const ModelShader paint("uniform vec4 color; vec4 effect(vec2 uv) { return color; }");
  const ModelEffect first = arm->addEffect(paint);
  first.uniforms().set("color", Color{0, 0, 1});
  arm->addEffect(paint, {.blend = Blend::Additive}).uniforms().set("color", Color{0, 1, 0});
  EXPECT_TRUE(shows({35, 30}, {0, 255, 255, 255}));
  first.remove();
  EXPECT_TRUE(shows({35, 30}, {255, 255, 0, 255}));
  arm->clearEffects();
  arm->addEffect(ModelShader("vec3 displace() { return vec3(4, 0, 0); } vec4 effect(vec2 uv) { return vec4(1); }"));
  EXPECT_TRUE(shows({35, 30}, kRed));
  EXPECT_TRUE(shows({75, 30}, kWhite));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(ModelPixels, ABrokenShaderNamesItsLineAndTheLastGoodOneStays) {
  save("glow.glsl", "vec4 effect(vec2 uv) { return vec4(0, 1, 0, 1); }");
  addBox(kRed)->addEffect("glow.glsl");
  EXPECT_TRUE(shows({50, 50}, kGreen));
  save("glow.glsl", "// Two lines down.\nvec4 effect(vec2 uv) {\n  return nothing;\n}");
  reload();
  EXPECT_TRUE(shows({50, 50}, kGreen));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "glow.glsl: line 3")) << warnings[0];
  save("glow.glsl", "vec4 effect(vec2 uv) { return vec4(0, 0, 1, 1); }");
  reload();
  EXPECT_TRUE(shows({50, 50}, kBlue));
}

TEST_F(ModelPixels, TheSunLightsShadesAndCastsAShadow) {
  space->setLighting({.ambient = {0.2F, 0.2F, 0.2F}, .sun = {0.5F, 0.5F, 0.5F}, .direction = {3, 0, -4}});
  const Ref<Model> wall = space->add<Model>(model::box({10, 10, 0.1F}));
  const Ref<Model> caster = addBox(kRed, {-3, 0, 4}, 1);
  constexpr Rgba8 kSunlit{153, 153, 153, 255};
  EXPECT_TRUE(shows({50, 20}, kSunlit));
  EXPECT_TRUE(shows({50, 50}, {51, 51, 51, 255}));
  caster->setCastsShadow(false);
  EXPECT_TRUE(shows({50, 50}, kSunlit));
  wall->setShading(Shading::Toon);
  EXPECT_TRUE(shows({50, 50}, {179, 179, 179, 255}));
}

TEST_F(ModelPixels, MirroredModelsShowTheirOutside) {
  space->setLighting({.ambient = {0, 0, 0}, .sun = {1, 1, 1}, .direction = {0, 0, -1}});
  model::Description bound = armModel();
  for (Vec3& position : bound.meshes[0].positions) position.z = -position.z;
  for (Vec3& normal : bound.meshes[0].normals) normal = {-normal.x, -normal.y, normal.z};
  for (model::Joint& joint : bound.skins[0].joints) joint.inverseBind[2].z = -1;
  model::Description mirrored = armModel();
  mirrored.nodes[0].scale.z = -1;
  addBox(kRed, {0, 1, 0}, 0.5F);  // Within the arm.
  for (const model::Description& description : {bound, mirrored}) {
    const Ref<Model> arm = space->add<Model>(TexturedModel(built(description)));
    EXPECT_TRUE(shows({50, 40}, kWhite));
    arm->setScale({-1, 1, 1});
    EXPECT_TRUE(shows({50, 40}, kWhite));
    arm->remove();
  }
}

TEST_F(ModelPixels, MorphTargetsAndVertexColoursShow) {
  model::Mesh mesh = model::box(Vec3(2));
  mesh.colors.assign(mesh.positions.size(), kBlue);
  mesh.targets = {{"aside", std::vector(mesh.positions.size(), Vec3(6, 0, 0))}};
  model::Description description = model::Description::fromMesh(mesh, {.texture = {0}});
  description.meshes[0].uvs.clear();
  description.pictures = {{.path = "lost.png", .missing = true}};
  space->add<Model>(TexturedModel(built(description)), kUnlit)->instance().setMorphWeight("aside", 0.5F);
  app.step();
  EXPECT_TRUE(shows({50, 50}, kBlack));
  EXPECT_TRUE(shows({80, 50}, kBlue));
}

TEST_F(ModelPixels, AMissingTextureIsChecksUntilItIsSavedOrSwapped) {
  save("sign.obj",
       "mtllib sign.mtl\nusemtl paint\nv -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\n"
       "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
  save("sign.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n");
  const Ref<Model> sign = space->add<Model>("sign.obj", kUnlit);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "paint.png")) << warnings[0];
  EXPECT_TRUE(shows({25, 15}, {255, 0, 255, 255}));

  Image picture = Image::filled({16, 16}, kBlue);
  for (int i = 0; i < 64; ++i) picture.at(i % 8, i / 8) = kRed;
  save("paint.png", pngOf(picture));
  reload();
  EXPECT_TRUE(shows({30, 30}, kRed));
  EXPECT_TRUE(shows({70, 30}, kBlue));
  EXPECT_TRUE(shows({30, 70}, kBlue));
  sign->setTexture("paint", solid(kGreen));
  EXPECT_TRUE(shows({30, 30}, kGreen));
  sign->setTexture("paint", {});
  EXPECT_TRUE(shows({30, 30}, kRed));
}

TEST_F(ModelPixels, BillboardsFaceTheCameraAndGoBehindModels) {
  space->camera().setPosition({20, 0, 0});
  const Ref<Billboard> board = space->add<Billboard>({.pixelsPerUnit = 10});
  board->add<Sprite>(solid(kRed))->setPosition({-30, -30});
  board->add<Flipbook>(Asset<Texture>(solid(kGreen)), {.grid = FlipbookGrid{.count = {1, 1}}})->setPosition({30, -30});
  board->add<Particles>(ParticleEmitter{.burst = 1, .speed = 0, .texture = solid(kBlue), .size = 20})
      ->setPosition({-30, 30});
  addBox(kWhite, {3, 3, 4});
  addBox(kWhite, {-3, 3, -4});
  app.step();
  EXPECT_TRUE(shows({25, 20}, kRed));
  EXPECT_TRUE(shows({15, 20}, kWhite));
  EXPECT_TRUE(shows({85, 20}, kGreen));
  EXPECT_TRUE(shows({20, 80}, kBlue));
}

TEST_F(ModelPixels, ACharacterStandsOnABillboardAsItDoesIn2D) {
  space->camera().setPosition({20, 0, 0});
  const Ref<Billboard> board = space->add<Billboard>({.pixelsPerUnit = 40});
  board->setPosition({0, -4, 0});
  board->add<Character>(sourcePath("assets/fox/fox.json"));
  app.step();
  const Image standing = app.screenshot();
  addBox(kBlue, {8, 0, 0}, 12);
  EXPECT_EQ(countInRow(50, kBlue), 100);

  space->remove();
  const Ref<Character> fox = stage().add<Character>(sourcePath("assets/fox/fox.json"));
  fox->setPosition({50, 90});
  fox->setScale(0.25F);
  app.step();
  EXPECT_LT(countInRow(50, kBlack), 90);
  EXPECT_TRUE(std::ranges::equal(standing.pixels, app.screenshot().pixels,
                                 [](Rgba8 a, Rgba8 b) { return static_cast<bool>(looksLike(a, b)); }));
}

}  // namespace
}  // namespace butai::test
