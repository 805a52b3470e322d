#pragma once

#include <string>

#include "butai/core/path.hpp"

namespace butai::path {

/// The folder that holds the running program.
[[nodiscard]] std::string programFolder();

}  // namespace butai::path
