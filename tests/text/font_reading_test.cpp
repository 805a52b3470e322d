#include <gmock/gmock.h>

#include "butai/text/bitmap_font.hpp"
#include "support/sheet_samples.hpp"

namespace butai::test {
namespace {

Result<BitmapFont> fontOf(std::string_view content) {
  return BitmapFont::fromMemory(asBytes(content), fontPath("a.fnt"));
}

std::string fontError(std::string_view part, std::string_view replacement) {
  const Result<BitmapFont> font = fontOf(edited(readText(fontPath("text.fnt")), part, replacement));
  return font ? "no error" : font.error().message();
}

TEST(FontReading, TheThreeFormsAgreeHoweverTheyAreSaved) {
  const std::string text = readText(fontPath("text.fnt"));
  const std::string xml = readText(fontPath("xml.fnt"));
  const std::string shiftJis = "\x83\x53\x83\x56\x83\x62\x83\x4E";
  for (const std::string& content :
       {text, xml, readText(fontPath("binary.fnt")), asNotepadUnicode(text), asNotepadUnicode(xml),
        "\xEF\xBB\xBF" + text, edited(text, "Blocks", shiftJis), edited(text, "id=86 ", R"(id=86   letter=""" )")}) {
    EXPECT_TRUE(BitmapFont::recognizes(asBytes(content)));
    const BitmapFont font = fontOf(content).value();
    EXPECT_EQ(std::tuple(font.size, font.lineHeight, font.base, font.smooth), std::tuple(10, 11, 8, false));
    ASSERT_EQ(font.glyphs.size(), 5U);
    const BitmapFont::Glyph& v = font.glyphs.at('V');
    EXPECT_EQ(std::tuple(v.position, v.size, v.offset, v.advance),
              std::tuple(IVec2(4, 0), IVec2(4, 6), IVec2(-1, 2), 5));
    EXPECT_EQ(font.pages.at(font.glyphs.at(U'舞').page).image.size(), IVec2(8));
    EXPECT_EQ(font.kerning.at({'A', 'V'}), -1);
    EXPECT_TRUE(font.warnings.empty());
  }
}

TEST(FontReading, APageWithNoAlphaIsWhiteOnClear) {
  MemoryFiles files;
  files.add("blocks_0.png", encodePng(Image::filled({16, 8}, {90, 90, 90, 255})).value());
  files.add("blocks_1.png", encodePng(Image::filled({8, 8}, {90, 0, 0, 255})).value());
  const BitmapFont font = BitmapFont::fromMemory(asBytes(readText(fontPath("text.fnt"))), "a.fnt", files).value();
  EXPECT_EQ(font.pages[0].image.at(0, 0), (Rgba8{255, 255, 255, 90}));
  EXPECT_EQ(font.pages[1].image.at(0, 0), (Rgba8{90, 0, 0, 255}));
}

TEST(FontReading, AGlyphPastItsPageIsCutWithAWarning) {
  const BitmapFont font = fontOf(edited(readText(fontPath("text.fnt")), "id=86 x=4", "id=86 x=14")).value();
  EXPECT_EQ(font.glyphs.at('V').size, IVec2(2, 6));
  ASSERT_EQ(font.warnings.size(), 1U);
  EXPECT_THAT(font.warnings[0].message(), testing::HasSubstr("U+0056: it reaches outside its page of 16 x 8"));
}

TEST(FontReading, BadInputIsNamed) {
  using testing::HasSubstr;
  EXPECT_THAT(fontError("width=4", "width=four"), HasSubstr("a.fnt: line 7: width: \"four\" is not a number"));
  EXPECT_THAT(fontError(" xadvance=6", ""), HasSubstr("line 7: a \"char\" has no xadvance"));
  EXPECT_THAT(fontError("width=4", "width=4000"), HasSubstr("limit of 2048 pixels"));
  EXPECT_THAT(fontError("page id=1", "page id=999"), HasSubstr("limit of 256 pages"));
  EXPECT_THAT(fontError("page=1", "page=2"), HasSubstr("U+3002: there is no page 2"));
  EXPECT_THAT(fontError("blocks_1", "gone"), HasSubstr("gone.png: no such file (it is a page of"));
  EXPECT_THAT(fontError("common", "rare"), HasSubstr("not a BMFont"));
  const std::string binary = readText(fontPath("binary.fnt"));
  EXPECT_THAT(fontOf(binary.substr(0, binary.size() - 3)).error().message(), HasSubstr("may be cut off"));
  EXPECT_EQ(fontOf("BMF\x02").error().code, ErrorCode::Unsupported);
}

}  // namespace
}  // namespace butai::test
