// Choosing a language, filling placeholders, and following changes.

#include <gmock/gmock.h>

#include "butai/archive/internal/pack.hpp"
#include "butai/text/markup.hpp"
#include "support/screen_fixture.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Languages : SmallApp {
  explicit Languages(Output output = Output::None) : SmallApp(output) {}

  void addTable(std::string_view name, std::string_view content) {
    save(name, content);
    strings.add(name);
  }

  Strings& strings = app.strings();
};

TEST_F(Languages, TheNearestToTheSystemsServesUntilOneIsSet) {
  addTable("a.csv", "key,en,pt,pt-BR,zh-Hans,zh-Hant,no\na,en,pt,br,hans,hant,no");
  const auto shownFor = [this](std::vector<std::string> system) {
    strings.setSystemLanguages(std::move(system));
    return strings.plain({"a"});
  };
  EXPECT_EQ(shownFor({}), "en");
  EXPECT_EQ(shownFor({"ko-KR", "pt_BR.UTF-8"}), "br");
  EXPECT_EQ(shownFor({"pt-PT"}), "pt");
  EXPECT_EQ(shownFor({"zh-TW"}), "hant");
  EXPECT_EQ(shownFor({"nb-NO"}), "no");
  EXPECT_EQ(shownFor({"zh-CN"}), "hans");
  strings.setLanguage("PT-br");
  EXPECT_EQ(strings.language(), "pt-BR");
  strings.setLanguage("");
  EXPECT_EQ(strings.language(), "zh-Hans");
}

TEST_F(Languages, OneThatNoTableHasByTheNextFrameIsAWarning) {
  addTable("a.csv", "key,en,ja\na,en,ja");
  strings.setLanguage("fr-CA");
  addTable("b.csv", "key,fr\na,fr");
  app.step();
  strings.setLanguage("jp");
  app.step(2);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no language named \"jp\"")));
}

TEST_F(Languages, WhatALanguageLacksComesFromItsKinAndThenTheFallbacks) {
  addTable("a.csv", "key,ja,en,pt,pt-BR\na,ja,en,pt,br\nb,ja,en,pt,\nc,ja,en,,\nd,ja,,,\ne,,,,");
  addTable("patch.po", "msgid \"\"\nmsgstr \"Language: pt_BR\"\nmsgid \"a\"\nmsgstr \"patched\"");
  strings.add("a.csv");
  strings.setLanguage("pt-BR");
  strings.setFallbacks({"en"});
  for (const char* key : {"a", "b", "c", "d", "e", "cc", "cc"}) log.push_back(strings.plain({key}));
  EXPECT_THAT(log, ElementsAre("patched", "pt", "en", "ja", "e", "cc", "cc"));
  EXPECT_TRUE(warnedOf("no string named \"cc\" (did you mean \"c\"?)"));
}

TEST_F(Languages, AValueStaysTextAndIsNeverFilledInAgain) {
  addTable("a.csv",
           "key,ja\nmet,[b]{名前}[/b]と{狐|きつね}と{{名前}|{yomi}}と\\{yomi}と{item}\nherb,[i]薬草{count}[/i]");
  const std::string name = "[color=red]{yomi}|\\";
  const Phrase met{"met", {{"名前", name}, {"yomi", "}{a|b}"}, {"item", Phrase{"herb", {{"count", 2U}}}}}};
  EXPECT_EQ(stripMarkup(strings.markup(met)), name + "と狐と" + name + "と{yomi}と薬草2");
  EXPECT_THAT(checkMarkup(strings.markup(met)), IsEmpty());
  EXPECT_EQ(strings.plain(met), "[b]" + name + "[/b]と{狐|きつね}と{" + name + "|}{a|b}}と{yomi}と[i]薬草2[/i]");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(strings.plain({"herb"}), "[i]薬草{count}[/i]");
  EXPECT_TRUE(warnedOf("no value for {count}"));
}

TEST_F(Languages, AFollowerHearsOfEachChangeOnceAlsoFromAReloadButNotABrokenSave) {
  addTable("a.csv", "key,en,ja,de\na,Yes,はい,Yes");
  PhraseSubscription following = strings.follow({"a"}, false, [&](const std::string& line) {
    if (line == "ええ") following.reset();
    log.push_back(line);
  });
  strings.setLanguage("de");
  strings.setLanguage("ja");
  save("a.csv", "key,en,ja\na,\"Yes");
  app.step();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.csv: row 2")));
  save("a.csv", "key,en,ja\na,Yes,ええ");
  app.step();
  strings.setLanguage("en");
  EXPECT_THAT(log, ElementsAre("Yes", "はい", "ええ"));
}

TEST_F(Languages, ATableComesFromAnArchive) {
  const std::string loose = folder.write("loose", "msgid \"a\"\nmsgstr \"あ\"");
  ASSERT_TRUE(archive::pack({{"lang/ja.po", loose}}, folder.path("assets.pak")));
  Assets packed(app.renderer(), {.files = Archives::open({folder.path("assets.pak")}).value()});
  Strings shipped(packed);
  shipped.add("Lang/JA.po");
  EXPECT_EQ(shipped.plain({"a"}), "あ");
}

struct DrawnLanguages : Languages {
  DrawnLanguages() : Languages(Output::Offscreen) {}
};

TEST_F(DrawnLanguages, ALayoutFollowsAtOnceAlsoUnderAnOverlay) {
  save("menu.tmx", layoutWith(object(1, "Text", {0, 0, 100, 30}, property("text", "i") + property("textKey", "a"))));
  const auto label = stage().add<ui::Screen>("menu.tmx")->find<ui::Text>("Text1");
  EXPECT_EQ(label->text(), "i");
  addTable("a.csv", "key,en,de\na,W,WWW");
  app.push<Stage>();
  app.step();
  const float narrow = inked().width;
  strings.setLanguage("de");
  EXPECT_GT(inked().width, 2.5F * narrow);
  EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace butai::test
