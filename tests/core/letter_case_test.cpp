#include "butai/core/internal/letter_case.hpp"

#include <gmock/gmock.h>

#include "butai/core/path.hpp"
#include "support/files.hpp"
#include "support/strict_files.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;

std::string textAt(const FileSource& files, std::string_view path) {
  const Result<Bytes> content = readInAnyCase(files, path);
  return content ? std::string(asText(*content)) : content.error().message();
}

TEST(LetterCase, IsForgivenAlikeOnDiskInMemoryAndInAGamesOwnSource) {
  const TempFolder folder;
  MemoryFiles memory;
  StrictFiles own;
  const std::string real = folder.write("Art/素材/Hero.png", "hero");
  memory.add(real, "hero");
  own.files[real] = "hero";
  for (const FileSource* files : std::initializer_list<const FileSource*>{&diskFiles(), &memory, &own}) {
    EXPECT_EQ(textAt(*files, folder.path("art/素材/HERO.PNG")), "hero");
    EXPECT_EQ(textAt(*files, folder.path() + "/ART\\gone\\..\\素材\\hero.png"), "hero");
    const std::string gone = folder.path("art/素材/Gone.png");
    EXPECT_EQ(textAt(*files, gone), gone + ": no such file");
    EXPECT_EQ(files->spelling(gone), gone);
  }
  EXPECT_EQ(memory.spelling(folder.path("art/素材/hero.png")), real);
  for (const FileSource* files : std::initializer_list<const FileSource*>{&diskFiles(), &memory}) {
    EXPECT_TRUE(files->exists(folder.path("art/素材/hero.png")));
    EXPECT_FALSE(files->exists(folder.path("art")));
    EXPECT_THAT(files->list(folder.path("aRT/素材")), ElementsAre("Hero.png"));
    EXPECT_THAT(files->listFolders(folder.path("aRT")), ElementsAre("素材"));
  }
}

TEST(LetterCase, TheExactSpellingWinsAlsoWhenItComesLater) {
  const TempFolder folder;
  MemoryFiles memory;
  memory.add(folder.write("HERO.png", "upper"), "upper");
  const std::string lower = folder.path("hero.png");
  if (std::filesystem::exists(path::toNative(lower))) GTEST_SKIP() << "this disk cannot hold both";
  EXPECT_EQ(textAt(diskFiles(), lower), "upper");
  memory.add(folder.write("hero.png", "lower"), "lower");
  for (const FileSource* files : std::initializer_list<const FileSource*>{&diskFiles(), &memory}) {
    EXPECT_EQ(textAt(*files, lower), "lower");
    EXPECT_EQ(textAt(*files, folder.path("HERO.png")), "upper");
    EXPECT_EQ(textAt(*files, folder.path("Hero.png")), "upper");
  }
}

TEST(LetterCase, TheDiskNoticesEachNewFileAtOnce) {
  const TempFolder folder;
  for (int i = 0; i < 50; ++i) {
    const std::string asked = folder.path("A" + std::to_string(i));
    ASSERT_FALSE(diskFiles().exists(asked));
    folder.write("a" + std::to_string(i), "");
    ASSERT_TRUE(diskFiles().exists(asked));
  }
}

TEST(LetterCase, ARelativePathStaysRelative) {
  const TempFolder folder;
  const std::string real = path::relative("", folder.write("Art/Hero.png", ""));
  const std::string asked = path::relative("", folder.path("art/hero.png"));
  if (std::filesystem::exists(path::toNative(asked))) GTEST_SKIP() << "this disk ignores case";
  EXPECT_EQ(diskFiles().spelling(asked), real);
}

TEST(LetterCase, AFolderIsListedOnceForAllItsFiles) {
  StrictFiles own;
  for (int i = 0; i < 200; ++i) own.files["art/a" + std::to_string(i)] = "";
  const SpellingIndex index(own);
  for (int i = 0; i < 200; ++i) ASSERT_EQ(index.spelling("ART/A" + std::to_string(i)), "art/a" + std::to_string(i));
  EXPECT_EQ(own.listings, 2);
}

}  // namespace
}  // namespace butai::test
