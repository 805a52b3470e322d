#pragma once

#include <vector>

#include "butai/model/description.hpp"

namespace butai::model {

/// How many numbers one value of a channel has.
[[nodiscard]] std::size_t widthOf(const Channel& channel, const Description& model);

/// Throws a Failure unless every index is in range, every list has the right length and every number is finite.
/// Returns the nodes in an order that has parents first.
[[nodiscard]] std::vector<Index> validate(const Description& model);

}  // namespace butai::model
