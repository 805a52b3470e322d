#include "butai/scene/particles.hpp"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include "butai/effects/post_effects.hpp"
#include "support/allocations.hpp"
#include "support/bare_scene.hpp"
#include "support/files.hpp"

namespace butai {
namespace {

struct Seen {
  Vec3 position;
  Vec3 velocity;
  float custom;
};

struct Emitting : testing::Test, test::BareScene {
  Ref<Particles> add(const ParticleEmitter& emitter, const ParticlesOptions& options = {.seed = 7}) {
    return scene->root().add<Particles>(emitter, options);
  }

  [[nodiscard]] std::vector<Seen> look(const Ref<Particles>& particles) const {
    std::vector<Seen> seen;
    particles->setStepHandler([&](const ParticleSpans& some, Seconds) {
      for (std::size_t i = 0; i < some.count; ++i) {
        seen.push_back({{some.x[i], some.y[i], some.z[i]},
                        {some.velocityX[i], some.velocityY[i], some.velocityZ[i]},
                        some.custom[i]});
      }
    });
    scene->update(0);
    particles->setStepHandler({});
    return seen;
  }

  std::vector<Seen> born(const ParticleEmitter& emitter) {
    const Ref<Particles> particles = add(emitter);
    scene->update(0);
    return look(particles);
  }
};

struct EmittingAtAnyRate : Emitting, testing::WithParamInterface<double> {
  void play(double seconds) const { BareScene::play(seconds, GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Fps, EmittingAtAnyRate, testing::Values(0.5, 7.3, 60.0, 144.0));

TEST_P(EmittingAtAnyRate, ThreeASecondForTwoSecondsIsSix) {
  const Ref<Particles> endless = add({.rate = 3, .lifetime = 10});
  const Ref<Particles> timed = add({.rate = 3, .duration = 2, .lifetime = 10});
  play(2);
  EXPECT_EQ(endless->count(), 6U);
  EXPECT_EQ(timed->count(), 6U);
  play(2);
  EXPECT_EQ(endless->count(), 12U);
  EXPECT_EQ(timed->count(), 6U);
}

TEST_P(EmittingAtAnyRate, BurstsAndStreamsRepeatAfterTheirDelay) {
  const Ref<Particles> particles =
      add({.rate = 4, .burst = 100, .delay = 0.5, .duration = 0.5, .repeatEvery = 2, .lifetime = 4.1});
  play(0.4);
  EXPECT_EQ(particles->count(), 0U);
  play(2.1);
  EXPECT_EQ(particles->count(), 202U);
  play(2.4);
  EXPECT_EQ(particles->count(), 204U);
}

TEST_P(EmittingAtAnyRate, GravityAndDragAreExact) {
  const ParticleEmitter thrown{
      .burst = 1, .lifetime = 9, .speed = 100, .direction = {3, 0, 4}, .spread = 0, .gravity = {0, 50, 0}};
  ParticleEmitter slowed = thrown;
  slowed.drag = 2;
  const Ref<Particles> free = add(thrown);
  const Ref<Particles> dragged = add(slowed);
  play(2);
  EXPECT_LT(glm::distance(look(free).at(0).position, Vec3(120, 100, 160)), 2e-3);
  const float carried = (1 - std::exp(-4.0F)) / 2;
  EXPECT_LT(glm::distance(look(dragged).at(0).position, Vec3(60 * carried, 25 * (2 - carried), 80 * carried)), 2e-3);
}

TEST_P(EmittingAtAnyRate, ASeedGivesTheSameParticlesInTheSameOrder) {
  const ParticleEmitter emitter{
      .rate = 3000, .lifetime = {0.2, 2}, .area = {50, 50, 50}, .cone = true, .gravity = {0, 90, 0}, .drag = 1};
  const Ref<Particles> reference = add(emitter);
  reference->run(moveBy({300, 0}, 3));
  scene->update(0);
  scene->update(3);
  const std::vector<Seen> expected = look(reference);
  reference->remove();
  const Ref<Particles> particles = add(emitter);
  const Ref<Particles> other = add(emitter, {.seed = 8});
  particles->run(moveBy({300, 0}, 3));
  scene->update(0);
  play(3);
  const std::vector<Seen> seen = look(particles);
  ASSERT_EQ(seen.size(), expected.size());
  EXPECT_NEAR(static_cast<double>(seen.size()), 3300, 100);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    ASSERT_EQ(seen[i].custom, expected[i].custom) << i;
    ASSERT_LT(glm::distance(seen[i].position, expected[i].position), 0.01) << i;
  }
  EXPECT_NE(look(other).back().custom, seen.back().custom);
}

TEST_F(Emitting, APostEffectLeavesTheParticleEffectAlone) {
  const Ref<Particles> particles = add({.burst = 3, .lifetime = 9});
  particles->setEffect(Blur{4});
  play(1);
  EXPECT_EQ(particles->postEffects().get<Blur>().radius, 4);
  EXPECT_EQ(look(particles).size(), 3U);
}

TEST_F(Emitting, WhatIsDrawnIsWhereTheSpansSayThoughGravityChanges) {
  ParticleEmitter emitter{.burst = 1, .lifetime = 9, .speed = 10, .spread = 0, .gravity = {8, 0, 0}, .size = 2};
  emitter.spin = 200;
  const Ref<Particles> particles = add(emitter);
  play(1);
  emitter.gravity = {0, 6, 0};
  particles->setEffect(ParticleEffect{.emitters = {emitter}});
  play(1);
  const Rect drawn = particles->localBounds();
  EXPECT_LT(glm::distance(drawn.center(), Vec2(12, -17)), 1e-4);
  EXPECT_NEAR(drawn.width, 2 * (0.766044 + 0.642788), 1e-4);  // Turned by 40 degrees.
  EXPECT_LT(glm::distance(look(particles).at(0).position, Vec3(12, -17, 0)), 1e-4);
}

TEST_F(Emitting, TheCountIsRightInEachFrame) {
  const ParticleEmitter emitter{.rate = 9000, .burst = 3000, .duration = 1, .lifetime = {0.3, 1}};
  const Ref<Particles> untouched = add(emitter);
  const Ref<Particles> stepped = add(emitter);
  stepped->setStepHandler([](const ParticleSpans&, Seconds) {});
  for (int frame = 0; frame < 130; ++frame) {
    scene->update(1.0 / 64);
    ASSERT_EQ(untouched->count(), stepped->count()) << frame;
  }
  EXPECT_TRUE(untouched->finished());
}

TEST_F(Emitting, ShapesAndSpreadsHoldTheirParticles) {
  Vec3 sum(0);
  for (const Seen& each : born({.burst = 2000, .area = {20, 10, 0}, .offset = {100, 0, 0}, .spread = 90})) {
    ASSERT_TRUE((Rect{90, -5, 20, 10}.contains(each.position)));
    ASSERT_LE(std::abs(each.velocity.x), -each.velocity.y + 1e-3);
    sum += each.position;
  }
  EXPECT_LT(glm::distance(sum / 2000.0F, Vec3(100, 0, 0)), 0.5);
  const ParticleEmitter ring{
      .burst = 99, .shape = EmitterShape::Ring, .area = {20, 0, 20}, .spread = 0, .outward = true};
  for (const Seen& each : born(ring)) {
    ASSERT_NEAR(glm::length(each.position), 10, 1e-4);
    ASSERT_LT(glm::distance(each.velocity, each.position * 10.0F), 1e-3);
  }
  int inner = 0;
  for (const Seen& each :
       born({.burst = 4000, .shape = EmitterShape::Ellipse, .area = Vec3(4), .spread = 120, .cone = true})) {
    inner += glm::length(each.position) < 1 ? 1 : 0;
    ASSERT_NEAR(glm::length(each.velocity), 100, 1e-3);
    ASSERT_LE(each.velocity.y, -49.99);
  }
  EXPECT_NEAR(inner, 500, 70);
}

TEST_F(Emitting, ABurstComesAtOnceWhereItIsAsked) {
  const Ref<Particles> particles = add({.rate = 100, .burst = 5, .speed = 0}, {.emitting = false});
  particles->setPosition({10, 0});
  particles->setScale(2);
  particles->burst({1, 2});
  particles->burst({0, 0, 3}, 2);
  EXPECT_EQ(particles->count(), 7U);
  play(0.5);
  const std::vector<Seen> seen = look(particles);
  ASSERT_EQ(seen.size(), 7U);
  EXPECT_EQ(seen.front().position, Vec3(12, 4, 0));
  EXPECT_EQ(seen.back().position, Vec3(10, 0, 6));
}

TEST_F(Emitting, TheGameSetsUpStepsAndEndsParticles) {
  const Ref<Particles> particles = add({.burst = 2500, .speed = 0});
  float next = 0;
  particles->setBirthHandler([&](const ParticleSpans& some) {
    for (std::size_t i = 0; i < some.count; ++i) {
      some.custom[i] = next++;
      some.velocityZ[i] = 1;
      some.lifetime[i] = 5;
    }
  });
  particles->setStepHandler([](const ParticleSpans& some, Seconds elapsed) {
    for (std::size_t i = 0; i < some.count; ++i) {
      some.x[i] += static_cast<float>(elapsed);
      if (static_cast<int>(some.custom[i]) % 5 != 0) some.timeLeft[i] = 0;
    }
  });
  scene->update(0);
  play(2, 2);
  const std::vector<Seen> seen = look(particles);
  ASSERT_EQ(seen.size(), 500U);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    ASSERT_EQ(seen[i].custom, i * 5);
    ASSERT_EQ(seen[i].position, Vec3(2, 0, 2));
  }
}

TEST_F(Emitting, TheGamesFunctionsMayDoAnything) {
  const Ref<Particles> particles = add({.burst = 3000});
  particles->setBirthHandler([=](const ParticleSpans&) { particles->burst({0, 0}, 1); });
  particles->setStepHandler([=](const ParticleSpans& some, Seconds) {
    particles->setStepHandler({});
    particles->restart();
    particles->setEffect(ParticleEffect{});
    some.x[some.count - 1] = 1;
  });
  play(0.1);
  EXPECT_EQ(particles->count(), 0U);
}

TEST_F(Emitting, ItIsRemovedWhenTheLastHasDied) {
  const Ref<Particles> particles =
      add({.rate = 10, .delay = 1, .duration = 1, .lifetime = 0.5}, {.removeWhenFinished = true});
  play(2.45);
  EXPECT_TRUE(particles);
  play(0.05);
  EXPECT_FALSE(particles);
}

TEST_F(Emitting, RestartRepeatsAndPrewarmSkipsAhead) {
  const ParticleEmitter emitter{.rate = 10, .lifetime = 9};
  const Ref<Particles> particles = add(emitter);
  play(3);
  const Vec3 first = look(particles).front().position;
  particles->setEffect(ParticleEffect{.emitters = {emitter}, .prewarm = 3});
  particles->restart();
  scene->update(0);
  EXPECT_EQ(particles->count(), 30U);
  EXPECT_LT(glm::distance(look(particles).front().position, first), 0.01);
}

TEST_F(Emitting, TheLimitHoldsAndAnAgeInOneStepIsQuick) {
  const Ref<Particles> limited = add({.rate = 1e7, .burst = 1000, .repeatEvery = 0.001, .limit = 1500});
  const Ref<Particles> steady = add({.rate = 1000, .lifetime = 0.9995});
  scene->update(1e6);
  EXPECT_EQ(limited->count(), 1500U);
  EXPECT_EQ(steady->count(), 1000U);
}

TEST_F(Emitting, ASenselessEffectIsAWarning) {
  const Ref<Particles> particles = add({.burst = 1, .gravity = {0, NAN, 0}});
  play(0.1);
  EXPECT_EQ(particles->count(), 0U);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].place, "emitters[0].gravity");
}

TEST_F(Emitting, ASteadyFrameAllocatesNothing) {
  add({.burst = 5000, .repeatEvery = 0.25, .lifetime = 0.4});
  add({.rate = 100, .lifetime = {0.2, 0.5}});
  const Target target({8, 8});
  const auto run = [&] {
    for (int i = 0; i < 120; ++i) {
      scene->update(1.0 / 60);
      renderer.beginFrame(target);
      scene->draw(renderer);
      renderer.flush();
    }
  };
  run();
  const std::size_t before = test::allocations().calls;
  run();
  EXPECT_EQ(test::allocations().calls, before);
  EXPECT_EQ(renderer.stats().drawCalls, 1U);
}

std::string versionOne() { return test::readText(test::sourcePath("tests/particles/data/version-1.json")); }

TEST(EffectFile, VersionOneOpensWhole) {
  const ParticleEffect effect = ParticleEffect::parse(versionOne(), "game/fx/a.json").value();
  EXPECT_EQ(effect.prewarm, 0.5);
  ASSERT_EQ(effect.emitters.size(), 2U);
  const ParticleEmitter& e = effect.emitters[0];
  EXPECT_EQ(e.name, "火花");
  EXPECT_EQ(e.image, "game/art/spark.png");
  EXPECT_EQ(
      (std::vector<double>{e.rate, e.delay, *e.duration, *e.repeatEvery, e.lifetime.from, e.lifetime.to, e.stretch}),
      (std::vector<double>{30.5, 0.25, 1, 2, 0.5, 1.5, 0.125}));
  EXPECT_EQ((std::vector{e.burst, e.limit, e.grid.x, e.grid.y}), (std::vector{4, 500, 4, 2}));
  EXPECT_EQ(
      (std::vector{e.speed.from, e.speed.to, e.spread, e.drag, e.size.from, e.size.to, e.rotation.to, e.spin.from}),
      (std::vector<float>{5, 60, 45, 0.75, 12, 12, 360, -90}));
  EXPECT_TRUE(e.space == ParticleSpace::Local && e.shape == EmitterShape::Ring && e.blend == Blend::Additive);
  EXPECT_TRUE(e.cone && e.outward && e.alignToMotion);
  EXPECT_EQ((std::vector{e.area, e.offset, e.gravity, effect.emitters[1].direction}),
            (std::vector<Vec3>{{10, 20, 30}, {1, 2, 0}, {0, 98, 1}, {0, 0, 2}}));
  EXPECT_LT(glm::distance(e.direction, Vec3(0, 1, 0)), 1e-6);
  EXPECT_EQ((std::vector{e.color.from, e.color.to, e.colorOverLife.at(1).value}),
            (std::vector<Color>{{1, 0, 0}, {0, 0, 1, 0}, {0, 1, 0}}));
  EXPECT_EQ((std::vector{e.colorOverLife[1].at, e.sizeOverLife.at(1).at, e.sizeOverLife.at(2).value,
                         e.spinOverLife.at(0).value}),
            (std::vector<float>{0.25, 0.5, 0.5, 2}));
}

TEST(EffectFile, ErrorsNameThePlaceAndTheCause) {
  const auto messageOf = [](std::string_view from, std::string_view to) {
    std::string text = versionOne();
    text.replace(text.find(from), from.size(), to);
    EXPECT_TRUE(ParticleEffect::recognizes(asBytes(text))) << to;
    const Result<ParticleEffect> effect = ParticleEffect::parse(text, "a.json");
    return effect ? "no error" : effect.error().message();
  };
  const std::vector<std::array<std::string_view, 3>> cases = {
      {R"("version": 1)", R"("version": 2)", "a.json: version: version 2"},
      {R"("format")", R"("comment")", "not a particle effect"},
      {R"("gravity")", R"("gravty")", R"("gravity")"},
      {R"("additive")", R"("addtive")", "emitters[0].blend"},
      {R"("burst": 4)", R"("burst": 4, "burst": 5)", "given twice"},
      {"30.5", "-1", "emitters[0].rate: must be from 0"},
      {"30.5", R"("30")", "emitters[0].rate: expected a number"},
      {"[0.5, 1.5]", "[0.5]", "emitters[0].lifetime"},
      {"#ff0000", "red", "emitters[0].color[0]: expected a colour"},
      {"[0.25,", "[-1,", "emitters[0].colorOverLife"},
      {"[0, 0, 2]", "[0, 0]", "emitters[1].direction: must not be zero"},
      {"[4, 2]", "[0, 2]", "emitters[0].grid"},
  };
  for (const auto& [from, to, expected] : cases) {
    EXPECT_NE(messageOf(from, to).find(expected), std::string::npos) << messageOf(from, to);
  }
}

TEST(EffectFile, ChoicesForgiveCaseAndSpacesAndNullIsTheDefault) {
  const ParticleEffect effect = ParticleEffect::parse(R"({"format": "butai-particles", "version": 1,
      "emitters": [{"blend": " Additive ", "lifetime": null}]})")
                                    .value();
  EXPECT_EQ(effect.emitters.at(0).blend, Blend::Additive);
  EXPECT_EQ(effect.emitters.at(0).lifetime.to, 1);
}

TEST(EffectFile, CutOffItIsAnError) {
  const std::string whole = versionOne();
  for (std::size_t size = 0; size < whole.rfind('}'); ++size) {
    ASSERT_EQ(ParticleEffect::parse(whole.substr(0, size), "cut.json").error().file, "cut.json");
  }
}

TEST(EffectFile, OtherJsonIsNotTakenForOne) {
  EXPECT_FALSE(ParticleEffect::recognizes(asBytes(R"({"bones": [], "events": {"emitters": {}}})")));
  EXPECT_FALSE(ParticleEffect::recognizes(asBytes(R"({"layers": [{"name": "butai-particles"}]})")));
}

}  // namespace
}  // namespace butai
