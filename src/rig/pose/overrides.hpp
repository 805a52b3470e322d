#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "butai/rig/parts.hpp"
#include "rig/data/rig_data.hpp"

namespace butai::rig {

/// What a game has set on a bone, against the animations.
struct BoneControl {
  std::uint32_t bone = 0;
  std::optional<BoneOverride> values;
  std::optional<Vec2> pin;
  std::array<float, 2 * kQuad> covered = {};  ///< The animated values, while the override lies over them.
};

struct MixControl {
  std::uint32_t constraint = 0;
  float mix = 0;
  std::array<float, kPropertyCount> covered = {};
};

/// The bone whose keyed movement is handed to the game, and so held at its setup position.
struct RootMotionControl {
  std::uint32_t bone = 0;
  bool x = true, y = true;
  Vec2 moved = {0, 0}, covered = {0, 0};
};

/// Where the values that a puppet is posed from lie. Those of its bones may be spread out, as one lane of many.
struct PosedValues {
  float *values, *bones;
  std::size_t boneStride;
};

/// What a game holds against the animations. It is laid over the animated values just for the length of a pose,
/// wherever those are, so a puppet with overrides takes every fast path that one without them does.
struct PoseOverrides {
  [[nodiscard]] bool empty() const { return bones.empty() && mixes.empty() && !rootMotion; }
  /// Finds or adds it.
  BoneControl& controlOf(std::size_t bone);
  /// With no mix, gives the constraint back.
  void setMix(std::size_t constraint, std::optional<float> mix);

  void layOver(const RigData& rig, PosedValues posed);
  /// Puts back what `layOver` has covered.
  void liftFrom(const RigData& rig, PosedValues posed) const;

  std::vector<BoneControl> bones;
  std::vector<MixControl> mixes;
  std::optional<RootMotionControl> rootMotion;
};

}  // namespace butai::rig
