// Bones, and what moves them besides animations: overrides, constraints, physics and root motion.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

Bone boneOf(ButaiPuppet puppet, std::int32_t bone) { return puppetOf(puppet).bone(byIndex(bone)); }

BonePose bonePoseOf(const ButaiBonePose* given) {
  const ButaiBonePose& pose = required(given, "the pose");
  return {{pose.x, pose.y}, pose.rotation, {pose.scale_x, pose.scale_y}, {pose.shear_x, pose.shear_y}};
}

}  // namespace

extern "C" {

int32_t butai_bone_active(ButaiPuppet puppet, int32_t bone) {
  return call([&] { return boneOf(puppet, bone).active(); });
}

int32_t butai_bone_world(ButaiPuppet puppet, int32_t first, int32_t count, ButaiAffine* world) {
  return call([&] {
    const Puppet& owner = puppetOf(puppet);
    const std::span out = arrayOf(world, count, "the transforms");
    if (out.empty()) return;
    const std::size_t bones = owner.rig().bones().size();
    std::size_t bone = indexIn(bones, first, "bone");
    if (out.size() > bones - bone) indexIn(bones, static_cast<int32_t>(bones), "bone");
    for (ButaiAffine& each : out) {
      const Affine at = owner.bone(bone++).world();
      each = {at.a, at.b, at.c, at.d, at.x, at.y};
    }
  });
}

int32_t butai_bone_pose(ButaiPuppet puppet, int32_t bone, ButaiBonePose* pose) {
  return call([&] {
    const auto [position, rotation, scale, shear] = boneOf(puppet, bone).pose();
    required(pose, "the pose") = {position.x, position.y, rotation, scale.x, scale.y, shear.x, shear.y};
  });
}

int32_t butai_bone_set_pose(ButaiPuppet puppet, int32_t bone, const ButaiBonePose* pose) {
  return call([&] { boneOf(puppet, bone).setPose(bonePoseOf(pose)); });
}

int32_t butai_bone_override(ButaiPuppet puppet, int32_t bone, const ButaiBonePose* pose, int32_t flags, float alpha) {
  return call([&] {
    const Bone target = boneOf(puppet, bone);
    const BonePose values = bonePoseOf(pose);
    choiceOf(flags, (2 * BUTAI_OVERRIDE_ADDITIVE) - 1, "the override flags");
    const auto ifSet = [&](int flag, auto value) { return (flags & flag) != 0 ? std::optional(value) : std::nullopt; };
    target.setOverride({.position = ifSet(BUTAI_OVERRIDE_POSITION, values.position),
                        .rotation = ifSet(BUTAI_OVERRIDE_ROTATION, values.rotation),
                        .scale = ifSet(BUTAI_OVERRIDE_SCALE, values.scale),
                        .shear = ifSet(BUTAI_OVERRIDE_SHEAR, values.shear),
                        .alpha = alpha,
                        .additive = (flags & BUTAI_OVERRIDE_ADDITIVE) != 0});
  });
}

int32_t butai_bone_pin(ButaiPuppet puppet, int32_t bone, float x, float y) {
  return call([&] { boneOf(puppet, bone).pin({x, y}); });
}

int32_t butai_bone_clear_override(ButaiPuppet puppet, int32_t bone) {
  return call([&] { boneOf(puppet, bone).clearOverride(); });
}

int32_t butai_constraint_set_mix(ButaiPuppet puppet, int32_t constraint, float mix) {
  return call([&] { puppetOf(puppet).setConstraintMix(byIndex(constraint), mix); });
}

int32_t butai_constraint_clear_mix(ButaiPuppet puppet, int32_t constraint) {
  return call([&] { puppetOf(puppet).setConstraintMix(byIndex(constraint), std::nullopt); });
}

int32_t butai_constraint_aim(ButaiPuppet puppet, int32_t constraint, float x, float y, float mix) {
  return call([&] { puppetOf(puppet).aim(byIndex(constraint), {x, y}, mix); });
}

int32_t butai_constraint_clear_aim(ButaiPuppet puppet, int32_t constraint) {
  return call([&] { puppetOf(puppet).clearAim(byIndex(constraint)); });
}

int32_t butai_physics_move(ButaiPuppet puppet, float x, float y) {
  return call([&] { puppetOf(puppet).movePhysics({x, y}); });
}

int32_t butai_physics_turn(ButaiPuppet puppet, float x, float y, float degrees) {
  return call([&] { puppetOf(puppet).turnPhysics({x, y}, degrees); });
}

int32_t butai_physics_set_forces(ButaiPuppet puppet, float windX, float windY, float gravityX, float gravityY) {
  return call([&] { puppetOf(puppet).setPhysicsForces({windX, windY}, {gravityX, gravityY}); });
}

int32_t butai_puppet_set_root_motion(ButaiPuppet puppet, int32_t bone, int32_t alongX, int32_t alongY) {
  return call([&] {
    Puppet& target = puppetOf(puppet);
    if (alongX == 0 && alongY == 0) return target.setRootMotion(std::nullopt);
    target.setRootMotion(RootMotion{.bone = byIndex(bone), .x = alongX != 0, .y = alongY != 0});
  });
}
}

}  // namespace butai::capi
