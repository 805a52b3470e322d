#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "butai/core/files.hpp"

namespace butai::tool {

/// When a page downloads a file, if the game has not asked for it sooner.
enum class FetchTime : std::uint8_t { Start, Idle, Never };

/// The folder from which a page fills its disk: a manifest, and parts that are named by their content. A part is the
/// zlib streams of some files, end to end. web/page/manifest.js reads it.
class WebData {
 public:
  static constexpr std::string_view kManifest = "assets.json";

  /// Whether a file is named as one that `write` makes.
  [[nodiscard]] static bool isOwnFile(std::string_view name);

  /// `path` is from the root of the page's disk, as are those of the files that are wanted with it.
  void add(const std::string& path, ByteView content, FetchTime time, std::set<std::string> references = {});

  /// Replaces earlier data, which stays usable until the new is whole. Throws a Failure.
  void write(const std::string& folder) const;

  struct File {
    Bytes packed;
    std::size_t size;
    FetchTime time;
    std::set<std::string> references;
  };

 private:
  std::map<std::string, File> files_;
};

}  // namespace butai::tool
