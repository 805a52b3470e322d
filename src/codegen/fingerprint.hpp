#pragma once

#include <string>
#include <string_view>

namespace butai::codegen {

/// C++ less all that a formatter or a checkout may change: line ends, white space outside of strings, and the places
/// where long strings and comments are broken.
[[nodiscard]] std::string withoutFormatting(std::string_view code);

/// Eight hexadecimal digits for `withoutFormatting(code)`. Users' headers hold them, so they must never change.
[[nodiscard]] std::string fingerprintOf(std::string_view code);

}  // namespace butai::codegen
