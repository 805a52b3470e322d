#include <algorithm>

#include "support/small_app.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

/// `out` takes the root from x = 0 to 100 in half a second, with an event at each end. `up` takes it to y = 100 in one.
constexpr std::string_view kWalker = R"({
  "skeleton": {"spine": "4.2.00"},
  "bones": [{"name": "root"}],
  "events": {"step": {"audio": "foot/step.wav", "volume": 0.5, "balance": -1}, "arrive": {}},
  "animations": {
    "out": {"bones": {"root": {"translate": [{}, {"time": 0.5, "x": 100}]}},
            "events": [{"name": "step", "volume": 0.5, "balance": -1}, {"time": 0.5, "name": "arrive"}]},
    "up": {"bones": {"root": {"translate": [{}, {"time": 1, "y": 100}]}}}
  }
})";

struct Walking : SmallApp {
  Walking() : SmallApp(Output::None) {
    save("rig/walker.json", kWalker);
    save("rig/walker.atlas", "walker.png\nsize: 20, 20\n");
    save("rig/walker.png", pngOf(kWhite));
  }

  Ref<Character> add() {
    stage().root().removeChildren();
    return stage().add<Character>("rig/walker.json");
  }
};

TEST_F(Walking, AnimateGivesOnePoseAndEachEventOnceAtAnyRate) {
  for (const int fps : {1, 2, 7, 60, 144}) {
    const Ref<Character> walker = add();
    log.clear();
    walker->onEvent([this](const TrackEvent& event) {
      if (event.type == TrackEvent::Type::User) log.emplace_back(event.name);
    });
    walker->run(sequence(wait(0.25), repeat(animate("out"), 2), speed(animate("up", {.mix = 0}), 0.5)));
    app.step(fps, 1.0 / fps);
    EXPECT_TRUE(isAt(walker->bone("root").world().position(), {50, 0})) << fps;
    app.step(fps, 1.0 / fps);
    EXPECT_TRUE(isAt(walker->bone("root").world().position(), {0, -37.5})) << fps;
    EXPECT_EQ(log, (Log{"step", "arrive", "step", "arrive"})) << fps;
    EXPECT_TRUE(walker->hasActions());
    app.step(1, 1.25);
    EXPECT_FALSE(walker->hasActions());
  }
}

TEST_F(Walking, AnimationsShorterThanAFrameKeepTheirEvents) {
  const Ref<Character> walker = add();
  int arrivals = 0;
  walker->onEvent("arrive", [&](const TrackEvent&) { ++arrivals; });
  walker->run(sequence(repeat(animate("out"), 5), animate("up", {.mix = 0})));
  app.step(1, 3);
  EXPECT_EQ(arrivals, 5);
  EXPECT_TRUE(isAt(walker->bone("root").world().position(), {0, -50}));
}

TEST_F(Walking, HandlesWorkWhenConstAndTestFalseOnceStale) {
  const Ref<Character> walker = add();
  const TrackEntry entry = walker->play(0, "up");
  const Bone bone = walker->bone("root");
  const ActionHandle action = walker->run(wait(1));
  const Voice voice = stage().audio().play(Sound::fromSamples(std::vector(48'000, 0.5F), 1, 48'000).value());
  entry.setLoop(true).setTimeScale(2);
  bone.pin({3, 4});
  app.step();
  EXPECT_TRUE(entry.loop());
  EXPECT_TRUE(isAt(bone.world().position(), {3, 4}));
  EXPECT_TRUE(entry && action && voice);
  walker->puppet().clear(0);
  app.step(90);
  EXPECT_FALSE(entry || action || voice);
}

TEST_F(Walking, PausingTheActionPausesTheAnimation) {
  const Ref<Character> walker = add();
  const ActionHandle action = walker->run(animate("up"));
  app.step(30);
  action.setTimeScale(0);
  app.step(30);
  EXPECT_TRUE(isAt(walker->bone("root").world().position(), {0, -50}));
  action.setTimeScale(2);
  app.step(6);
  EXPECT_TRUE(isAt(walker->bone("root").world().position(), {0, -70}));
}

TEST_F(Walking, AnUnknownAnimationSuggestsTheNearestAndTakesNoTime) {
  add()->run(sequence(animate("otu"), call([this] { log.emplace_back("next"); })));
  app.step();
  EXPECT_TRUE(warnedOf("\"out\""));
  EXPECT_EQ(log, Log{"next"});
}

TEST_F(Walking, EventsPlayTheirSoundsWhenAsked) {
  save("audio/foot/step.wav", steadyWav(0.5F, 0.1));
  const Ref<Character> walker = add();
  const auto heard = [&] {
    walker->play(0, "out", {.mix = 0});
    app.step(3);
    const Vec2 sides(app.mixedSamples()[0], app.mixedSamples()[1]);
    app.step(9);
    return sides;
  };
  EXPECT_EQ(heard(), Vec2(0));
  walker->playEventAudio();
  EXPECT_TRUE(isAt(heard(), {0.25, 0}, 1e-4F));
  walker->playEventAudio(EventAudioOptions{.volume = 0.5F});
  EXPECT_TRUE(isAt(heard(), {0.125, 0}, 1e-4F));
  walker->playEventAudio(std::nullopt);
  EXPECT_EQ(heard(), Vec2(0));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Walking, ALoopShorterThanAFrameKeepsItsEventsAndTheirSounds) {
  save("audio/foot/step.wav", steadyWav(0.25F, 1));
  const Ref<Character> walker = add();
  int steps = 0;
  walker->onEvent("step", [&](const TrackEvent&) { ++steps; });
  walker->playEventAudio();
  walker->play(0, "out", {.loop = true, .timeScale = 8});
  app.step(1, 0.25);
  app.step(1, 0.01);
  EXPECT_NEAR(app.mixedSamples()[0], 5 * 0.125, 1e-3);
  app.step(79, 0.25);
  EXPECT_EQ(steps, 321);
}

TEST_F(Walking, AnEventsMissingSoundIsNamedOnce) {
  const Ref<Character> walker = add();
  walker->playEventAudio();
  walker->play(0, "out", {.loop = true});
  app.step(90);
  EXPECT_TRUE(warnedOf("foot/step.wav"));
}

}  // namespace
}  // namespace butai::test
