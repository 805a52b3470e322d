#include <gmock/gmock.h>

#include "butai/sheets/sprite_sheet.hpp"
#include "support/sheet_samples.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<SpriteSheet> sheetOf(std::string_view text) {
  MemoryFiles files;
  files.add("art/sheet", text);
  files.add("art/page.png", "");
  return SpriteSheet::load("art/sheet", files);
}

std::string sheetError(const std::string& sample, std::string_view part, std::string_view replacement) {
  const Result<SpriteSheet> sheet = sheetOf(edited(readText(sheetPath(sample)), part, replacement));
  return sheet ? "no error" : sheet.error().message();
}

TEST(SheetReading, EveryFormatPlacesATrimmedRegionAlike) {
  for (const std::string name : {"hash.json", "array.json", "multipack.json", "cocos0.plist", "cocos1.plist",
                                 "cocos2.plist", "cocos3.plist", "gdx.atlas"}) {
    const SpriteSheet sheet = SpriteSheet::load(sheetPath(name)).value();
    const SheetFrame* flag = sheet.find("旗_2");
    ASSERT_NE(flag, nullptr) << name;
    EXPECT_EQ(flag->originalSize, IVec2(12, 10)) << name;
    EXPECT_EQ(flag->trim, IVec2(1, 4)) << name;
    EXPECT_EQ(flag->size, IVec2(8, 4)) << name;
    EXPECT_EQ(sheet.pages[0].path, sheetPath("page.png")) << name;
    EXPECT_EQ(SpriteSheet::recognizes(asBytes(readText(sheetPath(name)))), name != "gdx.atlas") << name;
  }
}

TEST(SheetReading, PivotsAndBordersHaveSeveralSpellings) {
  for (const std::string name : {"hash.json", "multipack.json"}) {
    const SpriteSheet sheet = SpriteSheet::load(sheetPath(name)).value();
    EXPECT_EQ(sheet.find("panel.png")->pivot, Vec2(0.25F, 1)) << name;
    EXPECT_THAT(sheet.find("panel")->split.value(), ElementsAre(1, 2, 3, 1)) << name;
    EXPECT_EQ(sheet.find("panel")->page, name == "hash.json" ? 0U : 1U);
  }
  const SpriteSheet cocos = SpriteSheet::load(sheetPath("cocos3.plist")).value();
  EXPECT_EQ(cocos.find("half")->pivot, Vec2(0.25F, 1));
  EXPECT_EQ(cocos.find("turned"), cocos.find("旗_10.png"));
}

TEST(SheetReading, NumberedFilesAndListsOfFramesAreClips) {
  const SpriteSheet sheet = SpriteSheet::load(sheetPath("hash.json")).value();
  EXPECT_THAT(sheet.clipNames(), ElementsAre("wave", "旗", "panel"));
  EXPECT_THAT(sheet.clip("旗")->frames, ElementsAre(1, 0));
  EXPECT_THAT(sheet.clip("wave")->frames, ElementsAre(0, 1, 0));
  EXPECT_THAT(sheet.clip("旗_10")->frames, ElementsAre(0));
  EXPECT_FALSE(sheet.clip("pan"));
  EXPECT_EQ(sheet.findRegion("pannel").error().remedy, "did you mean \"panel\"?");
}

TEST(SheetReading, AsepritesTagsKeepTheirDirectionsAndRepeats) {
  const SpriteSheet sheet = SpriteSheet::load(sheetPath("aseprite.json")).value();
  EXPECT_THAT(sheet.clipNames(), ElementsAre("walk", "back", "bob", "hit", "shake", "feet"));
  EXPECT_THAT(sheet.clip("back")->frames, ElementsAre(3, 2, 1));
  EXPECT_EQ(sheet.clip("back")->mode, FlipbookMode::Loop);
  EXPECT_EQ(sheet.clip("bob")->mode, FlipbookMode::PingPong);
  EXPECT_THAT(sheet.clip("hit")->frames, ElementsAre(2, 3, 2, 3));
  EXPECT_THAT(sheet.clip("shake")->frames, ElementsAre(2, 1, 0, 1, 2, 1, 0));
  EXPECT_EQ(sheet.clip("shake")->mode, FlipbookMode::Once);
  EXPECT_THAT(sheet.clip("")->frames, ElementsAre(0, 1, 2, 3));
  EXPECT_DOUBLE_EQ(sheet.regions[1].duration.value(), 0.3);
}

TEST(SheetReading, AsepritesSlicesAreRegionsAndPivots) {
  const SpriteSheet sheet = SpriteSheet::load(sheetPath("aseprite.json")).value();
  const SheetFrame& feet = *sheet.find("feet");
  EXPECT_EQ(feet.position, IVec2(1, 1));
  EXPECT_EQ(feet.size, IVec2(3, 2));
  EXPECT_EQ(feet.trim, IVec2(1, 1));
  EXPECT_THAT(feet.split.value(), ElementsAre(1, 1, 1, 2));
  EXPECT_EQ(sheet.regions[1].pivot, Vec2(0.25F, 1));
  EXPECT_EQ(sheet.regions[2].pivot, Vec2(0.5F, 1));
}

TEST(SheetReading, AMultipackBringsItsOtherFilesOnce) {
  MemoryFiles files;
  files.add("a.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                          "animations": {"ab": ["a", "b"]},
                          "meta": {"image": "a.png", "related_multi_packs": ["more/b.json", "a.json"]}})");
  EXPECT_THAT(SpriteSheet::load("a.json", files).error().message(), HasSubstr("more/b.json: no such file"));
  files.add("more/b.json", R"({"frames": {"b": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                               "meta": {"image": "b.png", "related_multi_packs": ["../a.json"]}})");
  const SpriteSheet sheet = SpriteSheet::load("a.json", files).value();
  ASSERT_EQ(sheet.pages.size(), 2U);
  EXPECT_EQ(sheet.pages[sheet.find("b")->page].path, "more/b.png");
  EXPECT_THAT(sheet.clip("ab")->frames, ElementsAre(0, 1));
}

TEST(SheetReading, WhatIsStaleStillOpens) {
  const std::string text = readText(sheetPath("aseprite.json"));
  EXPECT_EQ(sheetOf(edited(text, "page.png", R"(C:\\Users\\絵\\page.png)"))->pages[0].path, "art/page.png");
  const SpriteSheet sheet = sheetOf(edited(text, R"("to": 2)", R"("to": 9)")).value();
  EXPECT_THAT(sheet.clip("walk")->frames, ElementsAre(0, 1, 2, 3));
  ASSERT_EQ(sheet.warnings.size(), 1U);
  EXPECT_THAT(sheet.warnings[0].message(), HasSubstr("tag \"walk\": it runs to frame 9, and the last is 3"));
}

TEST(SheetReading, WindowsEditorsChangeNothing) {
  const std::string plist = edited(readText(sheetPath("cocos1.plist")), "旗", "flag");
  for (const std::string& text : {asNotepadUnicode(plist), "\xEF\xBB\xBF" + plist}) {
    EXPECT_TRUE(SpriteSheet::recognizes(asBytes(text)));
    EXPECT_EQ(sheetOf(text).value().find("flag_2")->trim, IVec2(1, 4));
  }
  EXPECT_EQ(sheetOf(asNotepadUnicode(readText(sheetPath("aseprite.json")))).value().clips.size(), 5U);
}

TEST(SheetReading, BadInputIsNamed) {
  EXPECT_THAT(sheetError("array.json", R"("w": 8)", R"("w": -8)"),
              HasSubstr("art/sheet: frames[0].frame.w: a size is negative"));
  EXPECT_THAT(sheetError("array.json", R"("x": 10)", R"("x": 1e12)"), HasSubstr("too large"));
  EXPECT_THAT(sheetError("array.json", R"("x": 10)", R"("x": null)"), HasSubstr("frame.x: missing"));
  EXPECT_THAT(sheetError("polygon.json", "[0, 1, 2]", "[0, 1, -1]"), HasSubstr("no such vertex"));
  EXPECT_THAT(sheetError("aseprite.json", "forward", "forwards"), HasSubstr("did you mean \"forward\""));
  EXPECT_THAT(sheetError("aseprite.json", R"("repeat": "2")", R"("repeat": "-2")"), HasSubstr("from 0 to 65535"));
  EXPECT_THAT(sheetError("cocos2.plist", "{8,4}}", "{8}}"), HasSubstr("art/sheet: line 10: frame: expected {{x, y}"));
  EXPECT_THAT(sheetError("cocos2.plist", "<integer>2", "<integer>4"), HasSubstr("format: 4 is not known"));
  EXPECT_THAT(sheetError("cocos3.plist", "0 1 2", "0 1 3"), HasSubstr("no such vertex"));
  EXPECT_THAT(sheetError("cocos2.plist", "</plist>", ""), HasSubstr("may be cut off"));
  EXPECT_THAT(sheetOf("bplist00").error().message(), HasSubstr("plutil"));
  EXPECT_THAT(sheetOf("{}").error().message(), HasSubstr("not a sprite sheet"));
}

TEST(SheetReading, LimitsAreNamed) {
  std::string deep = "<plist>";
  for (int i = 0; i < 300; ++i) deep.insert(7, "<dict>").append("</dict>");
  EXPECT_EQ(sheetOf(deep + "</plist>").error().code, ErrorCode::LimitExceeded);
  std::string tags;
  for (int i = 0; i < 16; ++i) tags += R"({"name": "a", "from": 0, "to": 0, "repeat": "65535"},)";
  EXPECT_THAT(sheetError("aseprite.json", R"("frameTags": [)", R"("frameTags": [)" + tags),
              HasSubstr("limit of 1000000 frames"));
}

}  // namespace
}  // namespace butai::test
