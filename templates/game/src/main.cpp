#include "meadow.hpp"

int main() {
  butai::App app({
      .title = "My game",
      .font = "fonts/ipaexg.ttf",
      .icon = "icon.png",
      // Names the folder of a player's saves. No other game may have it, and once you have players it must not change.
      .saves = {.id = "my-game"},
  });
  app.change<Meadow>();
  return app.run();
}
