#pragma once

#include <string_view>

#include <rapidjson/error/error.h>

#include "butai/core/error.hpp"

namespace butai::json {

/// For a reader with a handler of its own, which stops the parser only for nesting past the limit.
[[nodiscard]] Error syntaxError(const rapidjson::ParseResult& result, std::string_view text, std::string_view file);

}  // namespace butai::json
