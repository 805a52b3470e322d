#pragma once

#include "support/small_app.hpp"

namespace butai::test {

/// In squares.ttf, A, B, 舞 and 台 are squares from 0.1 to 0.9 em across, standing 0.8 em on the baseline.
struct SquaresApp : SmallApp {
  SquaresApp() { save("素材/字.ttf", readText(sourcePath("tests/text/data/squares.ttf"))); }

  /// Of size 40, at (10, 10).
  Ref<Text> squares(std::string_view words, TextOptions options = {}) {
    options.font = "素材/字.ttf";
    options.size = 40;
    options.anchor = {0, 0};
    const Ref<Text> text = app.stage().add<Text>(words, std::move(options));
    text->setPosition({10, 10});
    return text;
  }

  /// The same as markup, in place of all else.
  Ref<Text> marked(std::string_view words, TextOptions options = {}) {
    stage().root().removeChildren();
    options.markup = true;
    return squares(words, std::move(options));
  }
};

}  // namespace butai::test
