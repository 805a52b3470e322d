// Flipbooks from a grid and from an atlas. Click the third coin to collect it.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "Flipbook"});
  Stage& stage = app.stage();

  const FlipbookGrid grid{.cell = {128, 128}};
  auto looping = stage.add<Flipbook>("coin/coin.png", {.grid = grid, .clip = {.frames = {0, 1, 2, 3, 4, 5}}});
  looping->setPosition({340, 360});

  // It rests on its first frame, and then turns to its edge and back.
  auto rocking = stage.add<Flipbook>(
      "coin/coin.png", {.grid = grid, .clip = {.frames = {0, 1, 2, 3}, .times = {1s}, .mode = FlipbookMode::PingPong}});
  rocking->setPosition({640, 360});

  auto prize = stage.add<Flipbook>("coin/coin.atlas", {.clip = {.regions = "spin"}});
  prize->setPosition({940, 360});
  prize->define("collect", {.regions = "sparkle", .fps = 20, .mode = FlipbookMode::Once});
  prize->onComplete([=] {
    if (prize->finished()) prize->play("spin");
  });
  prize->onClick([=] { prize->play("collect"); });
  prize->play("collect");
  return app.run();
}
