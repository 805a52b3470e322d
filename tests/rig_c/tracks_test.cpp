// What the conformance scenarios leave out of tracks, entries and events.

#include "butai/rig/puppet.hpp"
#include "rig_c/fox.hpp"

namespace butai::test {
namespace {

using CTracks = CFox;

TEST_F(CTracks, OptionsGiveTheBitsOfTheCppApi) {
  Puppet twin(Rig::load(sourcePath("assets/fox/fox.json")).value());
  twin.play(0, "walk", {.loop = true});
  twin.play(1, "run",
            {.loop = true,
             .mix = 0.6,
             .delay = 0.05,
             .time = 0.1,
             .alpha = 0.7F,
             .timeScale = 1.5,
             .reverse = true,
             .additive = true,
             .start = 0.1,
             .end = 0.4})
      .setMixCurve([](float t) { return t * t; });

  ButaiTrackOptions options = {};
  ASSERT_EQ(butai_track_options_init(&options, sizeof options), BUTAI_OK);
  butai_puppet_play(fox, 0, animation("walk"), 1, &options);
  options = {.size = sizeof options,
             .reverse = 1,
             .additive = 1,
             .alpha = 0.7F,
             .mix = 0.6,
             .delay = 0.05,
             .time = 0.1,
             .time_scale = 1.5,
             .start = 0.1,
             .end = 0.4};
  butai_entry_set(fox, butai_puppet_play(fox, 1, animation("run"), 1, &options), BUTAI_ENTRY_MIX_CURVE,
                  BUTAI_CURVE_EASE_IN);

  for (int frame = 0; frame < 8; ++frame) {
    twin.update(0.1);
    butai_puppet_update(fox, 0.1);
    std::vector<float> expected;
    for (const Vec2 position : twin.drawList().positions) expected.insert(expected.end(), {position.x, position.y});
    ASSERT_EQ(positionsOf(fox), expected) << frame;
  }
}

TEST_F(CTracks, EachPropertyReadsAsItWasSet) {
  const ButaiEntry entry = butai_puppet_play(fox, 3, animation("walk"), 0, nullptr);
  const auto roundTrip = [&](std::int32_t property, double value) {
    EXPECT_NE(butai_entry_get(fox, entry, property), value) << property;
    EXPECT_EQ(butai_entry_set(fox, entry, property, value), BUTAI_OK) << property;
    EXPECT_EQ(butai_entry_get(fox, entry, property), value) << property;
  };
  roundTrip(BUTAI_ENTRY_ANIMATION, animation("jump"));
  for (std::int32_t property = BUTAI_ENTRY_LOOP; property <= BUTAI_ENTRY_ATTACHMENT_ALPHA_THRESHOLD; ++property) {
    const bool whole = property == BUTAI_ENTRY_LOOP ||
                       (property >= BUTAI_ENTRY_MIX_CURVE && property <= BUTAI_ENTRY_SHORTEST_ROTATION);
    roundTrip(property, whole ? 1 : (property - BUTAI_ENTRY_TRACK) / 64.0);
  }
  EXPECT_EQ(butai_entry_get(fox, entry, BUTAI_ENTRY_TRACK), 3);

  for (std::int32_t property = BUTAI_PUPPET_X; property <= BUTAI_PUPPET_SKIN_ON_UPDATE; ++property) {
    const bool whole = property == BUTAI_PUPPET_Y_DOWN || property >= BUTAI_PUPPET_PHYSICS_MODE;
    const double value = whole ? 1 - butai_puppet_get(fox, property) : property / 512.0;
    EXPECT_EQ(butai_puppet_set(fox, property, value), BUTAI_OK) << property;
    EXPECT_EQ(butai_puppet_get(fox, property), value) << property;
  }
}

TEST_F(CTracks, AnEntryHasOneIdFromStartToDisposeAndNoneAfter) {
  const ButaiEntry first = butai_puppet_play(fox, 0, animation("attack"), 0, nullptr);
  const ButaiEntry second = butai_puppet_queue(fox, 0, animation("idle"), 1, nullptr);
  EXPECT_EQ(butai_entry_get(fox, first, BUTAI_ENTRY_NEXT), second);
  std::vector<std::int32_t> types;
  ButaiEvent event = {.size = sizeof event};
  for (int frame = 0; frame < 30; ++frame) {
    butai_puppet_update(fox, 0.05);
    while (butai_puppet_poll(fox, &event) > 0) {
      EXPECT_EQ(event.puppet, fox);
      if (event.entry == first) types.push_back(event.type);
    }
  }
  EXPECT_THAT(types, testing::UnorderedElementsAre(BUTAI_EVENT_START, BUTAI_EVENT_USER, BUTAI_EVENT_COMPLETE,
                                                   BUTAI_EVENT_INTERRUPT, BUTAI_EVENT_END, BUTAI_EVENT_DISPOSE));
  EXPECT_EQ(butai_puppet_current(fox, 0), second);
  EXPECT_EQ(butai_puppet_current(fox, 1), 0);
  for (int i = 0; i < 100; ++i) {
    EXPECT_NE(butai_puppet_play(fox, 0, 0, 0, nullptr), first);
    EXPECT_EQ(butai_entry_alive(fox, first), 0);
  }
  expectFailure(butai_entry_set(fox, first, BUTAI_ENTRY_ALPHA, 0), BUTAI_ERROR_INVALID_ID, "not a live track entry");
}

TEST_F(CTracks, AnEntryIsUnknownToOtherPuppets) {
  const ButaiPuppet other = own(butai_puppet_create(rig));
  const ButaiEntry entry = butai_puppet_play(other, 0, 0, 0, nullptr);
  butai_puppet_play(fox, 0, 0, 0, nullptr);
  EXPECT_EQ(butai_entry_alive(other, entry), 1);
  EXPECT_EQ(butai_entry_alive(fox, entry), 0);
  butai_destroy(other);
  EXPECT_EQ(butai_entry_alive(other, entry), 0);
}

TEST_F(CTracks, AChangeOfRigKeepsEntriesAndRenamesTheBatches) {
  const ButaiEntry entry = butai_puppet_play(fox, 0, animation("walk"), 1, nullptr);
  butai_puppet_update(fox, 0.25);
  const std::uint32_t revision = listOf(fox).revision;
  const ButaiRig reloaded = load("assets/fox/fox.json");
  ASSERT_EQ(butai_puppet_set_rig(fox, reloaded), BUTAI_OK);
  EXPECT_EQ(butai_entry_get(fox, entry, BUTAI_ENTRY_TRACK_TIME), 0.25);
  EXPECT_EQ(butai_puppet_rig(fox), reloaded);
  EXPECT_EQ(listOf(fox).batches[0].rig, reloaded);
  EXPECT_NE(listOf(fox).revision, revision);
}

}  // namespace
}  // namespace butai::test
