// Plays the first half of the demo's story, or the second if there is a save. So two runs make a playthrough with a
// real restart: natively, under wine, and in a browser.

#include <cstdio>
#include <cstdlib>
#include <exception>

#include <butai/butai.hpp>

#include "story.hpp"

int main() try {
  using namespace demo;
  // With BUTAI_SAVES there is a folder. Without it, only a browser's window has somewhere to keep saves.
  const Output output = std::getenv("BUTAI_SAVES") != nullptr ? Output::Offscreen : Output::Window;
  test::Player player(InputDevice::Keyboard,
                      {.output = output, .soundDevice = false, .saves = {.id = "butai.story-test"}});
  if (!player.app.status()) return player.app.run();  // It says why.
  player.app.setWindowSize({64, 36});
  player.onSight = [&player](std::string_view sight) {
    const Image picture = player.app.screenshot();
    const auto isLit = [](Rgba8 pixel) { return pixel.r > 128; };
    test::expect(std::ranges::any_of(picture.pixels, isLit) && !std::ranges::all_of(picture.pixels, isLit),
                 "a picture of the " + std::string(sight));
  };
  const bool isFirstRun = player.app.saves().list("slot").empty();
  isFirstRun ? test::playToSave(player, true) : test::playToEnd(player, true);
  std::puts(isFirstRun ? "story: saved" : "story: ended");
  return 0;
} catch (const std::exception& failure) {
  std::printf("story: %s\n", failure.what());
  return 1;
}
