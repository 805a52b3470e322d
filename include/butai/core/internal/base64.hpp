#pragma once

#include <optional>
#include <string_view>

#include "butai/core/files.hpp"

namespace butai {

/// Reads the plain or the URL alphabet, and passes over padding and white space. None if there is anything else.
[[nodiscard]] std::optional<Bytes> fromBase64(std::string_view text);

}  // namespace butai
