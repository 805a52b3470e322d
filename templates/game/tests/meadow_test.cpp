// Plays the game with no window or sound device.

#include <algorithm>
#include <cstdio>

#include "meadow.hpp"

int main() {
  int failures = 0;
  const auto expect = [&](bool holds, const std::string& what) {
    if (!holds) std::fprintf(stderr, "failed: %s\n", what.c_str());
    failures += holds ? 0 : 1;
  };
  butai::App app({.output = butai::Output::None,
                  .assets = {.onWarning = [&](const butai::Error& error) { expect(false, error.message()); }}});
  app.change<Meadow>();
  app.step();
  const auto fox = app.stage().find<butai::Character>("fox");
  const float standing = fox->bone("head").world().y;

  app.input().tap(butai::Key::Enter);
  app.step(2);
  expect(app.stage().find<butai::ui::Text>("score")->text() == "Jumps: 1", "the jump is counted");
  expect(std::ranges::any_of(app.mixedSamples(), [](float sample) { return sample != 0; }), "the jump is heard");
  app.step(33);
  expect(fox->bone("head").world().y < standing - 50, "the fox is in the air");
  return failures == 0 ? 0 : 1;
}
