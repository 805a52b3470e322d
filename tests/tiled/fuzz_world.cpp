// A libFuzzer target for Tiled's worlds; CONTRIBUTING.md says how to run it. Zero bytes cut the input into the world,
// its project and the names of further files beside it.

#include <algorithm>
#include <cstdint>

#include "butai/tiled/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  std::string_view rest = asText({data, size});
  const auto nextPart = [&rest] {
    const std::string_view part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  MemoryFiles files;
  for (const char* name : {"field_0_0.tmx", "field_-1_02.tmj", "野原_1_1.tmx"}) files.add(name, "");
  files.add("world", nextPart());
  if (const std::string_view project = nextPart(); !project.empty()) files.add("a.tiled-project", project);
  // No file system has longer names.
  for (int i = 0; i < 8 && !rest.empty(); ++i) files.add(std::string(nextPart().substr(0, 250)) + ".tmx", "");
  static_cast<void>(tiled::World::recognizes({data, size}));
  static_cast<void>(tiled::World::load("world", {.files = &files}));
  return 0;
}
