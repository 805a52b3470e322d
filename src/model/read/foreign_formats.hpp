#pragma once

#include <optional>
#include <string_view>

#include "butai/core/error.hpp"

namespace butai::model {

/// For a model in a known format that Butai does not read, the error that names it and a way to convert it.
[[nodiscard]] std::optional<Error> foreignFormatError(std::string_view content, std::string_view path);

}  // namespace butai::model
