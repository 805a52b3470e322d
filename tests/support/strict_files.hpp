#pragma once

#include <atomic>
#include <map>
#include <set>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai::test {

/// A game's own archive, which can list and wants each name exact.
struct StrictFiles final : FileSource {
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const auto found = files.find(std::string(file));
    if (found != files.end()) return Bytes(found->second.begin(), found->second.end());
    return failure({.code = ErrorCode::NotFound, .file = std::string(file), .cause = "no such file"});
  }

  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    ++listings;
    std::vector<std::string> names;
    for (const auto& [file, content] : files) {
      if (path::folder(file) == folder) names.emplace_back(path::fileName(file));
    }
    return names;
  }

  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override {
    std::set<std::string> names;
    for (const auto& [file, content] : files) {
      for (std::string above = path::folder(file); !path::fileName(above).empty(); above = path::folder(above)) {
        if (path::folder(above) == folder) names.emplace(path::fileName(above));
      }
    }
    return {names.begin(), names.end()};
  }

  std::map<std::string, std::string> files;
  mutable std::atomic<int> listings = 0;
};

}  // namespace butai::test
