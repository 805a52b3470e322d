#include <gmock/gmock.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "butai/scene/particles.hpp"

#include "particles/emitter_state.hpp"
#include "particles/quad_builder.hpp"
#include "support/allocations.hpp"
#include "support/bare_scene.hpp"
#include "support/files.hpp"

namespace butai {
namespace {

std::string cocosText(const std::string& name) {
  return test::readText(test::sourcePath("tests/particles/data/cocos/" + name + ".plist"));
}

/// With keys put first, where they take the place of any later ones.
Result<ParticleEffect> cocosEffect(const std::string& name, const std::map<std::string, std::string>& changes = {}) {
  std::string text = cocosText(name);
  for (const auto& [key, value] : changes) {
    text.insert(text.find("<dict>") + 6,
                std::string("<key>").append(key).append("</key><real>").append(value) + "</real>");
  }
  return ParticleEffect::parse(text, "fx/a.plist");
}

/// The quads of `count` particles that are born at once, after some time in frames of one length.
std::vector<gfx::Quad> quadsAfter(ParticleEmitter emitter, double seconds, int frames, int count = 1) {
  emitter.limit = count;
  particles::EmitterState running(0, 7);
  running.setEmitter(emitter);
  running.burst(count, Vec3(0), {}, Vec3(1), {});
  for (int i = 0; i < frames; ++i) running.advance({.begin = 0, .end = seconds / frames}, {});
  std::vector<gfx::Quad> all;
  std::vector<gfx::Quad> room(particles::Block::kCapacity);
  for (const auto& block : running.blockList().blocks()) {
    const auto quads = particles::QuadBuilder(emitter).quadsOf(*block, {}, {2, 1},
                                                               std::span(room).first<particles::Block::kCapacity>());
    all.insert(all.end(), quads.begin(), quads.end());
  }
  return all;
}

Vec2 middleOf(const gfx::Quad& quad) { return {quad.corner + ((quad.across + quad.down) / 2.0F)}; }

float missOf(const Result<ParticleEffect>& effect, double seconds, int frames, Vec2 wanted) {
  return glm::distance(middleOf(quadsAfter(effect.value().emitters.at(0), seconds, frames).at(0)), wanted);
}

TEST(CocosEffect, UpIsUpAndTheEditorsPositionIsIgnored) {
  EXPECT_LT(missOf(cocosEffect("gravity"), 1, 60, {10, -75}), 0.01F);
  EXPECT_LT(missOf(cocosEffect("gravity", {{"yCoordFlipped", "-1"}}), 1, 60, {-10, 75}), 0.01F);
}

TEST(CocosEffect, RadiusModeSpiralsCounterClockwiseFromTheOppositeSide) {
  EXPECT_LT(missOf(cocosEffect("radius"), 0, 1, {0, 100}), 0.01F);
  for (const int frames : {1, 144}) EXPECT_LT(missOf(cocosEffect("radius"), 1, frames, {60, 0}), 0.01F);
  EXPECT_LT(missOf(cocosEffect("radius", {{"minRadius", "-1"}}), 1, 5, {100, 0}), 0.01F);
  EXPECT_LT(missOf(cocosEffect("radius", {{"yCoordFlipped", "-1"}}), 0.5, 5, Vec2(80, -80) / std::sqrt(2.0F)), 0.01F);
}

TEST(CocosEffect, RadialAndTangentialPullsFollowSixtyStepsASecondAtAnyRate) {
  // With y up, as the file means it.
  Vec2 place(0);
  Vec2 velocity(0, 60);
  for (int step = 0; step < 90; ++step) {
    const Vec2 out = step == 0 ? Vec2(0) : glm::normalize(place);
    velocity += ((out * -80.0F) + (Vec2(-out.y, out.x) * 50.0F)) / 60.0F;
    place += velocity / 60.0F;
  }
  for (const int frames : {1, 11, 90, 216}) {
    EXPECT_LT(missOf(cocosEffect("swirl", {{"gravityy", "0"}}), 1.5, frames, {place.x, -place.y}), 0.02F) << frames;
  }
}

TEST(CocosEffect, SizeColourAndAngleGoEvenlyToTheirEndsOnASquare) {
  const gfx::Quad quad = quadsAfter(cocosEffect("swirl").value().emitters[0], 1, 3).at(0);
  EXPECT_NEAR(glm::length(quad.across), 20, 0.01);
  EXPECT_NEAR(glm::length(quad.down), 20, 0.01);
  EXPECT_NEAR(glm::degrees(std::atan2(quad.across.y, quad.across.x)), 50, 0.01);
  EXPECT_NEAR(quad.color.r, 128, 1);
  EXPECT_NEAR(quad.color.b, 128, 1);
  const ParticleEmitter aligned =
      cocosEffect("gravity", {{"rotationIsDir", "1"}, {"finishParticleSize", "-1"}})->emitters[0];
  EXPECT_LT(glm::distance(quadsAfter(aligned, 0, 1).at(0).across, Vec3(0, -10, 0)), 0.01F);
}

TEST(CocosEffect, EachChannelVariesByItself) {
  const auto effect = cocosEffect("gravity", {{"startColorVarianceRed", "0.5"}, {"startColorVarianceGreen", "1"}});
  const std::vector<gfx::Quad> quads = quadsAfter(effect->emitters[0], 0, 1, 2000);
  const auto share = [&](auto holds) { return static_cast<double>(std::ranges::count_if(quads, holds)) / 2000; };
  EXPECT_NEAR(share([](const gfx::Quad& quad) { return quad.color.r == 255; }), 0.5, 0.05);
  EXPECT_NEAR(share([](const gfx::Quad& quad) { return quad.color.r == 255 && quad.color.g == 0; }), 0.25, 0.05);
  EXPECT_EQ(share([](const gfx::Quad& quad) { return quad.color.b == 0; }), 1);
}

TEST(CocosEffect, ParticlesKeepTheirOwnEndsAsOthersDie) {
  const ParticleEmitter emitter{.lifetime = {0.1, 2},
                                .speed = 0,
                                .size = {1, 50},
                                .orbitRadius = {10, 90},
                                .orbitSpeed = 45,
                                .endSize = {{1, 50}}};
  const std::vector<gfx::Quad> once = quadsAfter(emitter, 1.7, 1, 3000);
  const std::vector<gfx::Quad> often = quadsAfter(emitter, 1.7, 50, 3000);
  ASSERT_EQ(once.size(), often.size());
  ASSERT_GT(once.size(), 300U);
  for (std::size_t i = 0; i < once.size(); ++i) ASSERT_LT(glm::distance(once[i].corner, often[i].corner), 0.01F) << i;
}

TEST(CocosEffect, TheRateFollowsFromTheCountAndTheLife) {
  EXPECT_EQ(cocosEffect("gravity")->emitters[0].rate, 10);
  EXPECT_FALSE(cocosEffect("gravity")->emitters[0].duration);
  // An explosion: all in one frame, of which half draw no life.
  const auto blast = cocosEffect(
      "gravity",
      {{"particleLifespan", "0"}, {"particleLifespanVariance", "2"}, {"duration", "0.01"}, {"maxParticles", "400"}});
  EXPECT_NEAR(blast->emitters[0].rate * blast->emitters[0].duration.value(), 200, 1e-6);
}

TEST(CocosEffect, BlendFactorsPickAMode) {
  const auto blend = [](const char* source, const char* target) {
    return cocosEffect("radius", {{"blendFuncSource", source}, {"blendFuncDestination", target}})->emitters[0].blend;
  };
  EXPECT_EQ(blend("770", "771"), Blend::Normal);
  EXPECT_EQ(blend("770", "1"), Blend::Additive);
  EXPECT_EQ(blend("770", "772"), Blend::Additive);
  EXPECT_EQ(blend("774", "771"), Blend::Multiply);
  EXPECT_EQ(blend("1", "769"), Blend::Screen);
}

TEST(CocosEffect, TheEmbeddedPictureServesUnlessTheFileIsThere) {
  MemoryFiles files;
  const auto pixels = [&](const char* name) {
    return cocosEffect(name)->emitters[0].loadImage("fx/a.plist", files).value().pixels;
  };
  for (const char* name : {"radius", "swirl"}) {
    EXPECT_THAT(pixels(name), testing::ElementsAre(Rgba8{255, 0, 0, 255}, Rgba8{0, 255, 0, 128}));
  }
  EXPECT_EQ(pixels("gravity").at(1).a, 64);
  files.add("fx/dot.png", encodePng(Image::filled({3, 1})).value());
  EXPECT_EQ(pixels("radius").size(), 3U);
}

TEST(CocosEffect, BadInputIsNamed) {
  using testing::HasSubstr;
  const auto errorOf = [](const char* key, const char* value) {
    return cocosEffect("gravity", {{key, value}}).error().message();
  };
  EXPECT_THAT(errorOf("speed", "1,5"), HasSubstr("fx/a.plist: line 4: speed: \"1,5\" is not a number"));
  EXPECT_THAT(errorOf("angle", "nan"), HasSubstr("is not a number"));
  EXPECT_THAT(errorOf("emitterType", "2"), HasSubstr("0 for gravity"));
  EXPECT_THAT(errorOf("maxParticles", "2e7"), HasSubstr("limit of 10000000"));
  ParticleEmitter emitter = cocosEffect("swirl")->emitters[0];
  emitter.embeddedImage.resize(60);
  EXPECT_THAT(emitter.loadImage("a.plist", MemoryFiles()).error().message(),
              HasSubstr("a.plist: textureImageData: a damaged TIFF"));
}

TEST(CocosEffect, AnEffectFileTakesTheSameKeys) {
  const ParticleEmitter emitter = ParticleEffect::parse(R"({"format": "butai-particles", "version": 1, "emitters": [
      {"orbitRadius": [5, 6], "endSize": 3, "endColor": "#ff0000", "colorVariance": "#33000000", "aspect": 2}]})")
                                      .value()
                                      .emitters[0];
  EXPECT_EQ(emitter.orbitRadius.to, 6);
  EXPECT_EQ(emitter.endSize.value().from, 3);
  EXPECT_EQ(emitter.endColor.value().to, (Color{1, 0, 0}));
  EXPECT_EQ(emitter.colorVariance.r, 0.2F);
  EXPECT_EQ(emitter.aspect, 2);
}

TEST(FinishedEffect, FreesItsParticlesAndCanStartAgain) {
  const test::BareScene bare;
  const Ref<Particles> sparks = bare.scene->root().add<Particles>(ParticleEmitter{.burst = 90, .lifetime = 0.5});
  const auto bytesOfARun = [&] {
    const std::size_t before = test::allocations().bytes;
    sparks->restart();
    bare.play(0.1);
    EXPECT_EQ(sparks->count(), 90U);
    EXPECT_FALSE(sparks->localBounds().empty());
    bare.play(1);
    EXPECT_TRUE(sparks->finished());
    return test::allocations().bytes - before;
  };
  bytesOfARun();
  // What it had kept, it would not ask for again.
  EXPECT_GE(bytesOfARun(), sizeof(particles::Block) + sizeof(particles::QuadBuilder));

  const ParticleEmitter emitter;
  particles::EmitterState running(0, 7);
  running.setEmitter(emitter);
  running.burst(5000, Vec3(0), {}, Vec3(1), {});
  running.advance({.begin = 0, .end = 2}, {});
  EXPECT_EQ(running.blockList().allocatedBlocks(), 5U);
  running.shrink(true);
  EXPECT_EQ(running.blockList().allocatedBlocks(), 2U);
  running.shrink(false);
  EXPECT_EQ(running.blockList().allocatedBlocks(), 0U);
}

}  // namespace
}  // namespace butai
