// Each key and each end that a track's time passes gives one event, at any frame rate.

#include <algorithm>
#include <random>

#include "rigs.hpp"

namespace butai::test {
namespace {

/// "keys" lasts a second. Its keys are a at 0, b at 0.1, c and d at 0.5, e at 0.7 and f at 1.
Rig keyedRig(std::string_view version = "4.2.0") {
  constexpr std::string_view kSkeleton = R"({"skeleton": {"spine": "VERSION"}, "bones": [{"name": "root"}],
    "events": {"a": {}, "b": {}, "c": {}, "d": {}, "e": {}, "f": {}},
    "animations": {"still": {}, "instant": {"events": [{"time": 0, "name": "a"}]},
      "keys": {"events": [{"time": 0, "name": "a"}, {"time": 0.1, "name": "b"}, {"time": 0.5, "name": "c"},
                          {"time": 0.5, "name": "d"}, {"time": 0.7, "name": "e"}, {"time": 1, "name": "f"}]}}})";
  return loaded(Rig::fromMemory(asBytes(replaced(kSkeleton, "VERSION", version)), Atlas()));
}

/// Plays for some time in equal steps. Gives the names of the keys, and a bar for each completion of "keys".
std::string heard(Puppet& puppet, double seconds, int steps = 1) {
  std::string names;
  for (int step = 0; step < steps; ++step) {
    puppet.update(seconds / steps);
    while (const auto event = puppet.pollEvent()) {
      if (event->type == TrackEvent::Type::User) names += event->name;
      if (event->type == TrackEvent::Type::Complete && event->animation == "keys") names += '|';
    }
  }
  return names;
}

/// Expects the same of each version, from one long step to many short ones.
template <class Start>
void expectHeard(double seconds, std::string_view wanted, const Start& start) {
  for (const char* version : {"3.6.0", "3.8.0", "4.1.0", "4.2.0", "4.3.0"}) {
    for (const int steps : {1, 2, 3, 7, 500}) {
      Puppet puppet(keyedRig(version));
      start(puppet);
      EXPECT_EQ(heard(puppet, seconds, steps), wanted) << version << " in " << steps << " steps";
    }
  }
}

void expectHeardWith(const TrackOptions& options, double seconds, std::string_view wanted) {
  expectHeard(seconds, wanted, [&](Puppet& puppet) { puppet.play(0, "keys", options); });
}

TEST(PassedEvents, FireOnceInEachLoop) {
  expectHeardWith({.loop = true}, 3.2, "abcdef|abcdef|abcdef|ab");
  expectHeardWith({.loop = true, .timeScale = 8}, 0.4, "abcdef|abcdef|abcdef|ab");
  expectHeardWith({}, 3.2, "abcdef|");
}

TEST(PassedEvents, FireInReverseOrderWhenReversed) {
  expectHeardWith({.loop = true, .reverse = true}, 2.4, "fecdba|fecdba|fe");
  expectHeardWith({.reverse = true}, 2.4, "fecdba|");
}

TEST(PassedEvents, StayInTheRangeAndIncludeItsEnds) {
  expectHeardWith({.loop = true, .start = 0.1, .end = 0.7}, 1.3, "bcde|bcde|b");
  expectHeardWith({.loop = true, .start = 0.7}, 0.7, "ef|ef|e");
  expectHeardWith({.loop = true, .end = 0.1}, 0.25, "ab|ab|a");
  expectHeardWith({.loop = true, .reverse = true, .start = 0.3, .end = 0.6}, 0.7, "ecd|ecd|e");
}

TEST(PassedEvents, FireBackwardUnderANegativeTimeScale) {
  expectHeardWith({.loop = true, .time = 2.2, .timeScale = -1}, 3, "bafecdbafecdba");
}

TEST(PassedEvents, DoNotCountTheLoopsBeforeAStartingTime) {
  expectHeardWith({.loop = true, .time = 37.2}, 2, "abcdef|abcdef|ab");
}

TEST(PassedEvents, WaitForADelayAndStopAtTheTrackEnd) {
  expectHeardWith({.loop = true, .delay = 2}, 3.2, "abcdef|ab");
  expectHeard(5, "abcdef|ab", [](Puppet& puppet) { puppet.play(0, "keys", {.loop = true}).setTrackEnd(1.3); });
}

TEST(PassedEvents, FireWhileFadingInAndOnAnyTrack) {
  expectHeard(2.2, "abcdef|abcdef|ab",
              [](Puppet& puppet) { puppet.play(3, "keys", {.loop = true, .mix = 5, .alpha = 0.5}); });
}

TEST(PassedEvents, FireWhileFadingOutUpToTheThreshold) {
  const auto fadeOut = [](float threshold, MixCurve curve) {
    return [=](Puppet& puppet) {
      puppet.play(0, "keys", {.loop = true}).setThresholds({.events = threshold});
      EXPECT_EQ(heard(puppet, 0.2), "ab");
      puppet.play(0, "still", {.mix = 2}).setMixCurve(curve);
    };
  };
  expectHeard(9, "||", fadeOut(0, nullptr));
  expectHeard(9, "cdef|ab|", fadeOut(0.5, nullptr));
  expectHeard(9, "cdef|abcd|", fadeOut(0.5, [](float t) { return t * t; }));
  expectHeard(9, "cdef|abcdef|ab", fadeOut(1, nullptr));
}

TEST(PassedEvents, OfALoopEndWhereTheQueuedEntryTakesOver) {
  expectHeard(6, "abcdef|ab", [](Puppet& puppet) {
    puppet.play(0, "keys", {.loop = true});
    puppet.queue(0, "still", {.delay = 1.3});
  });
}

TEST(PassedEvents, OfAQueuedEntryMakeUpForALateStart) {
  Puppet puppet(keyedRig());
  puppet.play(0, "still");
  puppet.queue(0, "keys", {.loop = true, .delay = 0.5});
  EXPECT_EQ(heard(puppet, 3.7, 2), "abcdef|abcdef|abcdef|ab");
}

TEST(PassedEvents, OfAQueuedEntryDoNotCountTheTimeBeforeItWasQueued) {
  expectHeard(0.1, "ab", [](Puppet& puppet) {
    puppet.play(0, "still");
    puppet.update(100.6);
    puppet.queue(0, "still", {.delay = 0.25});
    puppet.queue(0, "keys", {.loop = true, .delay = 0.25});
    puppet.update(0);
  });
}

TEST(PassedEvents, AreNotRepeatedByAnOlderFadeWhenAQueuedEntryTakesOver) {
  Puppet puppet(keyedRig());
  puppet.play(0, "keys").setThresholds({.events = 1});
  EXPECT_EQ(heard(puppet, 0.2), "ab");
  puppet.play(0, "still", {.mix = 5});
  puppet.queue(0, "still", {.mix = 5, .delay = 0.3});
  EXPECT_EQ(heard(puppet, 1.4, 4), "cdef|");
}

TEST(PassedEvents, DoNotFireWhilePausedOrWhenTheClockIsSetBack) {
  Puppet puppet(keyedRig());
  const TrackEntry entry = puppet.play(0, "keys", {.loop = true});
  EXPECT_EQ(heard(puppet, 0.5), "abcd");
  EXPECT_EQ(heard(puppet, 0, 3), "");
  entry.setTrackTime(0.3);
  EXPECT_EQ(heard(puppet, 0), "");
  entry.setTrackTime(0);
  EXPECT_EQ(heard(puppet, 0.2), "ab");
  entry.setTrackTime(100.05);
  EXPECT_EQ(heard(puppet, 0), "cdef|a");
  entry.setAnimationTime(0.6);
  EXPECT_EQ(heard(puppet, 0.2), "e");
}

TEST(PassedEvents, FireAgainWhenAFinishedEntryIsRewound) {
  Puppet puppet(keyedRig());
  const TrackEntry entry = puppet.play(0, "keys");
  EXPECT_EQ(heard(puppet, 2), "abcdef|");
  entry.setTrackTime(0);
  EXPECT_EQ(heard(puppet, 2), "abcdef|");
}

TEST(PassedEvents, AreBoundedForAbsurdStepsAndLoops) {
  Puppet puppet(keyedRig());
  puppet.play(0, "keys", {.loop = true});
  EXPECT_EQ(heard(puppet, 3600.2).size(), (3600 * 7) + 2U);
  EXPECT_THAT(heard(puppet, 1e12).size(), testing::AllOf(testing::Gt(60'000U), testing::Lt(66'000U)));
  puppet.play(0, "keys", {.loop = true, .timeScale = 1e12, .start = 0.2, .end = 0.2 + 1e-12});
  EXPECT_EQ(heard(puppet, 1e12).size(), 65'536U);
  puppet.play(0, "instant", {.loop = true});
  EXPECT_EQ(heard(puppet, 1e12, 3), "a");
}

TEST(PassedEvents, AllReachAHandler) {
  Puppet puppet(keyedRig());
  int keys = 0;
  puppet.setEventHandler([&](const TrackEvent& event) { keys += event.type == TrackEvent::Type::User ? 1 : 0; });
  puppet.play(0, "keys", {.loop = true});
  puppet.update(1000.05);
  EXPECT_EQ(keys, 6001);
}

TEST(PassedEvents, AreTheSameForAnyCutOfTheTimeIntoSteps) {
  std::mt19937 random(14);
  const auto upTo = [&](double most) { return most * static_cast<double>(random() % 1024) / 1024; };
  const Rig rig = keyedRig();
  for (int round = 0; round < 300; ++round) {
    const TrackOptions options = {.loop = round % 5 != 0,
                                  .time = upTo(2),
                                  .timeScale = 0.25 * static_cast<double>(1 + (random() % 32)),
                                  .reverse = round % 3 == 0,
                                  .start = round % 2 == 0 ? 0 : upTo(0.5),
                                  .end = round % 2 == 0 ? 1 : 0.5 + upTo(0.5) + (1.0 / 1024)};
    Puppet stepped(rig), leaping(rig);
    stepped.play(0, "keys", options);
    leaping.play(0, "keys", options);
    std::string names;
    double total = 0;
    for (int step = 0; step < 60; ++step) {
      const double dt = upTo(random() % 8 == 0 ? 2 : 1.0 / 32);
      names += heard(stepped, dt);
      total += dt;
    }
    ASSERT_EQ(names, heard(leaping, total)) << round;
  }
}

TEST(PassedEvents, MatchSpinesOwnAtAnOrdinaryFrameRate) {
  for (const char* version : {"3.6.0", "3.8.0", "4.2.0", "4.3.0"}) {
    Puppet own(keyedRig(version)), imitator(keyedRig(version));
    imitator.imitateSpineRuntimeEvents();
    for (Puppet* puppet : {&own, &imitator}) {
      puppet->setDefaultMix(0.2);
      puppet->play(0, "keys");
      puppet->queue(0, "keys", {.loop = true});
      puppet->queue(0, "keys", {.delay = 2.4});
    }
    for (int frame = 0; frame < 300; ++frame)
      ASSERT_EQ(heard(own, 17.0 / 1024), heard(imitator, 17.0 / 1024)) << version << ", frame " << frame;
  }
}

TEST(SpineRuntimeEvents, LoseTheLoopsOfALongStep) {
  Puppet puppet(keyedRig());
  puppet.imitateSpineRuntimeEvents();
  puppet.play(0, "keys", {.loop = true});
  EXPECT_EQ(heard(puppet, 3.2), "ab|");
}

}  // namespace
}  // namespace butai::test
