// What a program's file holds and asks for, although each names all of butai::butai in its link.

#include <sstream>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

using testing::IsEmpty;
using testing::Not;

/// The first few lines of a tool's output that hold some text.
std::vector<std::string> linesWith(const std::vector<std::string>& command, std::string_view text) {
  const Finished run = runProgram(command);
  EXPECT_EQ(run.status, 0) << run.err;
  std::vector<std::string> found;
  std::istringstream lines(run.out);
  for (std::string line; found.size() < 5 && std::getline(lines, line);) {
    if (line.find(text) != std::string::npos) found.push_back(line);
  }
  return found;
}

std::vector<std::string> librariesOf(std::string_view program, std::string_view name) {
  return linesWith({BUTAI_READELF, "--dynamic", programPath(program)}, "[lib" + std::string(name));
}

std::vector<std::string> symbolsOf(std::string_view program, std::string_view name) {
  return linesWith({BUTAI_NM, "--demangle", programPath(program)}, name);
}

TEST(Links, A2dProgramHasNoImporterAndNoPhysics) {
  for (const char* program : {"example-hello", "example-map"}) {
    for (const char* name : {"assimp", "Jolt"}) EXPECT_THAT(librariesOf(program, name), IsEmpty()) << program;
    for (const char* name : {"Assimp::", "JPH::", "butai::model::"}) {
      EXPECT_THAT(symbolsOf(program, name), IsEmpty()) << program;
    }
  }
}

TEST(Links, AProgramWithNoMapHasNoLibraryOfMaps) {
  for (const char* name : {"zstd", "pcre2"}) EXPECT_THAT(librariesOf("example-hello", name), IsEmpty());
  EXPECT_THAT(symbolsOf("example-hello", "butai::tiled::"), IsEmpty());
  EXPECT_THAT(symbolsOf("example-map", "butai::tiled::"), Not(IsEmpty()));
}

TEST(Links, BuiltInShapesNeedNoImporter) {
  EXPECT_THAT(symbolsOf("outside-shapes", "butai::model::Instance::"), Not(IsEmpty()));
  EXPECT_THAT(symbolsOf("outside-shapes", "butai::model::Description::load"), IsEmpty());
  EXPECT_THAT(librariesOf("outside-shapes", "assimp"), IsEmpty());
}

TEST(Links, AProgramThatLoadsAModelHasTheImporters) {
  EXPECT_THAT(symbolsOf("example-model", "butai::model::Description::load"), Not(IsEmpty()));
  EXPECT_EQ(librariesOf("example-model", "assimp").empty(), BUTAI_WITH_ASSIMP == 0);
  EXPECT_THAT(symbolsOf("example-model", "JPH::"), IsEmpty());
}

}  // namespace
}  // namespace butai::test
