#include <gmock/gmock.h>

#include "butai/archive/archives.hpp"
#include "butai/butai.hpp"
#include "butai/core/internal/byte_reader.hpp"
#include "text/face.hpp"
#include "tools/command.hpp"

namespace butai::test {
namespace {

class FontSubsets : public ToolTest {
 protected:
  static constexpr const char* kGothic = "/usr/share/fonts/opentype/ipaexfont-gothic/ipaexg.ttf";
  static constexpr const char* kDejaVu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  static constexpr const char* kEmoji = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

  void SetUp() override {
    for (const char* font : {kGothic, kDejaVu, kEmoji}) {
      if (!diskFiles().exists(font)) GTEST_SKIP() << "needs " << font;
    }
  }

  [[nodiscard]] Bytes subsetOf(std::string_view font, std::vector<std::string> more = {}) const {
    folder.write("font.ttf", font);
    more.insert(more.begin(), {"pack", folder.path(), "--subset-fonts", "-o", folder.path("a.pak")});
    EXPECT_EQ(butai(more).err, "");
    return Archives::open({folder.path("a.pak")}).value()->read("font.ttf").value();
  }

  /// The system has the same fonts to fall back on, so a picture alone would not show a letter to be missing.
  void expectDrawnAlike(const char* file, const std::string& words, const std::vector<TextOptions>& styles) const {
    const Bytes whole = diskFiles().read(file).value();
    folder.write("words.txt", words);
    const Bytes subset = subsetOf(asText(whole));
    EXPECT_LT(subset.size(), whole.size() / 2);
    const auto cut = text::Face::decode(subset, 0);
    const auto uncut = text::Face::decode(whole, 0);
    for (const char32_t letter : path::toNative(words).u32string())
      EXPECT_EQ(cut->covers(letter), uncut->covers(letter));

    App app({.size = {400, 400}, .background = {0, 0, 0, 1}, .output = Output::Offscreen});
    ASSERT_TRUE(app.status());
    const Image blank = app.screenshot();
    const auto picture = [&](const Bytes& font, TextOptions style) {
      style.font = Font::fromMemory(font).value();
      const Ref<Text> shown = app.stage().add<Text>(words, style);
      shown->setPosition({200, 200});
      app.step();
      Image drawn = app.screenshot();
      shown->remove();
      return drawn;
    };
    for (const TextOptions& style : styles) {
      const Image expected = picture(whole, style);
      EXPECT_FALSE(expected.pixels == blank.pixels);
      EXPECT_TRUE(picture(subset, style).pixels == expected.pixels) << style.size;
    }
  }
};

TEST_F(FontSubsets, JapaneseLooksTheSameHintedAndUpright) {
  expectDrawnAlike(
      kGothic, "「{狐|きつね}の嫁入り」ー葛\U000E0100か\u3099…Fox",
      {{.size = 13}, {.size = 17}, {.size = 40, .markup = true}, {.size = 21, .markup = true, .vertical = true}});
}

TEST_F(FontSubsets, KerningLigaturesMarksAndJoinsStay) {
  expectDrawnAlike(kDejaVu, "AVATAR office z\u030C Ж (سلام) ≤ x²", {{.size = 14}, {.size = 34, .width = 380}});
}

TEST_F(FontSubsets, ColourEmojiKeepTheirSequences) {
  expectDrawnAlike(kEmoji, "🦊👩🏽‍🚀🇯🇵❤️", {{.size = 40}});
}

TEST_F(FontSubsets, LettersAreFoundInEverySpelling) {
  const TempFolder sources;
  folder.write("a.json", R"({"a": "\u72d0 \ud842\udf9f"})");
  folder.write("b.xml", "<a b='&#29432;&#x732B;'/>");
  folder.write("c.csv", std::string("\xFF\xFE\x8A\x71\n\0", 6));
  folder.write("d.po", R"(msgstr "\347\212\254\xe9\xb9\xbf")");
  folder.write("picture.dat", std::string("\1\2\3\4\0", 5) + "鯨");
  sources.write("deep/main.cpp", R"(add("鶴\U00004E80\u{514e}");)");
  const auto face =
      text::Face::decode(subsetOf(readText(kGothic), {"--letters", "鷹", "--letters-from", sources.path()}), 0);
  for (const char32_t letter : std::u32string_view(U"狐𠮟狸猫熊犬鹿鶴亀兎鷹Aんヴ●﹅•…")) {
    EXPECT_TRUE(face->covers(letter)) << std::hex << static_cast<unsigned>(letter);
  }
  EXPECT_FALSE(face->covers(U'鯨'));
  EXPECT_THAT(face->familyNames(), testing::Contains("IPAexGothic"));
}

TEST_F(FontSubsets, EachFaceOfACollectionIsCut) {
  // Two faces that share their tables, which keep their places: the collection's header replaces the font's own.
  const std::string font = readText(kGothic);
  const std::string directory = font.substr(0, 12 + (16 * ByteReader(asBytes(font)).bigAt(4, 2)));
  std::string collection = font + directory;
  collection.replace(0, 20, std::string("ttcf\0\1\0\0\0\0\0\2", 12) + std::string(8, '\0'));
  for (std::size_t i = 0; i < 8; ++i) collection[12 + i] = static_cast<char>(font.size() >> (24 - (8 * (i % 4))));
  const Bytes subset = subsetOf(collection, {"--letters", "狐"});
  for (const int index : {0, 1}) {
    EXPECT_TRUE(text::Face::decode(subset, index)->covers(U'狐'));
    EXPECT_FALSE(text::Face::decode(subset, index)->covers(U'鯨'));
  }
}

TEST_F(FontSubsets, AFontThatForbidsItStaysWhole) {
  std::string font = readText(kDejaVu);
  font[ByteReader(asBytes(font)).bigAt(font.find("OS/2") + 8, 4) + 8] = 1;
  EXPECT_TRUE(asText(subsetOf(font)) == font);
}

TEST_F(FontSubsets, APatchHasTheFontOnlyOnceItNeedsNewLetters) {
  std::ignore = subsetOf(readText(kGothic));
  const TempFolder out;
  std::filesystem::rename(path::toNative(folder.path("a.pak")), path::toNative(out.path("a.pak")));
  const std::vector<std::string> patch = {"pack",   folder.path(),    "--subset-fonts", "-o", out.path("b.pak"),
                                          "--over", out.path("a.pak")};
  EXPECT_THAT(butai(patch).err, testing::HasSubstr("no file is new or has changed"));
  folder.write("more.txt", "鯨");
  ASSERT_EQ(butai(patch).status, 0);
  EXPECT_THAT(Archives::open({out.path("b.pak")}).value()->list(""), testing::ElementsAre("font.ttf", "more.txt"));
}

}  // namespace
}  // namespace butai::test
