#pragma once

#include <gtest/gtest.h>

#include "butai/butai.hpp"
#include "support/files.hpp"

namespace butai::test {

inline constexpr Rgba8 kBlack{0, 0, 0, 255};
inline constexpr Rgba8 kWhite{255, 255, 255, 255};
inline constexpr Rgba8 kRed{255, 0, 0, 255};
inline constexpr Rgba8 kGreen{0, 255, 0, 255};
inline constexpr Rgba8 kBlue{0, 0, 255, 255};

/// The box around the pixels that `accept` takes.
template <class Accept>
Rect boxOf(const Image& image, Accept accept) {
  Rect box;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (accept(image.at(x, y))) box = box.united(Rect::between({x, y}, {x + 1, y + 1}));
    }
  }
  return box;
}

/// A black screen of 200 x 100, with its assets in a new folder.
struct SmallApp : testing::Test {
  [[nodiscard]] Rect boxOf(Rgba8 color) {
    return test::boxOf(app.screenshot(), [=](Rgba8 pixel) { return pixel == color; });
  }
  /// The box around all that is drawn.
  [[nodiscard]] Rect inked() {
    return test::boxOf(app.screenshot(), [](Rgba8 pixel) { return pixel != kBlack; });
  }
  /// Saves an asset, and has it loaded again if it is in use.
  void save(std::string_view name, std::string_view content) {
    folder.write(name, content);
    app.assets().finish();
  }
  void save(std::string_view name, const Image& image) { save(name, asText(encodePng(image).value())); }
  [[nodiscard]] bool warnedOf(std::string_view words) const {
    return warnings.size() == 1 && warnings[0].find(words) != std::string::npos;
  }

  TempFolder folder;
  std::vector<std::string> warnings;
  App app{{.size = {200, 100},
           .background = {0, 0, 0, 1},
           .output = Output::Offscreen,
           .assets = {.folders = {folder.path()},
                      .onWarning = [this](const Error& warning) { warnings.push_back(warning.message()); }}}};
};

}  // namespace butai::test
