#include "map_paths.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/image/image.hpp"
#include "butai/tilemap/tile_map.hpp"

namespace {

using namespace butai;

constexpr int kTownSide = 64;  // The large map repeats the small one.
constexpr Rect kBody{-5, -5, 10, 10};

/// A wall in one cell of five, and mud that costs 3 in one of ten.
Ref<TileMap> addTown(Node& parent, int side) {
  std::vector<int> cells;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      unsigned noise = static_cast<unsigned>(((y % kTownSide) * kTownSide) + (x % kTownSide)) * 2654435761U;
      noise = ((noise ^ (noise >> 15U)) * 2246822519U >> 16U) % 10;
      cells.push_back(x % 8 == 4 && y % 8 == 4 ? 1 : noise < 2 ? 2 : noise == 2 ? 3 : 1);
    }
  }
  MemoryFiles files;
  files.add("tiles.png", encodePng(Image::filled({48, 16})).value());
  files.add("map.tmx", fmt::format(R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
        <tile id="2"><properties><property name="cost" value="3"/></properties></tile></tileset>
      <layer><data encoding="csv">{1}</data></layer></map>)",
                                   side, fmt::join(cells, ",")));
  return parent.add<TileMap>(
      TexturedMap::create(tiled::Map::load("map.tmx", {.files = &files}).value(), files).value());
}

double microsecondsOf(int times, const std::function<void()>& work) {
  const std::clock_t before = std::clock();
  for (int i = 0; i < times; ++i) work();
  return 1e6 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / times;
}

std::size_t cellsOfPath(const TileMap& town, IVec2 from, IVec2 to) {
  const MapPath path = town.findPath(town.centerOf(from), town.centerOf(to), {.box = kBody});
  if (!path) throw std::runtime_error("the map has no such path");
  return path.cells.size();
}

/// `work` gets a map, and the first cell of the repeat in its middle.
void compareTowns(const char* name, const std::array<Ref<TileMap>, 2>& towns, int times,
                  const std::function<void(const TileMap&, IVec2)>& work) {
  std::array<std::array<double, 15>, 2> spent{};
  for (std::size_t round = 0; round < spent[0].size(); ++round) {
    for (std::size_t i = 0; i < towns.size(); ++i) {
      const IVec2 middle = towns[i]->map().size / kTownSide / 2 * kTownSide;
      spent[i][round] = microsecondsOf(times, [&] { work(*towns[i], middle); });
    }
  }
  for (auto& rounds : spent) std::ranges::sort(rounds);
  std::printf("{\"work\": \"%s\", \"us_64\": %.2f, \"us_1024\": %.2f, \"ratio\": %.2f}\n", name, spent[0][7],
              spent[1][7], spent[1][7] / spent[0][7]);
}

}  // namespace

void comparePaths(Node& parent) {
  const std::array towns = {addTown(parent, kTownSide), addTown(parent, 1024)};
  compareTowns("a short path", towns, 50, [](const TileMap& town, IVec2 middle) {
    cellsOfPath(town, middle + IVec2(20, 28), middle + IVec2(44, 36));
  });
  compareTowns("a move", towns, 2000, [](const TileMap& town, IVec2 middle) {
    (void)town.slide(town.centerOf(middle + IVec2(28, 28)), {900, 500}, 1.0 / 60, {.box = kBody});
  });
  std::size_t cells = 0;
  const double across = microsecondsOf(1, [&] { cells = cellsOfPath(*towns[1], {4, 4}, {1020, 1020}); });
  std::printf("{\"work\": \"a path from corner to corner\", \"cells\": %zu, \"ms_1024\": %.0f}\n", cells,
              across / 1000);
}
