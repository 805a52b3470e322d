#include <limits>
#include <memory>

#include "rigs.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Type = TrackEvent::Type;

float armAngle(const Puppet& puppet) { return puppet.bone("arm").world().rotation(); }

std::vector<Type> polledTypes(Puppet& puppet) {
  std::vector<Type> types;
  while (const auto event = puppet.pollEvent()) types.push_back(event->type);
  return types;
}

std::vector<int> ticksIn(Puppet& puppet, double dt) {
  puppet.update(dt);
  std::vector<int> ticks;
  while (const auto event = puppet.pollEvent()) {
    if (event->type == Type::User) ticks.push_back(event->intValue);
  }
  return ticks;
}

TEST(TrackEntry, IsHarmlessOnceItsEntryIsGone) {
  Puppet puppet(doll());
  TrackEntry blink = puppet.play(0, "blink");
  puppet.queueFadeOut(0, 0);
  for (int frame = 0; frame < 20; ++frame) puppet.update(0.05);
  // The new entry takes the old one's place in memory.
  const TrackEntry up = puppet.play(0, "up");
  EXPECT_FALSE(blink);
  blink.setAlpha(0).setTimeScale(9).setAnimation("walk");
  EXPECT_EQ(blink.animation(), "");
  EXPECT_EQ(up.alpha(), 1);
  EXPECT_EQ(up.animation(), "up");
}

TEST(TrackEntry, FollowsAMovedPuppetAndOutlivesIt) {
  auto first = std::make_unique<Puppet>(doll());
  TrackEntry entry = first->play(0, "raise");
  Bone arm = first->bone("arm");
  Slot hand = first->slot("hand");
  auto second = std::make_unique<Puppet>(std::move(*first));
  first.reset();
  EXPECT_EQ(entry, second->current(0));
  second.reset();
  EXPECT_FALSE(entry.setLoop(true));
  EXPECT_FALSE(arm.pin({1, 2}));
  EXPECT_FALSE(hand.setAttachment("hat"));
  EXPECT_EQ(entry.trackTime(), 0);
}

TEST(Tracks, FadeInOnAnEmptyTrackFromThePoseBelow) {
  Puppet puppet(doll());
  puppet.play(0, "raise", {.time = 0.5, .timeScale = 0});
  puppet.update(0);
  const TrackEntry up = puppet.play(1, "up", {.mix = 1});
  EXPECT_FALSE(up.mixingFrom());
  puppet.update(0.5);
  EXPECT_NEAR(armAngle(puppet), 67.5, 1e-3);
  EXPECT_THAT(polledTypes(puppet), ElementsAre(Type::Start, Type::Complete));
}

TEST(Tracks, AnyNumberIsJustAnotherTrack) {
  Puppet puppet(doll());
  puppet.play(std::numeric_limits<int>::max(), "up", {.alpha = 0.5});
  puppet.play(100, "walk");
  puppet.update(0.5);
  ASSERT_EQ(puppet.tracks().size(), 2U);
  EXPECT_EQ(puppet.tracks()[0].track(), 100);
  EXPECT_NEAR(armAngle(puppet), 45, 1e-3);
}

TEST(Tracks, ClearKeepsThePoseAndFadeOutUndoesIt) {
  Puppet puppet(doll());
  puppet.play(0, "up");
  puppet.update(0);
  puppet.clear(0);
  puppet.update(1);
  EXPECT_NEAR(armAngle(puppet), 90, 1e-3);

  puppet.play(0, "up");
  puppet.update(0);
  puppet.fadeOut(0, 1);
  puppet.update(0.5);
  EXPECT_NEAR(armAngle(puppet), 45, 1e-3);
  for (int frame = 0; frame < 4; ++frame) puppet.update(0.5);
  EXPECT_NEAR(armAngle(puppet), 0, 1e-3);
  EXPECT_FALSE(puppet.current(0));
}

TEST(Tracks, AlphaExtrapolatesAndTimeScrubs) {
  Puppet puppet(doll());
  TrackEntry entry = puppet.play(0, "raise", {.timeScale = 0});
  for (const auto& [alpha, time, angle] : {std::tuple(1.0F, 0.25, 22.5), {-1, 0.5, -45}, {1.5F, 1, 135}}) {
    entry.setAlpha(alpha).setAnimationTime(time);
    puppet.update(0.1);
    EXPECT_NEAR(armAngle(puppet), angle, 1e-3);
  }
  entry.setAlpha(1).setAnimation("up");
  puppet.update(0);
  EXPECT_NEAR(armAngle(puppet), 90, 1e-3);
}

TEST(Tracks, AMixCurveShapesTheFade) {
  Puppet puppet(doll());
  puppet.play(0, "up", {.mix = 1}).setMixCurve([](float t) { return t * t; });
  puppet.update(0.5);
  EXPECT_NEAR(armAngle(puppet), 22.5, 1e-3);
}

TEST(Events, EachKeyFiresOnceInALoopSteppedByItsLength) {
  Puppet puppet(doll());
  puppet.play(0, "ticks", {.loop = true});
  EXPECT_THAT(ticksIn(puppet, 0), ElementsAre(1));
  for (int loop = 0; loop < 3; ++loop) EXPECT_THAT(ticksIn(puppet, 1), ElementsAre(2, 3, 7, 1));
}

TEST(Events, ALoopOfNoLengthFiresItsKeyOnce) {
  Puppet puppet(doll());
  puppet.play(0, "instant", {.loop = true});
  EXPECT_THAT(ticksIn(puppet, 0.1), ElementsAre(7));
  EXPECT_THAT(ticksIn(puppet, 0.1), ElementsAre());
}

TEST(Events, MovingTheLoopStartSkipsEarlierKeysUnlessAsked) {
  Puppet puppet(doll());
  puppet.play(0, "ticks", {.loop = true, .start = 0.75});
  EXPECT_THAT(ticksIn(puppet, 0.125), ElementsAre());
  EXPECT_THAT(ticksIn(puppet, 0.1875), ElementsAre(7));
  puppet.clear(0);
  puppet.play(0, "ticks").setLoopStart(0.75, EarlierEvents::Fire);
  EXPECT_THAT(ticksIn(puppet, 0.125), ElementsAre(1, 2, 3));
}

TEST(Events, CarryTheirValuesToAHandlerAfterThePose) {
  Puppet puppet(doll());
  puppet.play(0, "instant");
  puppet.play(1, "up");
  std::vector<TrackEvent> seen;
  puppet.setEventHandler([&](const TrackEvent& event) {
    EXPECT_NEAR(armAngle(puppet), 90, 1e-3);
    if (event.type == Type::User) seen.push_back(event);
  });
  puppet.update(0);
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(
      std::tie(seen[0].name, seen[0].intValue, seen[0].floatValue, seen[0].stringValue, seen[0].audio, seen[0].volume),
      std::tuple("tick", 7, 0.5F, "足音", "tick.wav", 0.25F));
}

TEST(Events, AHandlerMayClearItsTrackOrDestroyThePuppet) {
  auto puppet = std::make_unique<Puppet>(doll());
  std::vector<Type> seen;
  puppet->setEventHandler([&](const TrackEvent& event) {
    seen.push_back(event.type);
    if (event.type == Type::Complete) puppet->clear(0);
    if (event.type == Type::End) {
      puppet.reset();
      EXPECT_EQ(event.animation, "blink");
    }
  });
  puppet->play(0, "blink");
  puppet->update(0.2);
  EXPECT_THAT(seen, ElementsAre(Type::Start, Type::Complete, Type::End));
  EXPECT_EQ(puppet, nullptr);
}

TEST(Events, AHandlerThatAlwaysAnswersDoesNotHangTheUpdate) {
  Puppet puppet(doll());
  int starts = 0;
  puppet.setEventHandler([&](const TrackEvent& event) {
    if (event.type != Type::Start) return;
    ++starts;
    puppet.play(0, "up");
  });
  puppet.play(0, "up");
  puppet.update(0.1);
  const int first = starts;
  puppet.update(0.1);
  EXPECT_GT(starts, first);
}

TEST(Misuse, IsToldAndChangesNothing) {
  std::vector<std::string> messages;
  Puppet puppet(doll({.onMisuse = [&](const Error& error) { messages.push_back(error.message()); }}));
  const TrackEntry up = puppet.play(0, "up");
  EXPECT_FALSE(puppet.play(0, "rase"));
  EXPECT_FALSE(puppet.play(-1, "up"));
  puppet.update(std::numeric_limits<double>::quiet_NaN());
  puppet.setSkin("hated");
  puppet.slot("hand").setAttachment("bocks");
  EXPECT_THAT(messages, ElementsAre(HasSubstr("\"raise\""), HasSubstr("-1"), HasSubstr("nan"), HasSubstr("\"hatted\""),
                                    HasSubstr("\"box\"")));
  EXPECT_EQ(puppet.current(0), up);
  EXPECT_EQ(up.trackTime(), 0);
}

TEST(RootMotion, CountsWholeLoops) {
  Puppet puppet(doll());
  puppet.setRootMotion(RootMotion{.bone = "root"});
  puppet.play(0, "walk", {.loop = true});
  puppet.update(2.5);
  EXPECT_THAT(puppet.rootMotion(), isAt(250, 0));
  EXPECT_THAT(puppet.bone("root").world().position(), isAt(0, 0));
  puppet.setScale({-2, 1});
  puppet.update(0.75);
  EXPECT_THAT(puppet.rootMotion(), isAt(-150, 0));
}

}  // namespace
}  // namespace butai::test
