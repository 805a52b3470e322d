#pragma once

#include <string_view>
#include <vector>

#include "butai/core/internal/text.hpp"

namespace butai::rig {

/// The error for a name that none of `known` has.
template <class Info>
[[nodiscard]] Error unknownNameAmong(std::string_view kind, std::string_view name, const std::vector<Info>& known) {
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Info& info : known) names.emplace_back(info.name);
  return unknownName(kind, name, names);
}

}  // namespace butai::rig
