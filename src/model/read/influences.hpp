#pragma once

#include <algorithm>

#include "butai/model/description.hpp"

namespace butai::model {

/// Offers a joint to a vertex, which keeps its four strongest.
inline void keepIfStronger(Influences& influences, std::uint16_t joint, float weight) {
  const auto weakest = std::ranges::min_element(influences.weights);
  if (weight <= *weakest) return;
  *weakest = weight;
  influences.joints[static_cast<std::size_t>(weakest - influences.weights.begin())] = joint;
}

/// Makes the weights add up to 1. A vertex with none follows the first joint.
inline void normalizeWeights(Influences& influences) {
  const float sum = influences.weights[0] + influences.weights[1] + influences.weights[2] + influences.weights[3];
  if (sum == 0) {
    influences.weights[0] = 1;
    return;
  }
  for (float& weight : influences.weights) weight /= sum;
}

}  // namespace butai::model
