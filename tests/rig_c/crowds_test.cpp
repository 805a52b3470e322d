// The calls that take many puppets.

#include <array>
#include <cstring>
#include <tuple>

#include "rig_c/fox.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

/// All that a renderer gets for one corner of a triangle.
using Corner = std::tuple<ButaiRig, std::int32_t, std::int32_t, std::array<float, 4>, std::array<std::uint8_t, 7>>;

void addCorners(std::vector<Corner>& corners, const ButaiDrawList& list) {
  for (const ButaiBatch* batch = list.batches; batch != list.batches + list.batch_count; ++batch) {
    ASSERT_LE(batch->vertex_count, 65535);
    for (std::int32_t i = batch->first_index; i < batch->first_index + batch->index_count; ++i) {
      ASSERT_LT(list.indices[i], batch->vertex_count);
      const std::int32_t at = batch->first_vertex + list.indices[i];
      std::array<std::uint8_t, 7> colors = {};
      std::memcpy(colors.data(), list.colors + (4 * at), 4);
      if (batch->has_dark != 0) std::memcpy(colors.data() + 4, list.dark_colors + (4 * at), 3);
      corners.emplace_back(
          batch->rig, batch->page, batch->blend,
          std::array{list.positions[2 * at], list.positions[(2 * at) + 1], list.uvs[2 * at], list.uvs[(2 * at) + 1]},
          colors);
    }
  }
}

class CCrowds : public CFox {
 protected:
  std::vector<ButaiPuppet> runners(int count) {
    std::vector<ButaiPuppet> made;
    for (int i = 0; i < count; ++i) {
      made.push_back(own(butai_puppet_create(rig)));
      butai_puppet_set(made.back(), BUTAI_PUPPET_TIME_SCALE, 1 + (i / 16.0));
      butai_puppet_play(made.back(), 0, animation(i % 2 == 0 ? "run" : "walk"), 1, nullptr);
    }
    return made;
  }

  /// The joined list, which must draw just what the puppets' own do.
  ButaiDrawList joined(const std::vector<ButaiPuppet>& puppets) {
    const auto count = static_cast<std::int32_t>(puppets.size());
    std::vector<ButaiDrawList> lists(puppets.size(), {.size = sizeof(ButaiDrawList)});
    ButaiDrawList whole = {.size = sizeof whole};
    EXPECT_EQ(butai_crowd_draw_list(crowd, puppets.data(), count, &whole), BUTAI_OK);
    EXPECT_EQ(butai_puppets_draw_lists(puppets.data(), count, lists.data()), BUTAI_OK);
    std::vector<Corner> actual, expected;
    addCorners(actual, whole);
    for (const ButaiDrawList& list : lists) addCorners(expected, list);
    EXPECT_TRUE(actual == expected);
    return whole;
  }

  const ButaiCrowd crowd = own(butai_crowd_create(0));
};

TEST_F(CCrowds, GiveEachPuppetItsOwnResultOnAnyThreads) {
  const std::vector<ButaiPuppet> alone = runners(40);
  std::vector<ButaiPuppet> together = runners(40);
  const ButaiPuppet stale = butai_puppet_create(rig);
  butai_destroy(stale);
  together.insert(together.end(), {stale, rig, 0});
  for (const ButaiCrowd each : {crowd, own(butai_crowd_create(2))}) {
    EXPECT_EQ(butai_crowd_update(each, together.data(), 43, 0.1), 40);
    expectFailure(butai_crowd_update(each, together.data(), 43, 1e99), BUTAI_ERROR_INVALID_ARGUMENT, "a time step");
    for (std::size_t i = 0; i < alone.size(); ++i) {
      butai_puppet_update(alone[i], 0.1);
      ASSERT_EQ(positionsOf(together[i]), positionsOf(alone[i])) << i;
    }
  }
}

TEST_F(CCrowds, TheJoinedListFollowsEachChange) {
  const ButaiRig swatches =
      load("tests/rig/data/data/synthetic/4.2/swatches.json", "tests/rig/data/data/synthetic/shapes.atlas");
  std::vector<ButaiPuppet> puppets = {fox, own(butai_puppet_create(rig))};
  const ButaiDrawList first = joined(puppets);
  EXPECT_EQ(first.batch_count, 1);
  EXPECT_EQ(first.dark_colors, nullptr);

  const std::array places = {100.0, 200.0};
  ASSERT_EQ(butai_puppets_set(puppets.data(), 2, BUTAI_PUPPET_X, places.data()), BUTAI_OK);
  butai_crowd_update(crowd, puppets.data(), 2, 0);
  EXPECT_EQ(butai_puppet_get(puppets[1], BUTAI_PUPPET_X), 200);
  EXPECT_EQ(joined(puppets).revision, first.revision);

  butai_puppet_set(fox, BUTAI_PUPPET_RED, 0.5);
  EXPECT_NE(joined(puppets).revision, first.revision);
  std::swap(puppets[0], puppets[1]);
  joined(puppets);
  puppets.insert(puppets.begin() + 1, own(butai_puppet_create(swatches)));
  EXPECT_NE(joined(puppets).dark_colors, nullptr);
  butai_destroy(puppets[0]);
  joined(puppets);
  EXPECT_EQ(joined({}).batch_count, 0);
}

TEST_F(CCrowds, AJoinedBatchEndsWhereItsIndicesWouldOverflow) {
  const std::vector<ButaiPuppet> many((65535 / listOf(fox).vertex_count) + 1, fox);
  EXPECT_EQ(joined(many).batch_count, 2);
}

TEST_F(CCrowds, EventsThatDoNotFitWaitForTheNextPoll) {
  const std::vector<ButaiPuppet> puppets = runners(3);
  butai_crowd_update(crowd, puppets.data(), 3, 0.01);
  std::vector<ButaiEvent> events(4, {.size = sizeof(ButaiEvent)});
  ASSERT_EQ(butai_puppets_poll(puppets.data(), 3, events.data(), 3), 3);
  EXPECT_STREQ(events[1].name, "footstep");
  EXPECT_EQ(events[2].puppet, puppets[1]);
  ASSERT_EQ(butai_puppets_poll(puppets.data(), 3, events.data(), 4), 3);
  EXPECT_EQ(events[0].puppet, puppets[1]);
  EXPECT_EQ(events[0].type, BUTAI_EVENT_USER);
}

TEST_F(CCrowds, ASteadyFrameAllocatesNothing) {
  const std::vector<ButaiPuppet> puppets = runners(3);
  ButaiEvent event = {.size = sizeof event};
  ButaiDrawList list = {.size = sizeof list};
  ButaiAffine world = {};
  ButaiEntry entry = 0;
  std::array<float, 8> outline = {};
  int failures = 0, events = 0;
  const auto play = [&] {
    for (int frame = 0; frame < 40; ++frame) {
      for (const std::int32_t result :
           {butai_crowd_update(crowd, puppets.data(), 3, 0.05), butai_crowd_draw_list(crowd, puppets.data(), 3, &list),
            butai_puppet_update(fox, 0.05), butai_puppet_draw_list(fox, &list),
            butai_bone_world(fox, bone("head"), 1, &world), butai_puppet_tracks(puppets[0], &entry, 1),
            butai_entry_set(puppets[0], entry, BUTAI_ENTRY_ALPHA, 1),
            butai_slot_vertices(fox, slot("hitbox"), outline.data(), 4), butai_puppet_hit_box(fox, 0, 0, nullptr)}) {
        failures += result < 0 ? 1 : 0;
      }
      while (butai_puppets_poll(puppets.data(), 3, &event, 1) > 0) ++events;
    }
  };
  play();
  const std::size_t before = allocations().calls;
  play();
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(failures, 0);
  EXPECT_GT(events, 20);
}

}  // namespace
}  // namespace butai::test
