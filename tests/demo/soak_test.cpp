#include <algorithm>
#include <filesystem>
#include <iostream>

#include <gmock/gmock.h>
#include <butai/assets/textured_rig.hpp>
#include <butai/core/path.hpp>

#include "demo/menus.hpp"
#include "demo/options.hpp"
#include "headless.hpp"

#ifdef __GLIBC__
#include <malloc.h>

namespace demo::test {
namespace {

/// What the heaps of all threads have handed out, to C libraries too.
std::size_t bytesInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

TEST(Soak, MemoryStaysFlatThroughStageChangesAndReloads) {
  const butai::test::TempFolder folder;
  std::filesystem::copy(path::toNative(butai::test::sourcePath("assets")), path::toNative(folder.path()),
                        std::filesystem::copy_options::recursive);
  Player player(InputDevice::Keyboard, {.output = Output::None, .assets = {.folders = {folder.path()}}});
  player.arriveAt<Title>();
  const Asset<TexturedRig> rig = player.app.assets().get<TexturedRig>("fox/fox.json");
  const auto saveFiles = [&] {
    for (const char* name : {"fox/fox.json", "demo/level.tmx", "demo/village/village.tmx", "demo/hearts.png",
                             "demo/burst.json", "demo/chase.ogg", "models/kit.glb"}) {
      folder.write(name, butai::test::readText(folder.path(name)));
    }
    player.app.assets().finish();
  };

  std::vector<std::size_t> used;
  used.reserve(100);
  while (player.app.stats().frames < 100'000) {
    begin<Level>(player);
    player.run(800, {});
    saveFiles();  // While a pack is on its way.
    player.lose();
    player.press("again");
    player.arriveAt<Level>();
    player.pause();
    player.arriveAt<Pause>();
    player.press("options");
    player.arriveAt<Options>();
    player.press("language");
    for (int i = 0; i < 2; ++i) player.tap(Key::Escape);
    player.win();
    player.press("home");
    player.arriveAt<Village>();
    player.read();
    player.arriveAt<Ending>();
    player.press("leave");
    player.arriveAt<Title>();
    player.step(1200);  // Long enough for unused assets to be freed.
    used.push_back(bytesInUse());
  }

  // Caches and pools fill in the first rounds.
  constexpr std::ptrdiff_t kWarmUp = 6;
  ASSERT_GT(std::ssize(used), 3 * kWarmUp);
  const std::size_t early = *std::max_element(used.begin() + kWarmUp / 2, used.begin() + kWarmUp);
  const std::size_t late = *std::max_element(used.begin() + kWarmUp, used.end());
  std::cout << "KiB in use after each round:";
  for (const std::size_t bytes : used) std::cout << ' ' << bytes / 1024;
  std::cout << '\n';
  EXPECT_LT(late, early + (128 * 1024));
  EXPECT_EQ(rig.version(), used.size() + 1);
  EXPECT_THAT(player.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace demo::test
#endif
