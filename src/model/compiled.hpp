#pragma once

#include <array>
#include <vector>

#include "butai/model/instance.hpp"

namespace butai::model {

// A pose is an array of floats in rows of four lanes, one lane for each of four nodes. Such a block of nodes has ten
// rows: position x y z, rotation x y z w, scale x y z. Morph weights follow the last block.
inline constexpr std::size_t kLanes = 4;
inline constexpr std::size_t kPositionRow = 0;
inline constexpr std::size_t kRotationRow = 3;
inline constexpr std::size_t kScaleRow = 7;
inline constexpr std::size_t kBlockFloats = 10 * kLanes;

/// Where in a pose one number of a node is.
constexpr std::size_t poseOffset(std::size_t node, std::size_t row) {
  return (node / kLanes * kBlockFloats) + (row * kLanes) + (node % kLanes);
}

/// Where keyed values go in a pose.
struct KeyedRow {
  std::array<float, kLanes> keep{1, 1, 1, 1};  ///< 0 for the lanes that are keyed.
  std::uint32_t offset = 0;
};

/// All the channels of a clip that have the same times and interpolation, so that one search serves them all.
struct Curves {
  Interpolation interpolation = Interpolation::Step;
  std::vector<float> times;
  float keysPerSecond = 0;  ///< Finds the key at once when they are evenly spaced, as most are.
  int slerpTerms = 1;       ///< How much of a series the widest turn between two keys needs.
  std::vector<KeyedRow> plain;
  std::vector<KeyedRow> rotations;  ///< Each stands for four rows.
  /// `stride` floats for each key: the plain rows, then the rotations. A cubic key has three such runs.
  std::vector<float> values;
  std::size_t stride = 0;
};

inline constexpr int kMostSlerpTerms = 18;

struct CompiledClip {
  std::vector<Curves> curves;
};

/// Boxes in a mesh's own space, from which those of any pose follow.
struct MeshExtent {
  Box whole;
  std::vector<std::pair<Index, Box>> byJoint;  ///< Empty if the weights do not keep vertices within these.
  std::vector<Vec3> morphReach;
};

struct NodeLink {
  Index node;
  Index parent;
};

struct Compiled {
  Description description;
  std::size_t triangles = 0;

  std::vector<float> restPose;
  std::size_t blocks = 0;
  std::vector<std::size_t> weightOffsets;  ///< For each node, where in a pose its morph weights begin.
  std::vector<CompiledClip> clips;

  // An instance's matrices are one for each lane of each block, and then one for each joint of each skin.
  std::vector<NodeLink> links;  ///< The nodes that have a parent, parents first.
  std::vector<Index> shearedNodes;
  std::vector<Index> jointNodes;
  std::vector<MatrixRows> inverseBinds;
  std::vector<std::size_t> skinOffsets;

  std::vector<MeshExtent> extents;
};

/// Needs the model's `description` and `weightOffsets`.
[[nodiscard]] CompiledClip compileClip(const Clip& clip, const Compiled& model);

/// Of length 1; no turn at all if it had length 0.
[[nodiscard]] Vec4 unitRotation(Vec4 xyzw);

}  // namespace butai::model
