#pragma once

#include <string_view>
#include <vector>

#include "butai/core/name_or_index.hpp"
#include "butai/model/description.hpp"

namespace butai::model {

/// The error for a name or number that is not among `names`.
[[nodiscard]] Error notAmong(std::string_view kind, NameOrIndex wanted, const std::vector<std::string_view>& names,
                             const Description& model);

}  // namespace butai::model
