#include <gtest/gtest.h>

#include "butai/core/path.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

TEST(Shipping, WhereTheProgramLiesDecidesItsFoldersAndHotReload) {
  const TempFolder folder;
  folder.write("work/assets/which.txt", "working");
  folder.write("out/Release/assets/which.txt", "own");
  const std::string game = folder.path("out/Release/game");
  std::filesystem::copy_file(programPath("place-report"), game);
  const auto report = [&] { return runProgram({"sh", "-c", R"(cd "$0" && "$1")", folder.path("work"), game}).out; };

  EXPECT_EQ(report(), "own, shipped, release off, debug on");
  folder.write("out/CMakeCache.txt", "");
  EXPECT_EQ(report(), "working, developed, release on, debug on");
  folder.write("out/Release/.butai-shipped", "");
  EXPECT_EQ(report(), "own, shipped, release off, debug off");
}

}  // namespace
}  // namespace butai::test
