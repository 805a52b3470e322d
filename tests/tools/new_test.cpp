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
  const std::string notes = folder.write(kIsPosix ? "私の \"game\" $(x)/notes.txt" : "私の表 & %x%/notes.txt", "mine");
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

TEST(New, BringsAFontWithItsLicenceOrNamesNone) {
  const TempFolder folder;
  ASSERT_EQ(newGame(folder.path()).status, 0);
  const bool hasFont = diskFiles().exists(folder.path("assets/fonts/ipaexg.ttf"));
  EXPECT_EQ(diskFiles().exists(folder.path("licenses/ipaex-gothic.txt")), hasFont);
  EXPECT_THAT(readText(folder.path("src/main.cpp")), HasSubstr(hasFont ? "  .font = " : "// .font = "));
}

TEST(New, GivesEachGameItsOwnFolderForSaves) {
  const TempFolder folder;
  ASSERT_EQ(newGame(folder.path("a")).status, 0);
  ASSERT_EQ(newGame(folder.path("b")).status, 0);
  EXPECT_THAT(readText(folder.path("a/src/main.cpp")), HasSubstr(".saves = {.id = \"my-game-"));
  EXPECT_NE(readText(folder.path("a/src/main.cpp")), readText(folder.path("b/src/main.cpp")));
}

TEST(New, SaysThatCMakeCannotBuildUnderAHashSign) {
  const TempFolder folder;
  EXPECT_THAT(newGame(folder.path("C#game")).err, HasSubstr("with # in its path"));
}

TEST(New, NeedsAFolder) { EXPECT_EQ(newGame("").status, 2); }

}  // namespace
}  // namespace butai::test
