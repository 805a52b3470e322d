#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/export/destination.hpp"

/// An export signs the files whose names it chose, so that the next can tell them from the user's own. A signature is
/// a checksum of the content and of a key, such as the file's name, so a file that is edited or renamed loses it.
namespace butai::tool {

/// A whole file, or the page of a sheet, with a signature in a place that its readers pass over.
[[nodiscard]] Bytes withSignature(ByteView content, Format format, std::string_view key);

[[nodiscard]] bool hasSignature(const std::string& file, std::string_view key);

/// A video may be larger than any file that Butai loads.
[[nodiscard]] std::optional<Bytes> readExport(const std::string& file);

}  // namespace butai::tool
