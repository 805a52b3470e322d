#pragma once

#include <vector>

#include "butai/model/description.hpp"

namespace butai::model {

/// For each of a model's nodes, the node of `source` that has its name, or kNone. No node is used twice.
/// Equal names come first, then those equal but for a namespace, then those equal but for case and punctuation.
/// `moves` tells which nodes of `source` are animated.
[[nodiscard]] std::vector<Index> matchJoints(const Description& model, const Description& source,
                                             const std::vector<bool>& moves);

}  // namespace butai::model
