#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/screen_fixture.hpp"

namespace butai::test {

/// Maps drawn in letters, with cells of 16 pixels.
class Town : public Game {
 protected:
  /// In the order of the tileset: ground, a wall, two slopes, a one-way ledge, mud, a road, deep water, and a fence
  /// along the left edge of a cell.
  static constexpr std::string_view kLetters = ".#/\\-m=~|";
  static constexpr const char* kSquareGrid = "tilewidth='16' tileheight='16'";

  explicit Town(Output output = Output::None) : Game(output) {
    const auto shaped = [](int id, const std::string& shape, const std::string& properties = "") {
      return "<tile id='" + std::to_string(id) + "'><properties>" + properties + "</properties><objectgroup>" + shape +
             "</objectgroup></tile>";
    };
    const auto costing = [](int id, const std::string& cost) {
      return "<tile id='" + std::to_string(id) + "'><properties>" + property("cost", cost, "float") +
             "</properties></tile>";
    };
    save("tiles.png", stripOf({kGreen, kRed, kRed, kRed, kRed, kBlue, kWhite, kBlue, kRed}, 16));
    save("tiles.tsx", "<tileset name='tiles' tilewidth='16' tileheight='16'><image source='tiles.png'/>" +
                          shaped(1, "<object type='Wall' width='16' height='16'/>") +
                          shaped(2, "<object><polygon points='0,16 16,0 16,16'/></object>") +
                          shaped(3, "<object><polygon points='0,0 16,16 0,16'/></object>") +
                          shaped(4, "<object width='16' height='4'/>", property("oneWay", "true", "bool")) +
                          costing(5, "4") + costing(6, "0.5") + costing(7, "0") +
                          shaped(8, "<object><polyline points='0,0 0,16'/></object>") + "</tileset>");
  }

  void saveTown(const std::vector<std::string>& rows, const std::string& objects = "",
                const std::string& grid = kSquareGrid) const {
    std::string cells;
    for (const std::string& row : rows) {
      for (const char letter : row) cells += std::to_string(kLetters.find(letter) + 1) + ',';
    }
    cells.pop_back();
    save("town.tmx", "<map width='" + std::to_string(rows[0].size()) + "' height='" + std::to_string(rows.size()) +
                         "' " + grid + "><tileset firstgid='1' source='tiles.tsx'/>" +
                         "<layer id='1' name='ground'><data encoding='csv'>" + cells + "</data></layer>" +
                         "<objectgroup id='2' name='things'>" + objects + "</objectgroup></map>");
  }
  /// Replaces the map on the stage.
  void open(const std::vector<std::string>& rows, const std::string& objects = "",
            const std::string& grid = kSquareGrid) {
    saveTown(rows, objects, grid);
    stage().root().removeChildren();
    app.assets().finish();
    town = stage().add<TileMap>("town.tmx");
    hero = town->layerNode("things")->add();
  }
  void place(IVec2 cell, char letter) const {
    ASSERT_TRUE(town->setTile("ground", cell, {town->map().tile("tiles", static_cast<int>(kLetters.find(letter)))}));
  }

  Ref<TileMap> town;
  Ref<Node> hero;
};

}  // namespace butai::test
