// Bones, constraints, slots, bounds and hit tests.

#include <array>
#include <cmath>

#include "rig_c/fox.hpp"

namespace butai::test {
namespace {

class CParts : public CFox {
 protected:
  [[nodiscard]] std::vector<ButaiPart> partsOf(const char* name) const {
    std::vector<ButaiPart> parts(butai_puppet_draw_parts(fox, nullptr, 0));
    butai_puppet_draw_parts(fox, parts.data(), static_cast<std::int32_t>(parts.size()));
    std::erase_if(parts, [&](const ButaiPart& part) { return part.slot != slot(name); });
    return parts;
  }
  [[nodiscard]] ButaiRect bounds(std::int32_t kind) const {
    ButaiRect rect = {};
    EXPECT_EQ(butai_puppet_bounds(fox, kind, &rect), BUTAI_OK);
    return rect;
  }
};

TEST_F(CParts, AnOverrideHoldsOnlyWhatItsFlagsName) {
  const ButaiBonePose pose = {.x = 50, .y = 50, .rotation = 90, .scale_x = 2, .scale_y = 3};
  butai_bone_override(fox, bone("root"), &pose, BUTAI_OVERRIDE_ROTATION | BUTAI_OVERRIDE_SCALE, 1);
  butai_puppet_update(fox, 0);
  EXPECT_NEAR(worldOf("root").c, 2, 1e-4);
  EXPECT_NEAR(worldOf("root").b, -3, 1e-4);
  EXPECT_EQ(worldOf("root").x, 0);
  butai_bone_clear_override(fox, bone("root"));
  butai_bone_pin(fox, bone("head"), 30, 400);
  butai_puppet_animate(fox, 0);
  butai_puppet_pose(fox);
  EXPECT_NEAR(worldOf("root").a, 1, 1e-4);
  EXPECT_NEAR(worldOf("head").y, 400, 0.01);
}

TEST_F(CParts, AimsAConstraintAndHoldsItsMix) {
  const std::int32_t leg = butai_rig_find(rig, BUTAI_CONSTRAINTS, "leg-front");
  const auto shinAngle = [&] { return butai_puppet_update(fox, 0), worldOf("shin-front").c; };
  const float standing = shinAngle();
  ASSERT_EQ(butai_constraint_aim(fox, leg, 500, worldOf("thigh-front").y, 1), BUTAI_OK);
  EXPECT_NEAR(shinAngle(), 0, 0.01);
  butai_constraint_set_mix(fox, leg, 0);
  EXPECT_LT(shinAngle(), -0.5);
  butai_constraint_clear_mix(fox, leg);
  EXPECT_NEAR(shinAngle(), 0, 0.01);
  butai_constraint_clear_aim(fox, leg);
  EXPECT_EQ(shinAngle(), standing);
}

TEST_F(CParts, RootMotionReportsWhatTheBoneNoLongerDoes) {
  const float resting = worldOf("hip").y;
  butai_puppet_set_root_motion(fox, bone("hip"), 0, 1);
  butai_puppet_play(fox, 0, animation("jump"), 0, nullptr);
  butai_puppet_update(fox, 0.45);
  EXPECT_NEAR(worldOf("hip").y, resting, 0.01);
  const double moved = butai_puppet_get(fox, BUTAI_PUPPET_ROOT_MOTION_Y);
  EXPECT_GT(moved, 10);
  butai_puppet_set_root_motion(fox, 0, 0, 0);
  butai_puppet_update(fox, 0);
  EXPECT_GT(worldOf("hip").y, resting + 10);
}

TEST_F(CParts, PhysicsFeelsAMoveButNoTeleport) {
  const auto swingAfter = [&](const auto& move) {
    butai_puppet_reset(fox, BUTAI_RESET_PHYSICS);
    for (int i = 0; i < 3; ++i) butai_puppet_update(fox, 1.0 / 60);
    move();
    for (int i = 0; i < 5; ++i) butai_puppet_update(fox, 1.0 / 60);
    return std::atan2(worldOf("tail-4").c, worldOf("tail-4").a);
  };
  const float still = swingAfter([] {});
  EXPECT_NEAR(swingAfter([&] { butai_puppet_teleport(fox, 40, 0); }), still, 1e-3);
  EXPECT_GT(std::abs(swingAfter([&] { butai_puppet_set(fox, BUTAI_PUPPET_X, 0); }) - still), 0.02);
}

TEST_F(CParts, SlotSettingsReachTheDrawList) {
  butai_slot_set(fox, slot("nose"), BUTAI_SLOT_GREEN, 0.4);
  butai_slot_set(fox, slot("nose"), BUTAI_SLOT_TINT_GREEN, 0.5);
  EXPECT_EQ(butai_slot_get(fox, slot("nose"), BUTAI_SLOT_TINT_GREEN), 0.5);
  const std::int32_t first = partsOf("nose").at(0).first_vertex;
  EXPECT_EQ(listOf(fox).colors[(4 * first) + 1], 51);
  EXPECT_EQ(butai_slot_get(fox, slot("nose"), BUTAI_SLOT_ORDER), slot("nose"));
  EXPECT_EQ(butai_slot_get(fox, slot("held"), BUTAI_SLOT_ATTACHMENT), -1);
  butai_slot_set(fox, slot("nose"), BUTAI_SLOT_VISIBLE, 0);
  EXPECT_TRUE(partsOf("nose").empty());
}

TEST_F(CParts, PicturesFromOutsideComeBackAsTheirPages) {
  const ButaiImage image = {.size = sizeof image, .page = 7, .width = 20, .height = 10};
  const auto pageOf = [&](const char* name) {
    const std::int32_t batch = partsOf(name).at(0).batch;
    return listOf(fox).batches[batch].page;
  };
  ASSERT_EQ(butai_slot_set_image(fox, slot("held"), &image), BUTAI_OK);
  ASSERT_EQ(butai_slot_replace_image(fox, slot("tail"), &image, nullptr), BUTAI_OK);
  EXPECT_EQ(pageOf("held"), 7);
  EXPECT_EQ(pageOf("tail"), 7);
  EXPECT_EQ(partsOf("held").at(0).attachment, -1);
  std::int32_t hit = -1;
  butai_slot_set(fox, slot("arm-front"), BUTAI_SLOT_VISIBLE, 0);
  EXPECT_EQ(butai_puppet_hit_triangles(fox, worldOf("hand").x + 1, worldOf("hand").y, &hit), 1);
  EXPECT_EQ(hit, slot("held"));
  butai_slot_set_image(fox, slot("held"), nullptr);
  butai_slot_replace_image(fox, slot("tail"), nullptr, nullptr);
  EXPECT_TRUE(partsOf("held").empty());
  EXPECT_EQ(pageOf("tail"), 0);
}

TEST_F(CParts, HitsAndOutlines) {
  const ButaiAffine hip = worldOf("hip");
  std::int32_t hit = -1;
  EXPECT_EQ(butai_puppet_hit_box(fox, 900, 900, &hit), 0);
  EXPECT_EQ(hit, -1);
  EXPECT_EQ(butai_puppet_hit_box(fox, hip.x, hip.y, &hit), 1);
  EXPECT_EQ(hit, slot("hitbox"));
  EXPECT_EQ(butai_puppet_hit_segment(fox, hip.x, hip.y, 900, 900, nullptr), 1);

  std::array<float, 5> outline = {0, 0, 0, 0, 77};
  EXPECT_EQ(butai_slot_vertices(fox, slot("hitbox"), outline.data(), 2),
            butai_rig_info(rig, BUTAI_INFO_ATTACHMENT_VERTICES, butai_rig_find(rig, BUTAI_ATTACHMENTS, "hitbox")));
  EXPECT_NE(outline[2], 0);
  EXPECT_EQ(outline[4], 77);

  std::array<float, 3> before = {}, after = {};
  EXPECT_EQ(butai_slot_point(fox, slot("nose"), nullptr, before.data()), 0);
  ASSERT_EQ(butai_slot_point(fox, slot("spark"), nullptr, before.data()), 1);
  butai_puppet_teleport(fox, 0, 100);
  ASSERT_EQ(butai_slot_point(fox, slot("spark"), "spark", after.data()), 1);
  EXPECT_NEAR(after[1] - before[1], 100, 0.01);
}

TEST_F(CParts, Bounds) {
  const ButaiRect standing = bounds(BUTAI_BOUNDS_DRAWN);
  EXPECT_NEAR(standing.height, 305, 20);
  butai_puppet_set(fox, BUTAI_PUPPET_SKIN_ON_UPDATE, 0);
  butai_puppet_play(fox, 0, animation("jump"), 0, nullptr);
  butai_puppet_update(fox, 0.45);
  const ButaiRect loose = bounds(BUTAI_BOUNDS_LOOSE), jumping = bounds(BUTAI_BOUNDS_DRAWN);
  EXPECT_GT(loose.width, jumping.width);
  EXPECT_GT(jumping.y, standing.y + 10);
  EXPECT_EQ(bounds(BUTAI_BOUNDS_SETUP).y, standing.y);
  ButaiRect whole = {};
  ASSERT_EQ(butai_puppet_animation_bounds(fox, animation("jump"), &whole), BUTAI_OK);
  EXPECT_GT(whole.height, standing.height + 10);
}

}  // namespace
}  // namespace butai::test
