#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/data/rig_data.hpp"

namespace butai::rig {

// What may differ from the setup pose in a bone. Posing loads no more than that.
inline constexpr std::uint8_t kMoved = 1, kReshaped = 2;
inline constexpr std::uint8_t kSetupShaped = 4;

/// Posing joins the `touched` bytes of a batch this many at a time.
inline constexpr std::size_t kTouchedStride = 16;
[[nodiscard]] inline std::size_t touchedSize(const RigData& rig) {
  return (rig.bones.size() + kTouchedStride - 1) / kTouchedStride * kTouchedStride;
}

struct Step {
  enum class Op : std::uint8_t {
    Bone,
    SpecialBone,  ///< Its inherit mode can be other than normal.
    Constraint,
  };

  Op op = Op::Bone;
  /// A constraint does nothing while this many values, from `firstMix` on, are 0. If none, it always runs.
  std::uint8_t mixes = 0;
  bool endsLocalUse = false;  ///< A constraint's: no later step uses the working poses of its bones.
  std::uint32_t index = 0;
  std::uint32_t parent = 0;  ///< A bone's; see `parentPlace`.
  std::uint32_t number = 0;  ///< Its place in Spine's order.
  std::uint32_t firstMix = 0;
  /// Steps with the same number are of one kind and do not depend on each other, so they can share a register.
  std::uint32_t stage = 0;

  friend bool operator==(const Step&, const Step&) = default;
};

/// How far from a bone anything that it draws can lie.
struct Reach {
  std::uint32_t world = 0;  ///< Where its world transform lies, in floats.
  float radius = 0;

  friend bool operator==(const Reach&, const Reach&) = default;
};

/// The order in which a rig is posed while certain skins are worn. Puppets with one plan can share SIMD registers.
struct Plan {
  std::vector<std::uint8_t> activeBones, activeConstraints;
  std::vector<Step> steps;
  std::vector<std::uint32_t> carriedBones;  ///< Those whose world transform is read before a step has computed it.
  std::vector<std::uint32_t> posedBones;    ///< Those whose world transform a step writes.
  /// For each bone, the last step that uses its working pose. Recovering that pose any later would be wasted.
  std::vector<std::uint32_t> lastUse;
  std::vector<std::uint8_t> editors;  ///< For each bone, how many constraints change it, counted up to two.
  std::vector<Reach> reaches;         ///< Of the active bones that draw.

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// The kind of constraint that can tell a bone's angle from one that is whole turns away.
enum class TurnReader : std::uint8_t { None, Ik, Share };

/// What planning needs to know of a rig, whatever is worn.
struct Topology {
  explicit Topology(const RigData& rig);

  std::vector<std::uint8_t> specialInherit;  ///< Whether a bone's inherit mode can be other than normal.
  std::vector<std::uint8_t> setupShapes;     ///< kSetupShaped for each bone that the setup pose scales or shears.
  std::vector<TurnReader> turnReaders;
  /// The bones depth first, each bone's place in that list, and where its descendants end.
  std::vector<std::uint32_t> depthFirst, place, subtreeEnd;
  std::vector<std::vector<std::uint32_t>> sliderBones;  ///< For each animation that a slider plays, the bones it keys.
  std::vector<std::vector<std::uint32_t>> slotPaths;    ///< For each slot that a constraint follows, its paths.
};

/// The skeleton's own transform stands after the bones, as the parent of a root.
[[nodiscard]] inline std::uint32_t parentPlace(const RigData& rig, std::size_t bone) {
  const std::int32_t parent = rig.bones[bone].parent;
  return static_cast<std::uint32_t>(parent == kNone ? rig.bones.size() : static_cast<std::size_t>(parent));
}

[[nodiscard]] Plan makePlan(const RigData& rig, const Topology& topology, std::span<const std::size_t> skins);

/// Numbers the stages of steps that are in Spine's order, and brings each stage together. No result changes.
void sortIntoStages(const RigData& rig, const Topology& topology, std::vector<Step>& steps);

}  // namespace butai::rig
