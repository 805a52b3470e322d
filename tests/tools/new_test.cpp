#include <gmock/gmock.h>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Finished newGame(const std::string& folder) { return runProgram({programPath("butai"), "new", folder}); }

TEST(New, FillsAFolderOfAnyNameAndKeepsWhatIsThere) {
  const TempFolder folder;
  const std::string notes = folder.write("私の \"game\" $(x)/notes.txt", "mine");
  const std::string game = path::folder(notes);
  ASSERT_EQ(newGame(game).status, 0);
  EXPECT_THAT(diskFiles().list(game),
              ElementsAre(".gitignore", "CMakeLists.txt", "README.md", "local.cmake", "notes.txt"));
  EXPECT_EQ(readText(game + "/assets/fox/fox.png"), readText(sourcePath("assets/fox/fox.png")));
  EXPECT_EQ(readText(notes), "mine");
}

TEST(New, WritesNothingIfOneFileIsTaken) {
  const TempFolder folder;
  const std::string taken = folder.write("src/main.cpp", "mine");
  const Finished run = newGame(folder.path());
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("src/main.cpp: already exists"));
  EXPECT_EQ(readText(taken), "mine");
  EXPECT_THAT(diskFiles().list(folder.path()), ElementsAre());
}

TEST(New, TakesBackWhatItMadeIfItCannotFinish) {
  const TempFolder folder;
  folder.write("tests", "a file where a folder goes");
  const Finished run = newGame(folder.path());
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("tests: cannot make this folder"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path::toNative(folder.path())), {}), 1);
}

TEST(New, NeedsAFolder) { EXPECT_EQ(newGame("").status, 2); }

}  // namespace
}  // namespace butai::test
