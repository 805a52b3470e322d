#pragma once

#include <string_view>

namespace butai {

/// Tells which files of a source have yet to be downloaded. Such a file is listed like any other, and reading it blocks
/// until it is here. A FileSource may derive from this too. Only the main thread uses it.
class Downloads {
 public:
  virtual ~Downloads() = default;

  /// Those of the disk: a web page's, and null elsewhere.
  [[nodiscard]] static const Downloads* ofDisk();

  /// Whether reading would not block, as for a file that does not exist.
  [[nodiscard]] virtual bool has(std::string_view path) const = 0;
  /// Starts on a file and those that it names. Returns how much of them is here, which is 1 only when all is.
  [[nodiscard]] virtual float request(std::string_view path) const = 0;
  /// Call it before a read that may block: where the browser can, the page stays alive while it waits.
  virtual void wait(std::string_view path) const = 0;
  /// Nothing is being waited for, so the files that the game may want later can come.
  virtual void fetchAhead() const = 0;
};

}  // namespace butai
