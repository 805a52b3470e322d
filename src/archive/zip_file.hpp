#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <zip.h>

#include "butai/core/error.hpp"

namespace butai::archive {

/// Dropping it writes nothing.
using ZipFile = std::unique_ptr<zip_t, decltype(&zip_discard)>;

/// `flags` are those of `zip_open`.
[[nodiscard]] Result<ZipFile> openZip(const std::string& file, int flags);

/// What libzip says of a failure, as a cause.
[[nodiscard]] std::string causeOf(zip_error_t* problem);

}  // namespace butai::archive
