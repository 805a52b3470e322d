#include <array>

#include "butai/rig/puppet.hpp"
#include "rig_c/fox.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

class CSnapshots : public CFox {
 protected:
  /// Leaves a puppet in mid-fade, with its tail swinging, and returns the entry that is fading in.
  ButaiEntry startRunning(ButaiPuppet puppet) {
    butai_puppet_set(puppet, BUTAI_PUPPET_DEFAULT_MIX, 0.4);
    butai_puppet_play(puppet, 0, animation("walk"), 1, nullptr);
    butai_puppet_update(puppet, 0.2);
    const ButaiEntry entry = butai_puppet_play(puppet, 0, animation("run"), 1, nullptr);
    butai_puppet_update(puppet, 0.1);
    return entry;
  }
  static std::vector<float> later(ButaiPuppet puppet) {
    for (int frame = 0; frame < 10; ++frame) butai_puppet_update(puppet, 0.02);
    return positionsOf(puppet);
  }

  const ButaiSnapshot snapshot = own(butai_snapshot_create());
};

TEST_F(CSnapshots, ARestoreBringsBackTheBitsAndTheEntries) {
  const ButaiEntry running = startRunning(fox);
  ASSERT_EQ(butai_puppet_save(fox, snapshot), BUTAI_OK);
  const std::vector<float> expected = later(fox);
  butai_puppet_clear_all(fox);
  const ButaiEntry since = butai_puppet_play(fox, 0, animation("jump"), 0, nullptr);
  butai_puppet_update(fox, 1);
  ASSERT_EQ(butai_entry_alive(fox, running), 0);

  for (const ButaiPuppet puppet : {fox, fox, own(butai_puppet_create(rig))}) {
    ASSERT_EQ(butai_puppet_restore(puppet, snapshot), BUTAI_OK);
    EXPECT_EQ(butai_entry_get(puppet, running, BUTAI_ENTRY_MIX_TIME), 0.1);
    EXPECT_EQ(butai_entry_alive(puppet, since), 0);
    EXPECT_EQ(later(puppet), expected);
  }
}

TEST_F(CSnapshots, ARestoreRevisesTheDrawList) {
  const std::int32_t batches = listOf(fox).batch_count;
  butai_puppet_save(fox, snapshot);
  const ButaiImage image = {.size = sizeof image, .page = 7, .width = 20, .height = 10};
  butai_slot_set_image(fox, slot("held"), &image);
  const ButaiDrawList changed = listOf(fox);
  ASSERT_GT(changed.batch_count, batches);
  butai_puppet_restore(fox, snapshot);
  EXPECT_EQ(listOf(fox).batch_count, batches);
  EXPECT_GT(listOf(fox).revision, changed.revision);
}

TEST_F(CSnapshots, OneThatIsEmptyOrOfAnotherRigIsRefused) {
  expectFailure(butai_puppet_restore(fox, snapshot), BUTAI_ERROR_INVALID_ARGUMENT, "empty");
  butai_puppet_save(own(butai_puppet_create(load("assets/fox/fox.json"))), snapshot);
  expectFailure(butai_puppet_restore(fox, snapshot), BUTAI_ERROR_INVALID_ARGUMENT, "rig");
  expectFailure(butai_puppet_save(fox, fox), BUTAI_ERROR_INVALID_ID, "is not a snapshot");
}

TEST_F(CSnapshots, RollingManyBackAllocatesNothing) {
  const std::array puppets = {fox, 0, own(butai_puppet_create(rig))};
  const std::array snapshots = {snapshot, 0, own(butai_snapshot_create())};
  const ButaiEntry entry = startRunning(puppets[2]);
  const auto rollBack = [&] {
    EXPECT_EQ(butai_puppets_save(puppets.data(), 3, snapshots.data()), BUTAI_OK);
    butai_puppet_update(puppets[2], 0.05);
    EXPECT_EQ(butai_puppets_restore(puppets.data(), 3, snapshots.data()), BUTAI_OK);
  };
  rollBack();
  const std::size_t before = allocations().calls;
  rollBack();
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(butai_entry_get(puppets[2], entry, BUTAI_ENTRY_TRACK_TIME), 0.1);
}

TEST_F(CSnapshots, APortableRigGivesTheBitsOfOneInCpp) {
  const ButaiRig portable = load("assets/fox/fox.json", nullptr, BUTAI_LOAD_PORTABLE);
  EXPECT_EQ(butai_rig_info(portable, BUTAI_INFO_RIG_PORTABLE, 0), 1);
  EXPECT_EQ(butai_rig_info(rig, BUTAI_INFO_RIG_PORTABLE, 0), 0);
  const Puppet twin(Rig::load(sourcePath("assets/fox/fox.json"), {.portable = true}).value());
  std::vector<float> expected;
  for (const Vec2 position : twin.drawList().positions) expected.insert(expected.end(), {position.x, position.y});
  EXPECT_EQ(positionsOf(own(butai_puppet_create(portable))), expected);
}

}  // namespace
}  // namespace butai::test
