#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "butai/strings/internal/table_data.hpp"

namespace butai::strings {

/// Unicode CLDR's rule for whole numbers. A language that is not known gets English's.
[[nodiscard]] PluralRule pluralRuleOf(std::string_view tag);

/// The value of a gettext expression, which is C's with the one variable `n`. None if it is malformed.
[[nodiscard]] std::optional<std::uint64_t> evaluatePlural(std::string_view expression, std::uint64_t n);

}  // namespace butai::strings
