#pragma once

#include <span>

#include "model/compiled.hpp"

/// The arithmetic of posing, four nodes at a time. It needs only the processor's baseline SIMD.
namespace butai::model {

/// Overwrites what the clip keys. Times outside its keys hold the first or last value.
void sample(const CompiledClip& clip, float time, std::span<float> pose);

/// Moves `pose` toward `target`: 1 reaches it.
void blend(const Compiled& model, std::span<float> pose, std::span<const float> target, float weight);

/// Adds to `pose` a share of how `target` differs from the rest pose.
void addDifference(const Compiled& model, std::span<float> pose, std::span<const float> target, float weight);

/// Fills an instance's matrices: each node's to the model's space, and each joint's.
void computeMatrices(const Compiled& model, std::span<const float> pose, std::span<MatrixRows> matrices);

}  // namespace butai::model
