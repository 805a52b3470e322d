// Puppets that show the same slots hold the same UVs, colours and indices, and none may notice.

#include <deque>
#include <thread>

#include "butai/rig/crowd.hpp"
#include "rigs.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

constexpr std::string_view kSignals = R"({
  "skeleton": {"spine": "4.2.0"},
  "bones": [{"name": "root"}],
  "slots": [{"name": "a", "bone": "root", "attachment": "box"}, {"name": "b", "bone": "root"},
            {"name": "c", "bone": "root", "attachment": "box"}],
  "skins": [{"name": "default", "attachments": {
    "a": {"box": {"width": 2, "height": 2}, "hat": {"width": 4, "height": 4}},
    "b": {"hat": {"width": 6, "height": 6}}, "c": {"box": {"width": 8, "height": 8}}}}],
  "animations": {
    "swap": {"slots": {"a": {"attachment": [{"time": 0.5, "name": "hat"}]}}},
    "busy": {"slots": {"a": {"attachment": [{"time": 0.2, "name": "hat"}, {"time": 0.6}, {"time": 1, "name": "box"}]},
                       "b": {"attachment": [{"time": 0.1, "name": "hat"}, {"time": 0.4}, {"time": 0.7, "name": "hat"}]},
                       "c": {"alpha": [{"time": 0.75, "value": 1}, {"time": 0.9, "value": 0}]}},
             "drawOrder": [{"time": 0.3, "offsets": [{"slot": "a", "offset": 2}]}, {"time": 0.5}]}}})";

Rig signals() { return loaded(Rig::fromMemory(asBytes(kSignals), kDollAtlas)); }

Puppet playerOf(const Rig& rig, std::string_view animation, double time = 0) {
  Puppet puppet(rig);
  puppet.play(0, animation, {.loop = animation == "busy", .time = time});
  puppet.update(0);
  return puppet;
}

TEST(DrawMeshes, AreHeldInCommonUntilOnePuppetDiffers) {
  const Rig rig = signals();
  const Puppet bystander = playerOf(rig, "swap");
  const std::vector<float> before = drawn(bystander);
  const std::vector<std::function<void(Puppet&)>> changes = {
      [](Puppet& puppet) { puppet.update(1); },
      [](Puppet& puppet) { puppet.setColor({0.5F, 1, 1, 1}); },
      [](Puppet& puppet) { puppet.slot("c").setColor({1, 1, 1, 0}); },
      [](Puppet& puppet) { puppet.slot("c").setTint({0.5F, 1, 1, 1}); },
      [](Puppet& puppet) { puppet.slot("b").setAttachment("hat"); },
  };
  for (const auto& change : changes) {
    Puppet twin = playerOf(rig, "swap"), stranger = playerOf(signals(), "swap");
    ASSERT_EQ(twin.drawList().uvs.data(), bystander.drawList().uvs.data());
    EXPECT_NE(twin.drawList().positions.data(), bystander.drawList().positions.data());
    change(twin);
    change(stranger);
    EXPECT_NE(drawn(twin), before);
    EXPECT_EQ(drawn(twin), drawn(stranger));
    EXPECT_EQ(drawn(bystander), before);
  }
}

TEST(DrawMeshes, AreHeldInCommonByPuppetsInTheSameSeveralSkins) {
  const Rig rig = doll();
  Puppet first(rig), second(rig), bare(rig);
  first.setSkins({"hatted", "gloved"});
  second.setSkins({"hatted", "gloved"});
  bare.setSkins({"hatted", "default"});
  for (Puppet* puppet : {&first, &second, &bare}) puppet->resetSlots();
  EXPECT_EQ(first.drawList().uvs.data(), second.drawList().uvs.data());
  EXPECT_EQ(second.drawList().parts.front().attachment, "glove");
  EXPECT_EQ(bare.drawList().parts.front().attachment, "box");
}

TEST(DrawMeshes, NeedNoAllocationForLooseImagesThatChangeInEveryFrame) {
  const Rig rig = signals();
  std::array puppets = {playerOf(rig, "swap"), playerOf(rig, "swap"), playerOf(rig, "swap")};
  for (std::uint32_t frame = 0; frame < 4; ++frame) {
    const std::size_t before = allocations().calls;
    for (Puppet& puppet : puppets) puppet.slot("a").setImage(LooseImage{.page = 5 + frame, .size = {2, 2}});
    for (Puppet& puppet : puppets) puppet.update(0.01);
    EXPECT_TRUE(frame == 0 || allocations().calls == before);
    EXPECT_EQ(puppets[1].drawList().batches.front().page, 5 + frame);
  }
}

TEST(DrawMeshes, DifferByAColourThatWasSetBeforeTheFirstUpdate) {
  const Rig rig = signals();
  const Puppet plain = playerOf(rig, "swap");
  Puppet red(rig), halfRed(rig);
  red.setColor({1, 0, 0, 1});
  halfRed.slot("c").setColor({1, 0, 0, 1});
  EXPECT_EQ(red.drawList().colors.front(), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(halfRed.drawList().colors.front(), (Rgba8{255, 255, 255, 255}));
  EXPECT_EQ(halfRed.drawList().colors.back(), (Rgba8{255, 0, 0, 255}));
}

TEST(DrawMeshes, TakingAnothersTellsARendererOnlyWhatChanged) {
  const Rig rig = signals();
  const Puppet leader = playerOf(rig, "swap", 1);
  Puppet follower = playerOf(rig, "swap");
  const std::uint64_t revision = follower.drawList().revision;
  follower.update(1);
  const DrawList list = follower.drawList();
  ASSERT_EQ(list.uvs.data(), leader.drawList().uvs.data());
  EXPECT_NE(list.revision, revision);
  EXPECT_EQ(list.changes.since, revision);
  EXPECT_EQ(list.changes.keptIndices, 12U);
  EXPECT_THAT(list.changes.vertices, testing::ElementsAre(testing::FieldsAre(0U, 4U)));
}

TEST(DrawMeshes, NeedNoAllocationHoweverFewPuppetsGoThroughHowMany) {
  for (const int count : {1, 2, 3, 30}) {
    const Rig rig = signals();
    std::vector<Puppet> puppets, strangers;
    for (int i = 0; i < count; ++i) {
      puppets.push_back(playerOf(rig, "busy", 0.37 * i));
      strangers.push_back(playerOf(signals(), "busy", 0.37 * i));
    }
    Crowd crowd;
    for (int frame = 0; frame < 100; ++frame) {
      const std::size_t before = allocations().calls;
      crowd.update(puppets, 0.03);
      ASSERT_TRUE(frame == 0 || allocations().calls == before) << count << " puppets, frame " << frame;
      for (int i = 0; i < count; ++i) {
        strangers[i].update(0.03);
        ASSERT_EQ(drawn(puppets[i]), drawn(strangers[i])) << count << " puppets, frame " << frame;
      }
    }
  }
}

TEST(DrawMeshes, OutliveThePuppetsThatMadeThemOnAnyThread) {
  const auto comeAndGo = [](const Rig& rig) {
    std::deque<Puppet> puppets;
    std::vector<std::vector<float>> seen;
    for (int frame = 0; frame < 300; ++frame) {
      if (frame % 3 == 0) puppets.push_back(playerOf(rig, "busy", 0.11 * frame));
      if (puppets.size() > 4) puppets.pop_front();
      for (Puppet& puppet : puppets) puppet.update(0.07);
      seen.push_back(drawn(puppets.front()));
    }
    return seen;
  };
  const Rig shared = signals();
  std::vector<std::vector<float>> theirs;
  std::thread other([&] { theirs = comeAndGo(shared); });
  const std::vector<std::vector<float>> ours = comeAndGo(shared);
  other.join();
  EXPECT_EQ(ours, comeAndGo(signals()));
  EXPECT_EQ(theirs, ours);
}

}  // namespace
}  // namespace butai::test
