// Ten times the size takes ten times the work and memory at most.

#include "rig/compile/shared_cache.hpp"
#include "rig/tracks/player.hpp"
#include "rigs.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

TEST(LongQueues, AreNeitherWalkedNorSearchedToAddAnEntry) {
  const rig::Rules rules = rig::rulesFor(rig::k42);
  rig::Player player(nullptr);
  std::vector<std::int32_t> queued(100);
  for (std::int32_t& index : queued) index = player.queue({}, rules);
  // A walk along the queue would stop at this entry, and a search for a free one would take it.
  player.entries[queued[50]].next = rig::kNone;
  player.entries[queued[50]].alive = false;
  const std::int32_t added = player.queue({}, rules);
  EXPECT_EQ(added, 100);
  EXPECT_EQ(player.entries[queued.back()].next, added);
}

TEST(LongQueues, PlayInOrderAndReuseTheirMemory) {
  constexpr int kLength = 100'000;
  Puppet puppet(doll());
  const auto fill = [&] {
    const std::size_t before = allocations().bytes;
    for (int i = 0; i < kLength; ++i) puppet.queue(i % 2, "blink", {.alpha = static_cast<float>(i)});
    return allocations().bytes - before;
  };
  EXPECT_LT(fill(), kLength * 1000U);
  for (int frame = 0; frame < 10; ++frame) puppet.update(0.11);
  EXPECT_EQ(puppet.current(1).alpha(), 19);
  int length = 0;
  for (TrackEntry entry = puppet.current(1); entry; entry = entry.next()) ASSERT_EQ(entry.alpha(), 19 + (2 * length++));
  EXPECT_EQ(length, (kLength / 2) - 9);
  puppet.clearAll();
  puppet.update(0);
  puppet.update(0);
  EXPECT_EQ(fill(), 0U);
}

TEST(LongQueues, GoOnFromTheRightEntryAfterAnInterruption) {
  Puppet puppet(doll());
  puppet.play(0, "blink");
  puppet.queue(0, "blink");
  puppet.play(0, "raise");
  puppet.queue(0, "walk");
  EXPECT_EQ(puppet.current(0).next().animation(), "walk");
  for (int frame = 0; frame < 3; ++frame) puppet.update(1);
  puppet.queue(0, "up");
  EXPECT_EQ(puppet.current(0).next().animation(), "up");
}

/// Each skin has an attachment under a name of its own.
Rig wardrobe(int skins) {
  std::string text = R"({"skeleton": {"spine": "4.2.0"}, "bones": [{"name": "root"}],
    "slots": [{"name": "s", "bone": "root"}], "skins": [{"name": "default"})";
  for (int i = 0; i < skins; ++i) {
    text += replaced(R"(, {"name": "#", "attachments": {"s": {"#": {"path": "box", "width": #, "height": 1}}}})", "#",
                     std::to_string(i + 1));
  }
  return loaded(Rig::fromMemory(asBytes(text + "]}"), kDollAtlas));
}

TEST(ManySkins, AreNotAllKeptOnceWorn) {
  const Rig rig = wardrobe(200);
  Puppet puppet(rig), faithful(rig);
  faithful.setSkin(1);
  const auto allocationsToWear = [&](std::size_t skin) {
    const std::size_t before = allocations().calls;
    puppet.setSkin(skin);
    return allocations().calls - before;
  };
  for (std::size_t skin = 1; skin <= 200; ++skin) {
    puppet.setSkin(skin);
    puppet.slot("s").setAttachment(std::to_string(skin));
    puppet.update(0.1);
    ASSERT_EQ(puppet.bounds().width, static_cast<float>(skin));
  }
  EXPECT_EQ(allocationsToWear(180), 0U) << "one of the latest";
  EXPECT_EQ(allocationsToWear(1), 0U) << "one that another puppet wears";
  EXPECT_GT(allocationsToWear(100), 0U) << "one that was let go";
}

TEST(SharedCache, HoldsOnlyTheLatestAndFindsWhatOthersHold) {
  rig::SharedCache<int, 4> cache;
  std::vector<std::weak_ptr<const int>> added;
  const auto held = std::make_shared<const int>(-1);
  cache.add(0, held);
  for (int i = 0; i < 1000; ++i) {
    const auto item = std::make_shared<const int>(i);
    cache.add(i % 100, item);
    added.emplace_back(item);
  }
  EXPECT_EQ(std::ranges::count(added, false, &std::weak_ptr<const int>::expired), 4);
  EXPECT_EQ(cache.find(0, [](int item) { return item < 0; }), held);
  EXPECT_EQ(cache.find(5, [](int /*item*/) { return true; }), nullptr);
}

}  // namespace
}  // namespace butai::test
