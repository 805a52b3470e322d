#pragma once

#include "support/game.hpp"

namespace butai::test {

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

/// A game of 200 x 100 that is drawn.
struct SmallApp : Game {
  explicit SmallApp(Output output = Output::Offscreen) : Game(output, nullptr, {200, 100}) {}

  [[nodiscard]] Rect boxOf(Rgba8 color) {
    return test::boxOf(app.screenshot(), [=](Rgba8 pixel) { return pixel == color; });
  }
  /// The box around all that is drawn.
  [[nodiscard]] Rect inked() {
    return test::boxOf(app.screenshot(), [](Rgba8 pixel) { return pixel != kBlack; });
  }
  /// Saves an asset, and has it loaded again if it is in use.
  void save(std::string_view name, std::string_view content) {
    Game::save(name, content);
    app.assets().finish();
  }
  void save(std::string_view name, const Image& image) { save(name, pngOf(image)); }
  [[nodiscard]] bool warnedOf(std::string_view words) const {
    return warnings.size() == 1 && mentions(warnings[0], words);
  }
};

}  // namespace butai::test
