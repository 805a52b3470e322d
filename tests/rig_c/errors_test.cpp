// Ids, failures and their messages, struct sizes and threads.

#include <cmath>
#include <limits>
#include <set>
#include <thread>

#include "rig_c/fox.hpp"

namespace butai::test {
namespace {

using CErrors = CFox;

TEST_F(CErrors, AStaleIdStaysDeadWhenItsPlaceIsUsedAgain) {
  const ButaiFiles first = butai_files_create();
  ASSERT_EQ(butai_destroy(first), BUTAI_OK);
  std::set<std::int32_t> seen = {first};
  // More than one place of the table has ids for.
  for (int i = 0; i < 3000; ++i) {
    const ButaiFiles files = butai_files_create();
    ASSERT_GT(files, 0);
    ASSERT_TRUE(seen.insert(files).second);
    ASSERT_EQ(butai_destroy(files), BUTAI_OK);
  }
  own(butai_files_create());
  expectFailure(butai_files_add(first, "a", "", 0), BUTAI_ERROR_INVALID_ID,
                "is not a set of files: it has been destroyed");
  expectFailure(butai_destroy(first), BUTAI_ERROR_INVALID_ID, "it has been destroyed");
  EXPECT_EQ(butai_destroy(0), BUTAI_OK);
}

TEST_F(CErrors, AnIdOfAnotherKindIsNamedForWhatItIs) {
  const ButaiEntry entry = butai_puppet_play(fox, 0, 0, 1, nullptr);
  expectFailure(butai_puppet_update(rig, 1), BUTAI_ERROR_INVALID_ID, "is not a puppet: it is a rig");
  expectFailure(butai_puppet_create(fox), BUTAI_ERROR_INVALID_ID, "is not a rig: it is a puppet");
  expectFailure(butai_destroy(entry), BUTAI_ERROR_INVALID_ID, "it is a track entry");
  expectFailure(butai_entry_set(fox, rig, BUTAI_ENTRY_ALPHA, 1), BUTAI_ERROR_INVALID_ID, "not a live track entry");
  for (const std::int32_t id : {0, 1, -1, std::numeric_limits<std::int32_t>::min()})
    expectFailure(butai_puppet_pose(id), BUTAI_ERROR_INVALID_ID, "it is no id");
  EXPECT_TRUE(std::isnan(butai_puppet_get(rig, BUTAI_PUPPET_X)));
  EXPECT_EQ(butai_rig_name(fox, BUTAI_BONES, 0), nullptr);
}

TEST_F(CErrors, AFailureThatIsPassedOnKeepsItsMessage) {
  expectFailure(butai_puppet_play(fox, 0, animation("wolk"), 1, nullptr), BUTAI_ERROR_UNKNOWN_NAME, "\"walk\"");
  const ButaiPuppet none = butai_puppet_create(butai_rig_load_from_disk("absent.json", nullptr, 1, 0));
  expectFailure(butai_puppet_update(none, 1), BUTAI_ERROR_NOT_FOUND, "absent.json");
  butai_puppet_update(fox, 0);
  EXPECT_THAT(butai_last_error(), testing::HasSubstr("absent.json"));
}

TEST_F(CErrors, BadArgumentsChangeNothing) {
  const ButaiEntry entry = butai_puppet_play(fox, 0, animation("walk"), 1, nullptr);
  butai_puppet_update(fox, 0.1);
  const std::vector<float> before = positionsOf(fox);
  const auto invalid = [](std::int32_t result, const char* words) {
    expectFailure(result, BUTAI_ERROR_INVALID_ARGUMENT, words);
  };
  const std::vector<std::int32_t> skins = {1, 99};
  std::vector<ButaiAffine> world(99);

  invalid(butai_puppet_update(fox, NAN), "a time step cannot be nan");
  invalid(butai_puppet_set(fox, BUTAI_PUPPET_X, 1e300), "a position cannot be inf");
  invalid(butai_puppet_set(fox, BUTAI_PUPPET_Y_DOWN, NAN), "a flag");
  invalid(butai_puppet_set(fox, BUTAI_PUPPET_PHYSICS_MODE, 1.5), "a ButaiPhysicsMode cannot be 1.5");
  invalid(butai_puppet_set(fox, BUTAI_ENTRY_ALPHA, 1), "ButaiPuppetProperty");
  invalid(butai_puppet_set(fox, BUTAI_PUPPET_ROOT_MOTION_X, 1), "to set");
  invalid(butai_entry_set(fox, entry, BUTAI_ENTRY_MIX_CURVE, 4), "ButaiMixCurve");
  invalid(butai_slot_set(fox, 0, BUTAI_SLOT_ORDER, 1), "ButaiSlotProperty");
  invalid(butai_puppet_play(fox, -1, 0, 0, nullptr), "a track number");
  invalid(butai_puppet_reset(fox, 9), "the reset flags");
  invalid(butai_rig_count(rig, 99), "ButaiList");
  invalid(butai_rig_find(rig, BUTAI_BONES, nullptr), "a name cannot be null");
  invalid(butai_puppet_draw_list(fox, nullptr), "cannot be null");
  invalid(butai_puppet_bounds(fox, BUTAI_BOUNDS_DRAWN, nullptr), "cannot be null");
  invalid(butai_bone_set_pose(fox, 0, nullptr), "cannot be null");
  invalid(butai_puppet_set_skins(fox, nullptr, 1), "cannot be null");
  invalid(butai_puppet_tracks(fox, nullptr, -1), "a count cannot be -1");
  invalid(butai_crowd_create(-1), "a thread count");
  expectFailure(butai_puppet_set_skins(fox, skins.data(), 2), BUTAI_ERROR_UNKNOWN_NAME, "no skin number 99");
  expectFailure(butai_bone_world(fox, 1, 99, world.data()), BUTAI_ERROR_UNKNOWN_NAME, "no bone number");
  expectFailure(butai_bone_pin(fox, -1, 0, 0), BUTAI_ERROR_UNKNOWN_NAME, "no bone number -1");
  expectFailure(butai_slot_set_attachment(fox, slot("nose"), "noze"), BUTAI_ERROR_UNKNOWN_NAME, "\"nose\"");

  EXPECT_EQ(butai_puppet_skins(fox, nullptr, 0), 0);
  EXPECT_EQ(butai_puppet_current(fox, 0), entry);
  EXPECT_EQ(positionsOf(fox), before);
}

TEST_F(CErrors, AStructOfALaterVersionIsFilledAsFarAsThisOneGoes) {
  struct Later {
    ButaiEvent event;
    std::int64_t added;
  };
  std::vector<Later> events(2, {{.size = sizeof(Later)}, 77});
  butai_puppet_play(fox, 0, 0, 0, nullptr);
  butai_puppet_play(fox, 5, 0, 0, nullptr);
  ASSERT_EQ(butai_puppets_poll(&fox, 1, &events[0].event, 2), 2);
  EXPECT_EQ(events[1].event.track, 5);
  EXPECT_EQ(events[0].added, 77);
  EXPECT_EQ(events[1].added, 77);

  ButaiEvent unsized = {};
  expectFailure(butai_puppet_poll(fox, &unsized), BUTAI_ERROR_INVALID_ARGUMENT, "set it to the struct's sizeof");
}

TEST_F(CErrors, TheLayoutsOfStructsAreFixed) {
  constexpr bool kWide = sizeof(void*) == 8;
  EXPECT_EQ(sizeof(ButaiTrackOptions), 64U);
  EXPECT_EQ(sizeof(ButaiEvent), kWide ? 72U : 64U);
  EXPECT_EQ(sizeof(ButaiDrawList), kWide ? 72U : 48U);
  EXPECT_EQ(sizeof(ButaiImage), 40U);
  EXPECT_EQ(sizeof(ButaiBatch), 32U);
  EXPECT_EQ(sizeof(ButaiPart), 32U);
}

TEST_F(CErrors, ThreadsShareARigAndKeepTheirOwnFailures) {
  butai_puppet_play(fox, 0, animation("run"), 1, nullptr);
  butai_puppet_update(fox, 0.2);
  const std::vector<float> expected = positionsOf(fox);
  const auto work = [&](const char* wrongName) {
    for (int i = 0; i < 50; ++i) {
      const ButaiPuppet puppet = butai_puppet_create(rig);
      EXPECT_LT(animation(wrongName), 0);
      butai_puppet_play(puppet, 0, animation("run"), 1, nullptr);
      butai_puppet_update(puppet, 0.2);
      EXPECT_EQ(positionsOf(puppet), expected);
      EXPECT_THAT(butai_last_error(), testing::HasSubstr(wrongName));
      butai_destroy(puppet);
      EXPECT_EQ(butai_puppet_pose(puppet), BUTAI_ERROR_INVALID_ID);
    }
  };
  std::thread other(work, "there");
  work("here and now");
  other.join();
}

}  // namespace
}  // namespace butai::test
