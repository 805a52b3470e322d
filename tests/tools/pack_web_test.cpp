#include <fstream>
#include <map>
#include <random>

#include <gmock/gmock.h>

#include "butai/compression/internal/inflate.hpp"
#include "butai/json/internal/reader.hpp"
#include "tools/command.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

class PackForWeb : public ToolTest {
 protected:
  struct Packed {
    std::string part, fetch, content;
    std::set<std::string> needs;
  };

  [[nodiscard]] Finished pack(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"pack", folder.path(), "--for", "web", "-o", folder.path("out")});
    return butai(more);
  }

  /// As the page reads it.
  [[nodiscard]] std::map<std::string, Packed> unpacked() const {
    std::map<std::string, Packed> files;
    const json::Document manifest(readText(folder.path("out/assets.json")), "assets.json");
    const json::Value::Elements parts = manifest.root()["parts"].elements();
    for (const json::Value part : parts) {
      const std::string name(part["name"].text());
      const std::string whole = readText(folder.path("out/" + name));
      ByteView rest = asBytes(whole);
      for (const json::Value file : part["files"].elements()) {
        const Bytes plain = inflated(rest, static_cast<std::size_t>(file["size"].integer())).value();
        rest = rest.subspan(static_cast<std::size_t>(file["packed"].integer()));
        Packed& added = files[std::string(file["path"].text())];
        added = {name, std::string(part["fetch"].text()), std::string(asText(plain)), {name}};
        for (const json::Value index : file["needs"].elements()) {
          added.needs.emplace(parts[static_cast<std::size_t>(index.integer())]["name"].text());
        }
      }
      EXPECT_TRUE(rest.empty());
    }
    return files;
  }

  /// What does not compress.
  static std::string noise(std::size_t size, unsigned seed) {
    std::mt19937 random(seed);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
  }
};

TEST_F(PackForWeb, EveryFileComesBackAndNoNameReachesTheHost) {
  folder.write("絵 #1/100% Ab.txt", "表");
  folder.write("empty", "");
  folder.write(".git/HEAD", "x");
  for (int round = 0; round < 2; ++round) EXPECT_THAT(pack().out, HasSubstr("Packed 5 files"));
  const auto files = unpacked();
  EXPECT_EQ(files.size(), 5);
  for (const auto& [name, file] : files) EXPECT_EQ(file.content, readText(folder.path(name.substr(7)))) << name;
  for (const std::string& name : filesIn("out")) {
    EXPECT_EQ(name.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz."), std::string::npos) << name;
  }
}

TEST_F(PackForWeb, OnlyWhatHasChangedGetsANewName) {
  folder.write("other/a.txt", "one");
  folder.write("out/notes.txt", "mine");
  ASSERT_EQ(pack().status, 0);
  const auto before = unpacked();
  folder.write("other/a.txt", "two");
  ASSERT_EQ(pack().status, 0);
  const auto after = unpacked();
  EXPECT_EQ(after.at("assets/cards.png").part, before.at("assets/cards.png").part);
  EXPECT_FALSE(filesIn("out").contains(before.at("assets/other/a.txt").part));
  EXPECT_EQ(after.at("assets/other/a.txt").content, "two");
  EXPECT_EQ(readText(folder.path("out/notes.txt")), "mine");
}

TEST_F(PackForWeb, AFileNeedsThoseThatItNamesInTurn) {
  writePng("Pages/cards.png", Image::load(folder.path("cards.png")).value());
  edit("cards.atlas", "cards.png", "pages/CARDS.png");
  writePng("pictures/grass.png", Image::filled({8, 8}));
  folder.write("sets/grass.tsx", R"(<tileset name="g" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <image source="../pictures/grass.png" width="8" height="8"/></tileset>)");
  folder.write("maps/field.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/grass.tsx"/>
    <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
  ASSERT_EQ(pack().status, 0);
  const auto files = unpacked();
  const auto partOf = [&](const std::string& name) { return files.at("assets/" + name).part; };
  EXPECT_EQ(files.at("assets/cards.json").needs, std::set({partOf("cards.json"), partOf("Pages/cards.png")}));
  EXPECT_EQ(files.at("assets/maps/field.tmx").needs,
            std::set({partOf("maps/field.tmx"), partOf("sets/grass.tsx"), partOf("pictures/grass.png")}));
}

TEST_F(PackForWeb, AGameOfManyFilesFitsAHostsLimit) {
  for (unsigned i = 0; i < 520; ++i) {
    // `TempFolder::write` would wait for the disk each time.
    const std::filesystem::path own = path::toNative(folder.path(std::to_string(i)));
    std::filesystem::create_directory(own);
    std::ofstream(own / "voice.dat", std::ios::binary) << noise(100, i);
  }
  ASSERT_EQ(pack().status, 0);
  EXPECT_LE(filesIn("out").size(), 501);
  EXPECT_EQ(unpacked().at("assets/519/voice.dat").content, noise(100, 519));
}

TEST_F(PackForWeb, AFallbackFontIsCutDownAndItsWholeWaits) {
  const std::string font = "/usr/share/fonts/opentype/ipaexfont-gothic/ipaexg.ttf";
  if (!diskFiles().exists(font)) GTEST_SKIP() << "needs fonts-ipaexfont-gothic";
  ASSERT_EQ(pack({"--fallback-font", font}).status, 0);
  const auto files = unpacked();
  EXPECT_EQ(files.at("usr/share/fonts/ipaexg.ttf").fetch, "start");
  EXPECT_LT(files.at("usr/share/fonts/ipaexg.ttf").content.size(), 300'000);
  EXPECT_EQ(files.at("whole/usr/share/fonts/ipaexg.ttf").fetch, "never");
  EXPECT_TRUE(files.at("whole/usr/share/fonts/ipaexg.ttf").content == readText(font));
}

TEST_F(PackForWeb, RefusesWhatItCannotDoAndReplacesNothingElse) {
  EXPECT_THAT(pack({"--fallback-font", cards}).err, HasSubstr("cards.json: not a usable .ttf"));
  EXPECT_THAT(pack({"--letters-from", folder.path("none.cpp")}).err, HasSubstr("none.cpp: no such file"));
  EXPECT_THAT(pack({"--letters-from", folder.write("old.cpp", "\n\x8c\xcf")}).err,
              HasSubstr("old.cpp: line 2: the text is not UTF-8"));
  EXPECT_EQ(pack({"--over", cards}).status, 2);
  EXPECT_EQ(butai({"pack", folder.path(), "--for", "web", "-o", folder.path()}).status, 2);
  EXPECT_EQ(butai({"pack", folder.path(), "--for", "amiga", "-o", folder.path("a")}).status, 2);
  folder.write("out/assets.json", "{}");
  EXPECT_THAT(pack().err, HasSubstr("assets.json: butai pack did not write this"));
  EXPECT_THAT(filesIn("out"), testing::ElementsAre("assets.json"));
}

}  // namespace
}  // namespace butai::test
