#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

namespace butai::tool {

/// Asks for files or a folder: with the system's dialog, or where there is none with a list in the window.
class OpenDialog {
 public:
  /// None if the system has no dialog, and empty if it was cancelled.
  using Answer = std::optional<std::vector<std::string>>;

  /// Does nothing while one is open. `start` is the folder to begin in.
  void ask(bool forFolder, const std::string& start);
  /// Call it in each frame, outside any ImGui window. It gives what was chosen, once.
  [[nodiscard]] std::vector<std::string> update();

 private:
  struct Item {
    std::string name;
    bool isFolder;
  };

  void browse(std::string folder);
  [[nodiscard]] std::optional<std::string> drawBrowser();

  std::future<Answer> answer_;
  std::string folder_;
  std::string typedFolder_;
  std::vector<Item> items_;
  std::string problem_;
};

}  // namespace butai::tool
