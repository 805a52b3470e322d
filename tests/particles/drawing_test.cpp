#include "support/process.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

std::string effectFile(std::string_view emitter) {
  return R"({"format": "butai-particles", "version": 1, "emitters": [{)" + std::string(emitter) + "}]}";
}

struct DrawnParticles : SmallApp {
  DrawnParticles() { save("white.png", Image::filled({4, 4}, kWhite)); }

  /// One white square, still, in the middle of the screen, for a second.
  static ParticleEmitter square() { return {.burst = 1, .speed = 0, .image = "white.png", .size = 20}; }

  Ref<Particles> show(const ParticleEmitter& emitter) {
    app.stage().root().removeChildren();
    const Ref<Particles> particles = app.stage().add<Particles>(emitter);
    particles->setPosition({100, 50});
    return particles;
  }
};

TEST_F(DrawnParticles, ColourSizeAndSpinFollowTheirCurves) {
  ParticleEmitter emitter = square();
  emitter.spin = 360;
  emitter.color = Color{1, 1, 0};
  emitter.colorOverLife = {{0, {}}, {0.5F, {0, 1, 1}}};
  emitter.sizeOverLife = {{0, 1}, {1, 3}};
  emitter.spinOverLife = {{0, 1}, {0.5F, 0}};
  show(emitter);
  app.step(30);
  EXPECT_NEAR(app.pixel({100, 50}).r, 0, 2);
  EXPECT_EQ(app.pixel({100, 50}).b, 0);
  EXPECT_EQ(inked(), (Rect{80, 30, 40, 40}));  // It has turned by a quarter, and stopped.
  app.step(15);
  EXPECT_EQ(boxOf(kGreen), (Rect{75, 25, 50, 50}));
  app.step(15);
  EXPECT_TRUE(inked().empty());
}

TEST_F(DrawnParticles, AdditiveOnesAddUp) {
  ParticleEmitter emitter = square();
  emitter.burst = 3;
  emitter.color = Color::rgb(0x301000);
  show(emitter);
  app.step();
  EXPECT_EQ(app.pixel({100, 50}), (Rgba8{0x30, 0x10, 0, 255}));
  emitter.blend = Blend::Additive;
  show(emitter);
  app.step();
  EXPECT_EQ(app.pixel({100, 50}), (Rgba8{0x90, 0x30, 0, 255}));
}

TEST_F(DrawnParticles, WorldOnesStayWhenTheParentTurnsAndLocalOnesFollow) {
  for (const ParticleSpace space : {ParticleSpace::World, ParticleSpace::Local}) {
    ParticleEmitter emitter = square();
    emitter.space = space;
    emitter.offset = {30, 0, 0};
    const Ref<Particles> particles = show(emitter);
    const Ref<Node> parent = app.stage().add();
    parent->setPosition(particles->position());
    particles->setParent(*parent);
    particles->setPosition({0, 0});
    app.step();
    parent->setRotation(90);
    app.step();
    EXPECT_EQ(inked().center(), space == ParticleSpace::World ? Vec2(130, 50) : Vec2(100, 80));
    EXPECT_EQ(particles->worldBounds(), inked());
  }
}

TEST_F(DrawnParticles, StretchAlongTheirMotionAndPlayTheirFrames) {
  Image sheet = Image::filled({8, 4}, kRed);
  for (int i = 0; i < 16; ++i) sheet.at(4 + (i % 4), i / 4) = kBlue;
  save("sheet.png", sheet);
  show({.burst = 1, .speed = 20, .spread = 0, .image = "sheet.png", .grid = {2, 1}, .size = 10, .stretch = 1});
  app.step(15);
  EXPECT_EQ(inked(), (Rect{95, 30, 10, 30}));
  EXPECT_EQ(app.pixel({100, 45}), kRed);
  app.step(30);
  EXPECT_EQ(app.pixel({100, 35}), kBlue);
}

TEST_F(DrawnParticles, ASaveChangesTheLivingAndABrokenOneChangesNothing) {
  const std::string common = R"("burst": 1, "lifetime": 9, "speed": 0, "size": 20, "image": "..\\white.png", )";
  save("fx/a.json", effectFile(common + R"("colorOverLife": ["#ff0000"])"));
  const Ref<Particles> particles = app.stage().add<Particles>("fx/a.json");
  particles->setPosition({100, 50});
  app.step();
  particles->setPosition({0, 0});
  EXPECT_EQ(app.pixel({100, 50}), kRed);
  save("fx/a.json", effectFile(common + R"("colorOverLife": ["#00ff00"] )"));
  app.step();
  EXPECT_EQ(inked(), (Rect{90, 40, 20, 20}));
  EXPECT_EQ(app.pixel({100, 50}), kGreen);
  save("white.png", Image::filled({4, 2}, kWhite));
  save("fx/a.json", effectFile(common).substr(0, 70));
  app.step();
  EXPECT_EQ(boxOf(kGreen), (Rect{90, 45, 20, 10}));
  EXPECT_TRUE(warnedOf("fx/a.json"));
}

TEST_F(DrawnParticles, AMissingImageIsNamedAndDrawnAsDots) {
  save("a.json", effectFile(R"("burst": 1, "speed": 0, "size": 40, "image": "gone.png")"));
  app.stage().add<Particles>("a.json")->setPosition({100, 50});
  app.step();
  EXPECT_TRUE(warnedOf("gone.png"));
  EXPECT_GT(app.pixel({100, 50}).r, 240);
  EXPECT_EQ(app.pixel({82, 32}), kBlack);
}

TEST(RenderedEffect, ShowsABurstAtItsFullestAndNamesAFault) {
  const TempFolder folder;
  const std::string picture = folder.path("out.png");
  const auto render = [&](const std::string& file) {
    return runProgram({programPath("butai"), "render", file, "-o", picture});
  };
  ASSERT_EQ(render(sourcePath("assets/effects/sparks.json")).status, 0);
  const Image image = Image::load(picture).value();
  const Rect sparks = boxOf(image, [&](Rgba8 pixel) { return pixel != image.at(0, 0); });
  EXPECT_GT(sparks.width, image.width / 2);
  EXPECT_GT(sparks.x, 0);
  EXPECT_FALSE(boxOf(image, [](Rgba8 pixel) { return pixel.r > 240; }).empty());

  const Finished failed = render(folder.write("bad.json", effectFile(R"("gravty": [0, 1])")));
  EXPECT_EQ(failed.status, 1);
  EXPECT_NE(failed.err.find("bad.json: emitters[0].gravty"), std::string::npos) << failed.err;
  EXPECT_EQ(Image::load(picture).value(), image);
}

}  // namespace
}  // namespace butai::test
