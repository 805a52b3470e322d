#pragma once

#include <filesystem>
#include <set>

#include <gtest/gtest.h>

#include "butai/core/path.hpp"
#include "butai/image/image.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {

/// Runs `butai` on a folder that holds the rig "cards": a red card of 40 x 20 about the origin, and over it a green one
/// of 10 x 10 on the bone "arm", 10 to the right, which "raise" lifts by 30 in a second.
class ToolTest : public testing::Test {
 protected:
  ToolTest() {
    for (const std::string name : {"cards.json", "cards.atlas", "cards.png"}) {
      folder.write(name, readText(sourcePath("tests/support/data/" + name)));
    }
  }

  static Finished butai(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), programPath("butai"));
    return runProgram(arguments);
  }

  void edit(std::string_view file, std::string_view part, std::string_view replacement) const {
    std::string text = readText(folder.path(file));
    folder.write(file, text.replace(text.find(part), part.size(), replacement));
  }

  void writePng(std::string_view file, const Image& image) const {
    folder.write(file, asText(encodePng(image).value()));
  }

  /// The paths of all files below a folder, from that folder.
  [[nodiscard]] std::set<std::string> filesIn(std::string_view below = {}) const {
    std::set<std::string> names;
    const std::filesystem::path top = path::toNative(folder.path(below));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      if (!entry.is_directory()) names.insert(path::fromNative(entry.path().lexically_relative(top)));
    }
    return names;
  }

  TempFolder folder;
  std::string cards = folder.path("cards.json");
};

}  // namespace butai::test
