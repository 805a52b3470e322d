#include <random>

#include <gmock/gmock.h>

#include "samples.hpp"

namespace butai::model {
namespace {

using Type = ClipEvent::Type;

/// One node. "run" moves it from x = 0 to 10 in a second, "far" holds it at x = 100, and "big" doubles its size.
Description slider() {
  Description model = Description::fromMesh(box());
  model.clips = {{"run", 1, {{0, Property::Position, Interpolation::Linear, {0, 1}, {0, 0, 0, 10, 0, 0}}}},
                 {"far", 1, {{0, Property::Position, Interpolation::Step, {0}, {100, 0, 0}}}},
                 {"big", 0, {{0, Property::Scale, Interpolation::Step, {0}, {2, 2, 2}}}}};
  return model;
}

class ModelTracks : public testing::Test {
 protected:
  float xAfter(double seconds) {
    instance.update(seconds);
    return instance.nodeTransform(0).origin.x;
  }

  std::string events() {
    constexpr std::array kNames = {"start", "interrupt", "complete", "end", "dispose"};
    std::string text;
    while (const auto event = instance.pollEvent()) {
      text.append(kNames[static_cast<std::size_t>(event->type)]).append(":").append(event->animation).append(" ");
    }
    return text;
  }

  Instance instance{test::built(slider())};
};

TEST_F(ModelTracks, AClipHoldsItsEndAndALoopWraps) {
  ClipEntry entry = instance.play(0, "run");
  EXPECT_NEAR(xAfter(0.25), 2.5, 1e-4);
  EXPECT_FALSE(entry.finished());
  EXPECT_NEAR(xAfter(5), 10, 1e-4);
  EXPECT_TRUE(entry.finished());
  entry = instance.play(0, "run", {.loop = true, .timeScale = 2});
  EXPECT_NEAR(xAfter(1.2), 4, 1e-4);
  entry.setLoop(false);
  EXPECT_NEAR(xAfter(0.1), 6, 1e-4);
}

TEST_F(ModelTracks, ARangeCutsAClipOutOfALongTake) {
  instance.play(0, "run", {.loop = true, .reverse = true, .start = 0.5, .end = 0.9});
  EXPECT_NEAR(xAfter(0.5), 8, 1e-4);
}

TEST_F(ModelTracks, CrossfadesWithoutDippingTowardRest) {
  instance.play(0, "far");
  instance.update(0);
  instance.setMix("far", "run", 0.5);
  instance.play(0, "run");
  EXPECT_NEAR(xAfter(0.25), (100 + 2.5) / 2, 1e-3);
  instance.play(0, "big", {.mix = 1});
  EXPECT_NEAR(xAfter(0.5), 7.5 / 2, 1e-3);
  EXPECT_NEAR(instance.nodeTransform(0).x.x, 1.5, 1e-4);
}

TEST_F(ModelTracks, AnEmptyTrackFadesInOnlyWhenAsked) {
  instance.setDefaultMix(1);
  instance.play(100, "far");
  EXPECT_NEAR(xAfter(0.1), 100, 1e-3);
  instance.fadeOut(100, 1);
  EXPECT_NEAR(xAfter(0.75), 25, 1e-3);
  EXPECT_NEAR(xAfter(0.25), 0, 1e-3);
  EXPECT_FALSE(instance.current(100));
  instance.play(100, "far", {.mix = 2});
  EXPECT_NEAR(xAfter(0.5), 25, 1e-3);
}

TEST_F(ModelTracks, HigherTracksCoverOrAddToLowerOnes) {
  ClipEntry upper = instance.play(5, "far", {.alpha = 0.1F});
  instance.play(0, "run");
  EXPECT_NEAR(xAfter(1), 19, 1e-3);
  upper.setAlpha(0);
  instance.play(6, "far", {.alpha = 0.5F, .additive = true});
  EXPECT_NEAR(xAfter(0), 60, 1e-3);
}

TEST(ModelTracksAdditive, RotationsAddUp) {
  Instance arm(test::built(test::armModel()));
  arm.play(0, "swing");
  arm.play(1, "swing", {.additive = true});
  arm.update(0.5);
  EXPECT_TRUE(test::isNear(arm.nodeTransform(2).origin, {-2, 2, 0}));
}

TEST_F(ModelTracks, AQueueGivesTheSameAtAnyFrameRate) {
  for (const int steps : {1, 7, 144}) {
    instance = Instance(test::built(slider()));
    instance.play(0, "run");
    instance.queue(0, "far", {.mix = 0.2});
    instance.queue(0, "run", {.mix = 0.4});
    std::string seen;
    for (int i = 0; i < steps; ++i) {
      instance.update(1.5 / steps);
      seen += events();
    }
    // "far" starts at 0.8, and the second "run" at 1.4.
    EXPECT_NEAR(xAfter(0), (100 * 0.75) + (1 * 0.25), 1e-2) << steps;
    EXPECT_THAT(seen, testing::StartsWith("start:run interrupt:run start:far complete:run ")) << steps;
    EXPECT_THAT(seen, testing::HasSubstr("end:run dispose:run ")) << steps;
  }
}

TEST_F(ModelTracks, EachLoopCompletesOnce) {
  instance.play(0, "run", {.loop = true});
  instance.update(1);
  EXPECT_EQ(events(), "start:run complete:run ");
  instance.update(2.5);
  EXPECT_EQ(events(), "complete:run complete:run ");
  instance.play(0, "big", {.loop = true});
  instance.update(1);
  EXPECT_EQ(events(), "interrupt:run start:big end:run dispose:run complete:big ");
}

TEST_F(ModelTracks, ClearingKeepsThePoseAndEndsTheHandle) {
  ClipEntry entry = instance.play(1, "run");
  instance.update(0.5);
  instance.clear(1);
  EXPECT_FALSE(entry);
  EXPECT_EQ(entry.setAlpha(3).alpha(), 0);
  EXPECT_NEAR(xAfter(0.3), 5, 1e-4);
  instance.play(0, "far");
  EXPECT_NEAR(xAfter(0), 100, 1e-3) << "a cleared track covers nothing";
}

TEST(ModelEvents, AHandlerMayDestroyTheInstance) {
  auto instance = std::make_unique<Instance>(test::built(slider()));
  const ClipEntry entry = instance->play(0, "run", {.loop = true});
  int completions = 0;
  instance->setEventHandler([&](const ClipEvent& event) {
    if (event.type != Type::Complete) return;
    instance.reset();
    completions += event.animation == "run" ? 1 : 0;
  });
  instance->update(3);
  EXPECT_EQ(completions, 1);
  EXPECT_FALSE(entry);
  EXPECT_EQ(entry.animation(), "");
}

TEST_F(ModelTracks, AnotherModelKeepsTracksByName) {
  const ClipEntry run = instance.play(0, "run");
  const ClipEntry big = instance.play(1, "big");
  instance.update(0.5);
  Description edited = slider();
  edited.clips = {edited.clips[1], edited.clips[0]};
  edited.clips[1].channels[0].values[3] = 20;
  instance.setPrototype(test::built(edited));
  EXPECT_EQ(run.animation(), "run");
  EXPECT_FALSE(big);
  EXPECT_NEAR(xAfter(0.25), 15, 1e-3);
}

TEST_F(ModelTracks, AnotherModelKeepsEachOfSeveralClipsOfOneName) {
  Description takes = slider();
  takes.clips = {takes.clips[0], takes.clips[0]};
  takes.clips[1].channels[0].values[3] = 20;
  instance.setPrototype(test::built(takes));
  instance.play(0, 1);
  instance.setPrototype(test::built(takes));
  EXPECT_NEAR(xAfter(0.5), 10, 1e-3);
}

TEST_F(ModelTracks, MisuseIsReportedAndChangesNothing) {
  std::string told;
  instance.setMisuseHandler([&](const Error& error) { told += error.message(); });
  const ClipEntry entry = instance.play(0, "run");
  EXPECT_FALSE(instance.play(0, "rum"));
  EXPECT_THAT(told, testing::AllOf(testing::HasSubstr("\"rum\""), testing::HasSubstr("\"run\"")));
  EXPECT_FALSE(instance.play(0, "far", {.alpha = std::nanf("")}));
  instance.update(std::nan(""));
  EXPECT_EQ(instance.current(0), entry);
  EXPECT_NEAR(xAfter(0.5), 5, 1e-4);
}

TEST_F(ModelTracks, RandomCallsKeepThePoseFinite) {
  std::mt19937 random(7);
  const auto time = [&] { return static_cast<double>(random() % 5) / 4; };
  ClipEntry kept;
  for (int i = 0; i < 4000; ++i) {
    const int track = static_cast<int>(random() % 3);
    const TrackOptions options{.loop = random() % 2 == 0,
                               .mix = time(),
                               .delay = time() - 0.5,
                               .timeScale = time(),
                               .additive = random() % 4 == 0,
                               .start = time() - 0.25,
                               .end = time()};
    switch (random() % 6) {
      case 0:
        kept = instance.play(track, random() % 3, options);
        break;
      case 1:
        kept = instance.queue(track, random() % 3, options);
        break;
      case 2:
        instance.fadeOut(track, time());
        break;
      case 3:
        instance.clear(track);
        break;
      case 4:
        kept.setTrackTime(time()).setLoop(options.loop).setTimeScale(time());
        break;
      default:
        ASSERT_TRUE(std::isfinite(xAfter(time()))) << i;
    }
  }
}

}  // namespace
}  // namespace butai::model
