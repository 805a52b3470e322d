// `rig-trace --rollback` checks the bits in every scenario. These are the rules around that.

#include <thread>

#include "butai/rig/internal/packed_pose.hpp"
#include "digest.hpp"
#include "random_calls.hpp"
#include "rigs.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A doll on its way through three keyed events, at 0, 0.5 and 0.5, which it logs by their numbers.
class Snapshots : public testing::Test {
 protected:
  Snapshots() { puppet.play(0, "ticks"); }

  void onTick(const std::function<void(int)>& also = [](int /*number*/) {}) {
    puppet.setEventHandler([this, also](const TrackEvent& event) {
      if (event.type != TrackEvent::Type::User) return;
      ticks.push_back(event.intValue);
      also(event.intValue);
    });
  }

  std::vector<std::string> misuses;
  Rig rig = doll({.onMisuse = [this](const Error& error) { misuses.push_back(error.message()); }});
  Puppet puppet{rig};
  std::vector<int> ticks;
};

TEST_F(Snapshots, AnEntryWorksWhileItIsInTheRestoredState) {
  const TrackEntry first = puppet.current(0);
  const Bone arm = puppet.bone("arm");
  puppet.update(0.25);
  const PuppetSnapshot early = puppet.snapshot();
  puppet.clearAll();
  const TrackEntry second = puppet.play(0, "raise");
  const PuppetSnapshot late = puppet.snapshot();
  ASSERT_FALSE(first);

  ASSERT_TRUE(puppet.restore(early));
  EXPECT_EQ(first.trackTime(), 0.25);
  EXPECT_EQ(puppet.current(0), first);
  EXPECT_TRUE(arm);
  puppet.clearAll();
  const TrackEntry third = puppet.play(0, "raise");
  EXPECT_FALSE(second) << "the same call again makes another entry";
  puppet.restore(late);
  EXPECT_TRUE(second);
  EXPECT_FALSE(first || third);
}

TEST_F(Snapshots, AnotherPuppetsEntriesEndAndTheOriginalsStayItsOwn) {
  Puppet other(rig);
  const TrackEntry own = other.play(0, "raise"), original = puppet.current(0);
  other.restore(puppet.snapshot());
  EXPECT_FALSE(own);
  original.setTrackTime(0.5);
  EXPECT_EQ(other.current(0).animation(), "ticks");
  EXPECT_EQ(other.current(0).trackTime(), 0);
}

TEST_F(Snapshots, HoldLongQueues) {
  const auto queueMany = [](Puppet& own, int count) {
    std::vector<TrackEntry> entries;
    entries.reserve(count);
    for (int i = 0; i < count; ++i) entries.push_back(own.queue(0, i % 2 == 0 ? "raise" : "walk"));
    return entries;
  };
  queueMany(puppet, 40);
  for (int i = 0; i < 50; ++i) puppet.update(0.5);
  Puppet other(rig);
  const std::vector<TrackEntry> undone = queueMany(other, 70);
  other.restore(puppet.snapshot());
  for (Puppet* each : {&puppet, &other}) queueMany(*each, 90);
  EXPECT_EQ(digestOf(other), digestOf(puppet));
  EXPECT_THAT(undone, testing::Each(testing::IsFalse()));
}

TEST_F(Snapshots, AnEmptyOneOrAnotherRigsIsRefused) {
  const std::uint64_t before = digestOf(puppet);
  EXPECT_FALSE(puppet.restore({}));
  EXPECT_FALSE(puppet.restore(Puppet(fox()).snapshot()));
  EXPECT_FALSE(puppet.restore(Puppet(doll()).snapshot()));
  EXPECT_THAT(misuses, ElementsAre(HasSubstr("empty"), HasSubstr("fox.json"), HasSubstr("another load")));
  Puppet untouched(rig);
  untouched.play(0, "ticks");
  EXPECT_EQ(digestOf(untouched), before);
  EXPECT_EQ(digestOf(puppet), digestOf(untouched));
}

TEST_F(Snapshots, OneFromBeforeAReloadGoesThroughItsOwnRig) {
  puppet.update(0.25);
  const PuppetSnapshot saved = puppet.snapshot();
  const Rig reloaded = doll();
  puppet.setRig(reloaded);
  puppet.update(0.5);
  puppet.setRig(*saved.rig());
  EXPECT_TRUE(puppet.restore(saved));
  puppet.setRig(reloaded);
  EXPECT_EQ(puppet.current(0).trackTime(), 0.25);
}

TEST_F(Snapshots, AreValuesThatOutliveTheirPuppetAndFitAnyRigInTurn) {
  PuppetSnapshot copy = puppet.snapshot();
  std::uint64_t wanted = 0;
  {
    Puppet original(synthetic("4.3/deform.json"));
    RandomCalls(3).make(original, 60);
    PuppetSnapshot first = original.snapshot();
    wanted = digestOf(original);
    copy = first;
    puppet.snapshot(first);
  }
  std::array<std::uint64_t, 2> got = {};
  const auto read = [&](std::size_t i) {
    Puppet heir(*copy.rig());
    heir.restore(copy);
    got[i] = digestOf(heir);
  };
  std::thread other(read, 0);
  read(1);
  other.join();
  EXPECT_THAT(got, testing::Each(wanted));
  const PuppetSnapshot empty;
  copy = empty;
  EXPECT_FALSE(copy);
  EXPECT_EQ(copy.rig(), nullptr);
}

TEST_F(Snapshots, TheHandlerStaysAndHearsAgainWhatIsPlayedAgain) {
  puppet.update(0.25);
  const PuppetSnapshot saved = puppet.snapshot();
  onTick();
  puppet.update(0.3);
  puppet.restore(saved);
  EXPECT_THAT(ticks, ElementsAre(2, 3));
  puppet.pose();
  puppet.update(0.3);
  EXPECT_THAT(ticks, ElementsAre(2, 3, 2, 3));
}

TEST_F(Snapshots, RestoringInAHandlerDropsTheRestOfThatUpdate) {
  const PuppetSnapshot saved = puppet.snapshot();
  Puppet twin(rig);
  twin.restore(saved);
  onTick([&](int number) { number == 2 && puppet.restore(saved); });
  puppet.update(0.6);
  EXPECT_THAT(ticks, ElementsAre(1, 2));
  for (Puppet* each : {&puppet, &twin}) each->update(0.1);
  EXPECT_EQ(digestOf(puppet), digestOf(twin));
}

TEST_F(Snapshots, AHandlerMayRestoreAndPlayOn) {
  const PuppetSnapshot saved = puppet.snapshot();
  onTick([&](int /*number*/) {
    if (ticks.size() == 2 && puppet.restore(saved)) puppet.update(0.6);
  });
  puppet.update(0.6);
  EXPECT_THAT(ticks, ElementsAre(1, 2, 1, 2, 3));
}

TEST_F(Snapshots, OneTakenInAHandlerOwesTheRestToTheNextUpdate) {
  PuppetSnapshot saved;
  onTick([&](int number) {
    if (number == 2) puppet.snapshot(saved);
  });
  puppet.update(0.6);
  puppet.restore(saved);
  puppet.update(0.1);
  EXPECT_THAT(ticks, ElementsAre(1, 2, 3, 3));
}

TEST_F(Snapshots, TheDrawListsRevisionMovesOn) {
  const PuppetSnapshot saved = puppet.snapshot();
  const std::uint64_t first = puppet.drawList().revision;
  puppet.slot("hand").setAttachment("hat");
  const std::uint64_t second = puppet.drawList().revision;
  puppet.restore(saved);
  EXPECT_GT(second, first);
  EXPECT_GT(puppet.drawList().revision, second);
}

/// What a device would draw.
std::uint64_t packedDigestOf(Puppet& puppet) {
  Digest digest;
  const Rect box = puppet.looseBounds();
  for (const float side : {box.x, box.y, box.width, box.height}) digest.addNumber(std::bit_cast<std::uint32_t>(side));
  const rig::PackedPose& pose = rig::Packing::poseOf(puppet);
  digest.addNumber(pose.partsHash);
  for (const rig::PackedRun& run : pose.runs) digest.addNumber(run.quads);
  digest.addEverything(puppet);
  return digest.value();
}

TEST(Rollback, KeepsUpWithSkinningOnTheDevice) {
  for (const Rig& rig : {fox(), synthetic("4.2/deform.json"), synthetic("4.3/clip-animated.json"),
                         synthetic("4.3/slider-time.json"), synthetic("3.8/skins.json"), synthetic("2.1/all.skel")}) {
    std::array puppets = {Puppet(rig), Puppet(rig)};
    for (Puppet& puppet : puppets) rig::Packing::setEnabled(puppet, true);
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
      RandomCalls calls(seed);
      calls.make(puppets[0], 5);
      const PuppetSnapshot saved = puppets[0].snapshot();
      const std::uint64_t wanted = packedDigestOf(puppets[0]);
      for (Puppet& puppet : puppets) {
        calls.make(puppet, 9);
        puppet.restore(saved);
        ASSERT_EQ(packedDigestOf(puppet), wanted) << rig.path() << ' ' << seed;
      }
    }
  }
}

TEST(Rollback, AllocatesNothingOnceItsSnapshotsHaveBeenUsed) {
  Puppet puppet(fox());
  puppet.rig().prepare();
  puppet.setSkin("red");
  puppet.setDefaultMix(0.1);
  puppet.setMix("walk", "run", 0.15);
  puppet.bone(1).setOverride({.rotation = 5});
  puppet.slot(1).setTint({1, 0, 0, 1});
  std::array<PuppetSnapshot, 8> ring;
  const auto step = [&](std::size_t frame) {
    puppet.snapshot(ring[frame % ring.size()]);
    if (frame % 13 == 0) puppet.play(static_cast<int>(frame % 2), frame % 5, {.loop = true});
    puppet.update(1.0 / 60);
    ASSERT_FALSE(puppet.drawList().positions.empty());
  };
  std::size_t before = 0;
  for (std::size_t frame = 0; frame < 200; ++frame) {
    step(frame);
    if (frame == ring.size()) before = allocations().calls;
    if (frame < ring.size() || frame % 3 != 0) continue;
    puppet.restore(ring[(frame - 6) % ring.size()]);
    for (std::size_t again = frame - 6; again <= frame; ++again) step(again);
  }
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test
