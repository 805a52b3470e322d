#include "butai/text/markup.hpp"

#include <gmock/gmock.h>

#include "text/styled_text.hpp"

namespace butai::text {
namespace {

StyledText styled(std::string_view markup) {
  StyledText text;
  text.read(markup, true);
  return text;
}

std::string mistakesIn(std::string_view markup) {
  std::string all;
  for (const Error& mistake : checkMarkup(markup)) all += mistake.message();
  return all;
}

TEST(Markup, TagsNestCrossAndRunToTheEnd) {
  const StyledText text = styled("[b]a[size=20][size=50%]b[/b]c[/]d[/size][I]e");
  EXPECT_EQ(text.characters, U"abcde");
  EXPECT_TRUE(text.mistakes.empty());
  EXPECT_TRUE(text.styleAt(1).bold);
  EXPECT_FALSE(text.styleAt(2).bold);
  EXPECT_EQ(*text.styleAt(2).size * text.styleAt(2).scale, 10);
  EXPECT_EQ(*text.styleAt(3).size * text.styleAt(3).scale, 20);
  EXPECT_FALSE(text.styleAt(4).size);
  EXPECT_TRUE(text.styleAt(4).italic);
}

TEST(Markup, ValuesMayBeSpeltAsPeopleDo) {
  for (const std::string red : {"#f00", "#F00F", "#ff0000", "ff0000ff", " Red "}) {
    EXPECT_EQ(styled("[ Color =" + red + "]a").styleAt(0).color, Color::rgb(0xff0000)) << red;
  }
  for (const std::string half : {"0.5", ".5s", "500ms"})
    EXPECT_EQ(styled("[wait=" + half + "]").cues.at(0).seconds, 0.5F);
  for (const std::string outline : {"2 #00f", "blue  2"}) {
    const SpanStyle style = styled("[outline=" + outline + "]a").styleAt(0);
    EXPECT_EQ(style.outlineWidth, 2);
    EXPECT_EQ(style.outlineColor, Color::rgb(0x0000ff));
  }
  EXPECT_EQ(styled("{漢字｜かん｜じ}").readings, U"かん\nじ\n");
  for (const char* pages : {"a[page]b", "a\r\n[page]\r\nb[page]\n", "[page]a[page][page]b"}) {
    EXPECT_EQ(styled(pages).characters, U"a\nb") << pages;
  }
}

TEST(Markup, AMistakeShowsAsTextAndNamesItsPlace) {
  EXPECT_THAT(mistakesIn("一\n二三[colour=red]"),
              testing::StartsWith(
                  "line 2, column 3 of \"一 二三[colour=red]\": no tag named \"colour\" (did you mean \"color\"?"));
  const std::pair<const char*, const char*> cases[] = {{"[b", "has no ]"},
                                                       {"[color=#12]", "cannot take \"#12\""},
                                                       {"[size=-1]", "cannot take"},
                                                       {"[size=nan]", "cannot take"},
                                                       {"[speed=0]", "above 0"},
                                                       {"[b=1]", "cannot take"},
                                                       {"[icon]", "needs a value"},
                                                       {"[wait=soon]", "in seconds"},
                                                       {"[/b]", "closes nothing"},
                                                       {"[/@link]", "closes nothing"},
                                                       {"[@]", "no name"},
                                                       {"[]", "no tag"},
                                                       {"{name}", "has no |"},
                                                       {"{漢|かん", "has no }"},
                                                       {"{今日|き|ょ|う}", "3 readings for 2 letters"}};
  for (const auto& [markup, cause] : cases) {
    EXPECT_THAT(mistakesIn(markup), testing::HasSubstr(cause));
    EXPECT_EQ(stripMarkup(markup), markup);
  }
  EXPECT_EQ(checkMarkup(std::string(10'000, '[')).size(), 16U);
}

TEST(Markup, StrippingLeavesWhatIsSaid) {
  EXPECT_EQ(stripMarkup("{[b]今[/b]日|きょう}は[icon=a.png][@face=smile]\\[1\\][br]\\(^o^)/ a|b]"),
            "今日は[1]\n\\(^o^)/ a|b]");
  EXPECT_EQ(mistakesIn("{|よみ}{名|}{[b]漢[/b]字|かん|}"), "");
}

TEST(Markup, AnEscapedValueStaysTextInAnyPosition) {
  for (const std::string name : {"Ann", "", "b", "Page", "wait=9", "/b", "@cheat", "[b]x", "]", "}", "{a|b}", "a|b",
                                 "a｜b", "\\", "a\\", "\\[", "&", "[@cheat]", "a\nb"}) {
    SCOPED_TRACE(name);
    const std::string safe = escapeMarkup(name);
    EXPECT_EQ(stripMarkup("[i]" + safe + "[/i]!"), name + "!");
    EXPECT_EQ(stripMarkup("[i][" + safe + "]"), "[" + name + "]");
    EXPECT_TRUE(styled("\\" + safe + "x]").cues.empty());
    const StyledText event = styled("[@give=" + safe + "]!");
    EXPECT_EQ(event.characters, U"!");
    EXPECT_EQ(event.cues.at(0).value, name);
    const StyledText ruby = styled(("{名" + safe + "|な").append(safe) + "}");
    EXPECT_EQ(ruby.rubies.size(), 1U);
    EXPECT_EQ(ruby.characters.size() + 1, ruby.readings.size());
    EXPECT_TRUE(ruby.mistakes.empty());
  }
  EXPECT_EQ(escapeMarkup("Ann 太郎"), "Ann 太郎");
  EXPECT_EQ(escapeMarkup("x" + std::string{'\xE2', '\x80', '\xAE'} + "y"), "xy");  // A right-to-left override.
}

}  // namespace
}  // namespace butai::text
