// butai-bench-map: the time of a frame that scrolls over a map of 2,000 x 2,000 cells, beside that over one of
// 200 x 200 in the same window; and the same for paths and moves on 1,024 x 1,024 and 64 x 64 cells.
// docs/performance.md has the method and figures.

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <exception>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/butai.hpp"
#include "map_paths.hpp"

namespace {

using namespace butai;

constexpr int kTileSide = 16;
constexpr int kPatternSide = 200;  // The large map repeats the small one, so that both show the same.
constexpr int kRounds = 15;

/// Ground everywhere, a detail in one cell of five, and a tile object in one of a hundred.
std::string mapText(int side) {
  std::vector<int> ground;
  std::vector<int> details;
  std::string objects;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int noise = ((x % kPatternSide) * 7919) + ((y % kPatternSide) * (y % kPatternSide) * 31);
      ground.push_back(1 + (noise % 64));
      details.push_back(noise % 5 == 0 ? 1 + (noise % 61) : 0);
      if (x % 10 != 0 || y % 10 != 0) continue;
      objects += fmt::format("<object gid='1' x='{}' y='{}'/>", x * kTileSide, y * kTileSide);
    }
  }
  return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="{1}" tileheight="{1}">
      <tileset firstgid="1" tilewidth="{1}" tileheight="{1}"><image source="tiles.png"/></tileset>
      <layer><data encoding="csv">{2}</data></layer><layer><data encoding="csv">{3}</data></layer>
      <objectgroup>{4}</objectgroup></map>)",
                     side, kTileSide, fmt::join(ground, ","), fmt::join(details, ","), objects);
}

Ref<TileMap> addMap(App& app, int side) {
  MemoryFiles files;
  files.add("tiles.png", encodePng(Image::filled(IVec2(8 * kTileSide), {90, 160, 90, 255})).value());
  files.add("map.tmx", mapText(side));
  Ref<TileMap> map = app.stage().add<TileMap>(
      TexturedMap::create(tiled::Map::load("map.tmx", {.files = &files}).value(), files).value());
  map->setVisible(false);
  return map;
}

/// Milliseconds of processor time for a frame, while the camera crosses the middle of the map.
double timeFrames(App& app, TileMap& map, int frames) {
  const int patternsToMiddle = map.map().size.x / kPatternSide / 2;
  const Vec2 start = Vec2(800, 800) + static_cast<float>(patternsToMiddle * kPatternSide * kTileSide);
  map.setVisible(true);
  const std::clock_t before = std::clock();
  for (int frame = 0; frame < frames; ++frame) {
    app.stage().camera().setCenter(start + (1500.0F * static_cast<float>(frame) / static_cast<float>(frames)));
    app.step();
  }
  static_cast<void>(app.renderer().read(app.renderer().target(), Rect{0, 0, 1, 1}));  // Waits for the device.
  const std::clock_t spent = std::clock() - before;
  map.setVisible(false);
  return 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC / frames;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void compare(App& app) {
  const std::array maps = {addMap(app, 200), addMap(app, 2000)};
  for (const bool rasterizing : {false, true}) {
    app.renderer().setRasterizing(rasterizing);
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < kRounds; ++round) {
      for (std::size_t i = 0; i < maps.size(); ++i)
        times[i].push_back(timeFrames(app, *maps[i], rasterizing ? 5 : 100));
    }
    std::printf("{\"pixels\": %s, \"triangles\": %zu, \"ms_200\": %.3f, \"ms_2000\": %.3f, \"ratio\": %.2f}\n",
                rasterizing ? "true" : "false", app.stats().drawing.triangles, median(times[0]), median(times[1]),
                median(times[1]) / median(times[0]));
  }
}

}  // namespace

int main() try {
  App app({.output = Output::Offscreen});
  if (!app.status()) return app.run();
  compare(app);
  comparePaths(app.stage().root());
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "butai-bench-map: %s\n", problem.what());
  return 1;
}
