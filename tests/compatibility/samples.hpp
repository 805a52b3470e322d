#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "butai/core/path.hpp"
#include "support/files.hpp"

namespace butai::test {

/// The path of a frozen file or folder, such as "1/stored/effect.json".
inline std::string sample(std::string_view name) { return sourcePath("tests/compatibility/data/" + std::string(name)); }

/// For whatever may write.
struct CopyOfSamples : TempFolder {
  explicit CopyOfSamples(std::string_view folder) {
    std::filesystem::copy(path::toNative(sample(folder)), path::toNative(path()),
                          std::filesystem::copy_options::recursive);
  }
};

}  // namespace butai::test
