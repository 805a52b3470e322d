#pragma once

#include <initializer_list>
#include <string>

#include <gmock/gmock.h>

#include "support/game.hpp"

namespace butai::test {

/// A Game that draws.
class DrawnGame : public Game {
 protected:
  DrawnGame() : Game(Output::Offscreen) {}
};

inline std::string property(const std::string& name, const std::string& value, const std::string& type = "string") {
  return "<property name='" + name + "' type='" + type + "' value='" + value + "'/>";
}

/// An object whose name is its class and its id, as in "Button2".
inline std::string object(int id, const std::string& className, const Rect& box, const std::string& properties = "") {
  using std::to_string;
  return "<object id='" + to_string(id) + "' name='" + className + to_string(id) + "' type='" + className + "' x='" +
         to_string(box.x) + "' y='" + to_string(box.y) + "' width='" + to_string(box.width) + "' height='" +
         to_string(box.height) + "'><properties>" + properties + "</properties></object>";
}

/// A canvas of 100 x 100.
inline std::string layoutWith(const std::string& objects, const std::string& before = "") {
  return "<map width='1' height='1' tilewidth='100' tileheight='100'>" + before + "<objectgroup id='1'>" + objects +
         "</objectgroup></map>";
}

/// A picture of one row, with a square for each colour.
inline std::string stripOf(std::initializer_list<Rgba8> colors, int side) {
  Image image = Image::filled({side * static_cast<int>(colors.size()), side});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = std::data(colors)[x / side];
  }
  return pngOf(image);
}

}  // namespace butai::test
