#include "butai/codegen/generate.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "codegen/markers.hpp"
#include "codegen/spelling.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A layout with the template and snippets of a made-up engine.
class Codegen : public testing::Test {
 protected:
  Codegen() {
    setObjects(R"(<object id="1" name="ok" type="Button" x="5"/><object id="2" name="note" type="Slider"/>)");
    files.add("kit/my.snippets", "//@Snippet Define\nint {{ widget.member }} = {{ widget.box.x }};\n");
    files.add("kit/my.template", "//@Snippets my.snippets\nstruct CLASSNAME {\n  //@Define @Start\n  //@End\n};\n");
  }

  void setObjects(const std::string& objects) {
    files.add("assets/ui/title_screen.tmx", R"(<map width="1" height="1" tilewidth="9" tileheight="9"><objectgroup>)" +
                                                objects + "</objectgroup></map>");
  }
  /// The output less its seals, or the error's message.
  [[nodiscard]] std::string run() const {
    const Result<codegen::Generated> made = codegen::generate(options);
    if (!made) return made.error().message();
    std::string text;
    for (const codegen::Line& line : codegen::linesOf(made->text)) {
      if (line.text.find("// Generated; ") == std::string_view::npos) text.append(line.text).append(line.ending);
    }
    return text;
  }
  [[nodiscard]] std::string runOver(const std::string& output) {
    files.add("src/title.hpp", output);
    return run();
  }

  MemoryFiles files;
  codegen::Options options{.layout = "assets/ui/title_screen.tmx",
                           .output = "src/title.hpp",
                           .templateName = "kit/my.template",
                           .files = &files};
  const std::string uses = "//@Snippets ../kit/my.snippets\n";
};

TEST_F(Codegen, ANewFileComesFromTheTemplateAndThenStandsAlone) {
  const std::string first = run();
  EXPECT_EQ(first,
            uses + "struct TitleScreen {\n  //@Define @Start\n  int ok = 5.0;\n  int note = 0.0;\n  //@End\n};\n");
  options.templateName = "butai";
  EXPECT_EQ(runOver(first), first);
  EXPECT_FALSE(codegen::generate(options)->outdated);
  files.add("src/title.hpp", codegen::generate(options)->text);
  EXPECT_FALSE(codegen::generate(options)->changed);
}

TEST_F(Codegen, EveryByteOutsideTheRegionsStays) {
  const std::string head =
      "\xEF\xBB\xBF" + uses + "// CLASSNAME \x95\x91 \t\r\nf(\"//@End\");\r\t// @Define @Start mine\r\n";
  const std::string tail = "\t// @End\nlast, with no line end";
  EXPECT_EQ(runOver(head + "stale\n" + tail), head + "\tint ok = 5.0;\r\n\tint note = 0.0;\r\n" + tail);
}

TEST_F(Codegen, ARegionWithoutItsStartIsFrozen) {
  const std::string frozen = uses + "//@Define\nmine\n//@End\n//@Draw @Start\n";
  EXPECT_EQ(runOver(frozen + "//@End\n"), frozen + "//@End\n");
}

TEST_F(Codegen, UnbalancedMarkersAreAnErrorWithTheLine) {
  EXPECT_THAT(runOver("a\n//@Define @Start\nb\n"), HasSubstr("src/title.hpp: line 2: //@Define has no //@End"));
  EXPECT_THAT(runOver("a\r\nb\r\n//@End\r\n"), HasSubstr("line 3: //@End closes no region"));
  EXPECT_THAT(runOver("//@Init @Start\nmine\n//@Draw\n//@End\n"), HasSubstr("line 1: //@Init has no //@End before"));
  EXPECT_THAT(runOver("//@Defin @Start\n//@End\n"), testing::AllOf(HasSubstr("line 1"), HasSubstr("\"Define\"")));
  EXPECT_THAT(runOver("int handWritten;\n"), HasSubstr("has no region"));
  EXPECT_THAT(runOver(std::string("\xFF\xFE/\0", 4)), HasSubstr("UTF-16"));
}

TEST_F(Codegen, ASnippetForTheClassWinsOverOneForTheKind) {
  files.add("kit/more.snippets",
            "//@Snippet Define Area\narea\n//@Snippet Define  Slider\nslider {{ render(\"Id\") }}\n"
            "//@Snippet Id\n{{ widget.id }}\n//@Snippet Save.before\n{{ length(widgets) }} in {{ layout.asset }}\n");
  const std::string head = uses + "//@Snippets ../kit/more.snippets\n";
  EXPECT_EQ(
      runOver(head + "//@Define @Start\n//@End\n//@Save @Start\n//@End"),
      head + "//@Define @Start\nint ok = 5.0;\nslider 2\n//@End\n//@Save @Start\n2 in ui/title_screen.tmx\n//@End");
}

TEST_F(Codegen, AFaultySnippetIsNamedWithItsLine) {
  const auto with = [&](const std::string& body) {
    files.add("kit/my.snippets", "notes\n//@Snippet Define\n\n" + body);
    return run();
  };
  EXPECT_THAT(with("{{ widget.nothing }}"), HasSubstr("kit/my.snippets: line 4: variable 'widget.nothing'"));
  EXPECT_THAT(with("{% if %"), HasSubstr("kit/my.snippets: line 4"));
  EXPECT_THAT(with("{{ render(\"Define\") }}"), HasSubstr("without end"));
  EXPECT_THAT(with("{{ render(\"Nothing\") }}"), HasSubstr("no snippet named \"Nothing\""));
  EXPECT_THAT(with("{{ render(1) }}"), HasSubstr("wrong type"));
  EXPECT_THAT(with("//@End"), HasSubstr("a snippet writes the marker"));
  EXPECT_THAT(runOver("//@Snippets gone\n//@Init @Start\n//@End"), HasSubstr("src/title.hpp: line 1: src/gone"));
}

TEST_F(Codegen, TheOutputKeepsItsClass) {
  options.templateName = "butai";
  options.className = "ok";
  const std::string first = run();
  EXPECT_THAT(first, HasSubstr("> ok_;"));
  options.className = "Other";
  EXPECT_EQ(runOver(first), first);
  EXPECT_EQ(codegen::generate(options)->warnings.size(), 1U);
  options.className = "a; b";
  EXPECT_THAT(run(), HasSubstr("cannot be the name"));
}

TEST_F(Codegen, ANewObjectRenamesNoOther) {
  setObjects(
      R"(<object id="9" name="a_b"/><object id="7" name="a b"/><object id="3" name="a-b"/><object id="12" name="a_b_7"/>)");
  EXPECT_THAT(run(), HasSubstr("int a_b_9 = 0.0;\n  int a_b_7 = 0.0;\n  int a_b = 0.0;\n  int a_b_7_12 = 0.0;"));
}

TEST_F(Codegen, ThePlainSetDoesNotMentionButai) {
  options.templateName = "plain";
  EXPECT_THAT(run(), testing::AllOf(HasSubstr("Widget ok;"), Not(HasSubstr("utai"))));
}

TEST(CodegenSpelling, NamesBecomeTheseIdentifiersInEveryRelease) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"戻るボタン", "戻るボタン"},
                                                                  {"ボタン　１", "ボタン_１"},
                                                                  {"か\u3099", "が"},
                                                                  {"cafe\u0301", "café"},
                                                                  {"ﾎﾞﾀﾝ", "ﾎﾞﾀﾝ"},
                                                                  {"a🙂b", "a_u1F642_b"},
                                                                  {"1st", "_1st"},
                                                                  {"__x__y_", "x_y"},
                                                                  {"_Upper", "Upper"},
                                                                  {"class", "class_"},
                                                                  {"errno", "errno_"},
                                                                  {"EOF", "EOF_"},
                                                                  {"HP", "HP"},
                                                                  {"near", "near_"},
                                                                  {"*/", "unnamed"},
                                                                  {"a\xFFz", "a_z"}};
  for (const auto& [name, identifier] : cases) EXPECT_EQ(codegen::Scope().claim(name), identifier);
  EXPECT_EQ(codegen::classNameFrom("options_1_11"), "Options1_11");
  EXPECT_EQ(codegen::classNameFrom("2nd menu"), "Layout2ndMenu");
  EXPECT_EQ(codegen::classNameFrom("メニュー"), "メニュー");
}

TEST(CodegenSpelling, TextCanEndNoStringOrCommentAndIsNoMarker) {
  EXPECT_EQ(codegen::escaped("\"表\"\n//@End */ ?\?/ \\ "), R"(\"表\"\n//\100End \052/ ?\?/ \134 )");
  EXPECT_EQ(codegen::escaped("a\r1\u202E\xED\xA0"), R"(a\0151\342\200\256\355\240)");
}

}  // namespace
}  // namespace butai::test
