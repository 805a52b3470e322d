#include "butai/core/files.hpp"

#include <gmock/gmock.h>

#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "support/files.hpp"

namespace butai {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Path, SplitsAtEitherSeparator) {
  EXPECT_EQ(path::folder("a\\b/c.PNG"), "a/b");
  EXPECT_EQ(path::folder("/c.png"), "/");
  EXPECT_EQ(path::folder("c.png"), "");
  EXPECT_EQ(path::stem("a/b.skel.bytes"), "b.skel");
  EXPECT_EQ(path::extension("a.d/b.PNG"), ".png");
  EXPECT_EQ(path::extension("a.d/b"), "");
}

TEST(Path, JoinsAndNormalizes) {
  EXPECT_EQ(path::join("maps", "..\\sets/./b.tsx"), "sets/b.tsx");
  EXPECT_EQ(path::join("..", "../a"), "../../a");
  EXPECT_EQ(path::join("/", "a"), "/a");
  EXPECT_EQ(path::join("maps", "C:\\art\\a.png"), "C:/art/a.png");
  EXPECT_EQ(path::normalized("\\\\server\\share//a"), "//server/share/a");
  EXPECT_EQ(path::relative("a/b/", "a/c/d.png"), "../c/d.png");
  EXPECT_EQ(path::relative("", path::absolute("a/./d.png")), "a/d.png");
}

TEST(Files, RoundTripThroughJapaneseNames) {
  const test::TempFolder folder;
  const std::string file = folder.write("素材/舞台.txt", "abc");
  EXPECT_EQ(test::readText(file), "abc");
  EXPECT_THAT(diskFiles().list(folder.path("素材")), ElementsAre("舞台.txt"));
}

TEST(Files, ErrorsNameTheFileAndCause) {
  const test::TempFolder folder;
  const Error missing = diskFiles().read(folder.path("gone.png")).error();
  EXPECT_EQ(missing.code, ErrorCode::NotFound);
  EXPECT_THAT(missing.message(), HasSubstr("gone.png: no such file"));
  EXPECT_THAT(diskFiles().read(folder.path()).error().cause, HasSubstr("folder"));

  const std::string huge = folder.write("huge", "");
  std::filesystem::resize_file(path::toNative(huge), limits::kFileBytes + 1);
  EXPECT_THAT(diskFiles().read(huge).error().cause, HasSubstr("256 MiB"));
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const test::TempFolder folder;
  folder.write("taken/inner", "kept");
  EXPECT_EQ(writeFile(folder.path("taken"), asBytes("x")).error().code, ErrorCode::WriteFailed);
  EXPECT_EQ(writeFile(folder.path("no/such/folder"), asBytes("x")).error().code, ErrorCode::WriteFailed);
  EXPECT_THAT(diskFiles().list(folder.path()), ElementsAre());
  EXPECT_EQ(test::readText(folder.path("taken/inner")), "kept");
}

TEST(Files, MemoryFindsAnySpellingOfAPath) {
  MemoryFiles files;
  files.add("a/b.txt", "text");
  EXPECT_EQ(asText(files.read("./a\\c/../b.txt").value()), "text");
  EXPECT_THAT(files.list("a"), ElementsAre("b.txt"));
  EXPECT_EQ(files.read("b.txt").error().code, ErrorCode::NotFound);
}

}  // namespace
}  // namespace butai
