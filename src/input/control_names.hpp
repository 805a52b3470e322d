#pragma once

#include <string>

#include "butai/input/control.hpp"

namespace butai {

/// What a US or JIS keyboard prints on a key, or else the words of the control's name: "Left Shift".
[[nodiscard]] std::string usualLabel(Control control);

}  // namespace butai
