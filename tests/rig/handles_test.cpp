#include "rigs.hpp"

namespace butai::test {
namespace {

Rig editedDoll(std::string_view from, std::string_view to) {
  return loaded(Rig::fromMemory(asBytes(replaced(kDoll, from, to)), kDollAtlas));
}

Rig dollWithNewPartsFirst() {
  const std::string text =
      replaced(replaced(kDoll, R"({"name": "root"},)", R"({"name": "root"}, {"name": "new", "parent": "root"},)"),
               R"("slots": [)", R"("slots": [{"name": "new", "bone": "new"}, )");
  return loaded(Rig::fromMemory(asBytes(text), kDollAtlas));
}

TEST(Handles, FollowTheirNamesWhenTheIndicesMove) {
  Puppet puppet(doll());
  const Bone hand = puppet.bone("hand");
  const Slot slot = puppet.slot("hand");
  puppet.setRig(dollWithNewPartsFirst());
  EXPECT_EQ(hand.index(), 3U);
  EXPECT_EQ(slot.index(), 1U);
  EXPECT_EQ(slot.bone().index(), 3U);
  hand.setOverride({.position = Vec2(7, 0)});
  slot.setTint({0, 1, 0, 1});
  puppet.update(0);
  EXPECT_THAT(puppet.bone("hand").world().position(), isAt(7, 0));
  EXPECT_EQ(puppet.drawList().colors[0], (Rgba8{0, 255, 0, 255}));

  const Slot later = puppet.slot("muzzle");
  puppet.setRig(doll());
  EXPECT_EQ(hand.index(), 2U);
  EXPECT_EQ(later.index(), 3U);
  EXPECT_EQ(slot.tint().r, 0);
}

TEST(Handles, AreHarmlessWhileTheirNameIsGoneAndReturnWithIt) {
  Puppet puppet(dollWithNewPartsFirst());
  const Bone bone = puppet.bone("new");
  const Slot slot = puppet.slot("new");
  puppet.setRig(doll());
  EXPECT_FALSE(bone);
  EXPECT_FALSE(slot);
  bone.setPose({.rotation = 90});
  slot.setVisible(false);
  EXPECT_EQ(puppet.bone("arm").pose().rotation, 0);
  EXPECT_TRUE(puppet.slot("hand").visible());

  puppet.setRig(dollWithNewPartsFirst());
  EXPECT_EQ(bone.index(), 1U);
  EXPECT_TRUE(slot.visible());
}

TEST(Handles, APoseThatTheGameSetStaysUnlessTheSetupPoseWasEdited) {
  Puppet puppet(doll());
  const Bone hand = puppet.bone("hand");
  hand.setPose({.position = {5, 6}, .scale = {2, 2}});
  puppet.setRig(doll());
  puppet.update(0);
  EXPECT_THAT(hand.world() * Vec2(1, 0), isAt(7, 6));
  puppet.setRig(editedDoll(R"("arm", "x": 100)", R"("arm", "x": 80)"));
  puppet.update(0);
  EXPECT_THAT(hand.world().position(), isAt(80, 6));
}

TEST(Handles, AKeyThatWasDeletedLeavesNothingBehind) {
  Puppet puppet(doll());
  puppet.play(0, "up");
  puppet.update(0.1);
  puppet.setRig(editedDoll(R"("up": {"bones": {"arm")", R"("up": {"bones": {"goal")"));
  puppet.update(0.1);
  EXPECT_EQ(puppet.bone("arm").pose().rotation, 0);
}

}  // namespace
}  // namespace butai::test
