#include <atomic>
#include <fstream>
#include <map>
#include <thread>

#include <gmock/gmock.h>
#include <zip.h>

#include "butai/archive/archives.hpp"
#include "butai/archive/internal/mount.hpp"
#include "butai/archive/internal/pack.hpp"
#include "butai/core/path.hpp"
#include "support/files.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Archive : public testing::Test {
 protected:
  /// Any name at all can be packed, since the contents name their files apart.
  std::string pack(std::string_view name, const std::map<std::string, std::string>& texts) {
    archive::Contents contents;
    for (const auto& [entry, text] : texts) contents[entry] = folder.write("loose/" + std::to_string(++sources), text);
    std::string file = folder.path(name);
    const Result<> packed = archive::pack(contents, file);
    EXPECT_TRUE(packed) << packed.error().message();
    return file;
  }

  /// The content, or the error's message.
  static std::string textOf(const FileSource& files, std::string_view name) {
    const Result<Bytes> content = files.read(name);
    return content ? std::string(asText(*content)) : content.error().message();
  }
  static std::string textOf(const std::string& archive, std::string_view name) {
    const auto opened = Archives::open({archive});
    return opened ? textOf(**opened, name) : opened.error().message();
  }

  /// Does not repeat, so that it stays long when it is compressed.
  static std::string numbers(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += std::to_string(i * 7919 % 10007);
    return text;
  }

  TempFolder folder;
  int sources = 0;
};

TEST_F(Archive, IsAFolderInAnyLetterCase) {
  const auto files =
      Archives::open({pack("表.pak", {{"町/Map.tmx", numbers(40'000)}, {"町/絵/a.png", "png"}, {"empty", ""}})})
          .value();
  EXPECT_EQ(textOf(*files, "町/Map.tmx"), numbers(40'000));
  EXPECT_EQ(textOf(*files, "町\\絵\\..\\絵/A.PNG"), "png");
  EXPECT_EQ(textOf(*files, "empty"), "");
  EXPECT_EQ(files->spelling("町/map.tmx"), "町/Map.tmx");
  EXPECT_THAT(files->list("町"), ElementsAre("Map.tmx"));
  EXPECT_THAT(files->listFolders("町"), ElementsAre("絵"));
  EXPECT_FALSE(files->exists("町"));
  EXPECT_EQ(files->read("../表.pak").error().code, ErrorCode::NotFound);
}

TEST_F(Archive, DependsOnlyOnItsContent) {
  const std::map<std::string, std::string> texts = {{"a.txt", numbers(100)}, {"b.ogg", "b"}};
  const std::string first = readText(pack("a.pak", texts));
  std::filesystem::last_write_time(path::toNative(folder.path("loose/1")),
                                   std::filesystem::file_time_type::clock::now() - std::chrono::hours(100));
  ASSERT_TRUE(
      archive::pack({{"a.txt", folder.path("loose/1")}, {"b.ogg", folder.path("loose/2")}}, folder.path("a.pak")));
  EXPECT_EQ(readText(folder.path("a.pak")), first);
}

TEST_F(Archive, ANameThatLeavesItIsRefused) {
  for (const std::string name :
       {"../x", "a/../../x", "a/../b", "..\\x", "/etc/x", "\\x", "C:/x", "C:\\x", "a/..", "//host/x"}) {
    EXPECT_THAT(textOf(pack("bad.pak", {{"fine", "x"}, {name, "x"}}), "fine"),
                HasSubstr("bad.pak: " + name + ": the name leads out of the archive"));
  }
  EXPECT_EQ(textOf(pack("odd.pak", {{"a..b/..c", "x"}}), "a..b/..c"), "x");
}

TEST_F(Archive, OtherProgramsSpellingsOpenOrAreNamed) {
  const auto zipOf = [&](const char* name) {
    std::string file = folder.path("other.zip");
    zip_t* zip = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    zip_dir_add(zip, "maps", 0);
    zip_file_add(zip, name, zip_source_buffer(zip, "x", 1, 0), ZIP_FL_ENC_CP437);
    zip_close(zip);
    return file;
  };
  EXPECT_EQ(textOf(zipOf("maps\\a.tmx"), "maps/a.tmx"), "x");
  EXPECT_EQ(textOf(zipOf("./町.tmx"), "町.tmx"), "x") << "UTF-8 that is not marked so, as macOS writes it";
  EXPECT_THAT(textOf(zipOf("\x92\xAC.tmx"), "町.tmx"), HasSubstr("other.zip: ??.tmx: the name is not UTF-8"));
}

TEST_F(Archive, NoDamageGivesOtherContent) {
  const std::map<std::string, std::string> texts = {{"a.txt", numbers(40)}, {"b.png", "stored as it is"}};
  const std::string whole = readText(pack("whole.pak", texts));
  const auto expectRightOrNamed = [&](const std::string& bytes) {
    const std::string file = folder.path("hurt.pak");
    std::ofstream(path::toNative(file), std::ios::binary) << bytes;
    int refusals = 0;
    for (const auto& [name, text] : texts) {
      const std::string found = textOf(file, name);
      refusals += found != text ? 1 : 0;
      EXPECT_THAT(found, testing::AnyOf(text, HasSubstr("hurt.pak: "), name + ": no such file"));
    }
    return refusals;
  };
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_EQ(expectRightOrNamed(whole.substr(0, at)), 2) << at;
    std::string changed = whole;
    changed[at] ^= 0x10;
    expectRightOrNamed(changed);
  }
  std::string changed = whole;
  changed[whole.find("as it is")] = 'A';
  EXPECT_THAT(textOf(folder.write("b.pak", changed), "b.png"),
              HasSubstr("b.pak: b.png: damaged in the archive: crc error"));
  EXPECT_THAT(textOf(folder.write("cut.pak", whole.substr(0, 99)), "a.txt"),
              HasSubstr("cut.pak: the archive is damaged or cut off"));
}

TEST_F(Archive, ManyThreadsMayRead) {
  const std::string text = numbers(60'000);
  const auto files = Archives::open({pack("a.pak", {{"a.txt", text}, {"a.png", text}})}).value();
  std::atomic<int> right = 0;
  std::vector<std::thread> readers;
  for (const char* name : {"a.txt", "a.png", "a.txt", "a.png"}) {
    readers.emplace_back([&, name] { right += textOf(*files, name) == text ? 1 : 0; });
  }
  for (std::thread& reader : readers) reader.join();
  EXPECT_EQ(right, 4);
}

TEST_F(Archive, AFailedPackingLosesNothing) {
  const std::string notes = folder.write("notes.txt", "mine");
  EXPECT_THAT(archive::pack({{"a", notes}}, notes).error().message(), HasSubstr("notes.txt: this is not an archive"));
  EXPECT_EQ(readText(notes), "mine");
  const std::string old = pack("old.pak", {{"a", "old"}});
  EXPECT_THAT(archive::pack({{"a", folder.path("gone.png")}}, old).error().message(), HasSubstr("gone.png"));
  EXPECT_FALSE(archive::pack({}, old));
  EXPECT_EQ(textOf(old, "a"), "old");
  EXPECT_THAT(archive::pack({{"a", notes}}, folder.path("no/a.pak")).error().message(),
              AllOf(HasSubstr("a.pak"), HasSubstr("cannot write")));
}

TEST_F(Archive, PatchesLieOverTheBaseInTheOrderOfTheirNumbersAndLooseFilesOverAll) {
  pack("a-patch10.pak", {{"ten", "10"}});
  EXPECT_EQ(archive::mountBeside(folder.path()).value(), nullptr);
  pack("assets.pak", {{"base", "0"}, {"two", "0"}, {"ten", "0"}, {"loose", "0"}, {"ui/a", "0"}});
  pack("a-patch2.pak", {{"TWO", "2"}, {"ten", "2"}, {"ui/b", "2"}});
  folder.write("._assets.pak", "what macOS leaves");
  folder.write("assets/loose", "disk");
  const auto files = archive::mountBeside(folder.path()).value();
  for (const auto& [name, text] : {std::pair{"base", "0"}, {"two", "2"}, {"ten", "10"}, {"loose", "disk"}}) {
    EXPECT_EQ(textOf(*files, folder.path("assets/") + '/' + name), text) << name;
  }
  EXPECT_THAT(files->list(folder.path("assets")), ElementsAre("base", "loose", "ten", "two"));
  EXPECT_THAT(files->list(folder.path("assets/ui")), ElementsAre("a", "b"));
  EXPECT_FALSE(files->exists(folder.path("base")));
  folder.write("b.pak", "half a download");
  EXPECT_THAT(archive::mountBeside(folder.path()).error().message(), HasSubstr("b.pak: the archive is damaged"));
}

}  // namespace
}  // namespace butai::test
