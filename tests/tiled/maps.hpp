#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include "butai/tiled/map.hpp"
#include "support/files.hpp"

/// Small maps written out in tests.
namespace butai::test {

using NamedFiles = std::initializer_list<std::pair<std::string_view, std::string>>;

/// An orthogonal map of 2 x 2 cells of 16 pixels. Its content starts on line 2.
inline std::string tmx(const std::string& content, const std::string& attributes = R"(orientation="orthogonal")") {
  return "<map " + attributes + R"( width="2" height="2" tilewidth="16" tileheight="16">)" + "\n" + content + "</map>";
}

/// An embedded tileset of 4 x 2 tiles of 16 pixels.
inline std::string sheet(const std::string& content = "", const std::string& attributes = "") {
  return R"(<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" )" + attributes +
         R"(><image source="s.png" width="64" height="32"/>)" + content + "</tileset>";
}

inline std::string csvLayer(const std::string& gids) {
  return R"(<layer name="ground"><data encoding="csv">)" + gids + "</data></layer>";
}

/// Loads the first of the files.
inline Result<tiled::Map> tryMap(NamedFiles named) {
  MemoryFiles files;
  for (const auto& [name, content] : named) files.add(name, content);
  return tiled::Map::load(named.begin()->first, {.files = &files});
}

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(*result);
}

inline tiled::Map mapOf(NamedFiles named) { return orThrow(tryMap(named)); }
inline tiled::Map mapOf(const std::string& text) { return mapOf({{"a.tmx", text}}); }
inline std::string tiledData(const std::string& name) { return sourcePath("tests/tiled/data/" + name); }
inline tiled::Map storedMap(const std::string& name) { return orThrow(tiled::Map::load(tiledData(name))); }

inline auto isAt(float x, float y) {
  return testing::AllOf(testing::Field("x", &Vec2::x, testing::FloatNear(x, 1e-3F)),
                        testing::Field("y", &Vec2::y, testing::FloatNear(y, 1e-3F)));
}

}  // namespace butai::test
