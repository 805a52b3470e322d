#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "butai/core/math.hpp"
#include "tiled/element.hpp"

namespace butai::tiled {

/// For each name, the two numbers that a world's regular expression finds in it; none if no part of it matches. That is
/// the member "regexp" of `element`, in Perl's syntax as in Tiled. Throws a Failure at `element`.
[[nodiscard]] std::vector<std::optional<Vec2>> numbersInNames(const Element& element,
                                                              std::span<const std::string> names);

}  // namespace butai::tiled
