#pragma once

#include <string>
#include <string_view>

namespace butai::test {

/// The absolute path of a file in the source tree, such as "assets/fox/fox.json".
[[nodiscard]] std::string sourcePath(std::string_view relative);

/// The absolute path of a built program, such as "butai".
[[nodiscard]] std::string programPath(std::string_view name);

/// The content of a file. Throws if it cannot be read.
[[nodiscard]] std::string readText(std::string_view path);

/// A new folder that is removed with the object. Its name is Japanese, so that every test tries such paths.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] std::string path(std::string_view relative = {}) const;

  /// Saves a file by renaming, makes the folders on its way, and returns its path.
  std::string write(std::string_view relative, std::string_view content) const;

 private:
  std::string root_;
};

}  // namespace butai::test
