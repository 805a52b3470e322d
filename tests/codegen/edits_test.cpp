// `butai gen` loses nothing that was written by hand.

#include <filesystem>

#include <gmock/gmock.h>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"
#include "codegen/fingerprint.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string withEach(std::string text, std::string_view part, std::string_view replacement) {
  if (text.find(part) == std::string::npos) throw std::runtime_error("no " + std::string(part));
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += replacement.size()) {
    text.replace(at, part.size(), replacement);
  }
  return text;
}

class GenEdits : public testing::Test {
 protected:
  GenEdits() { folder.write("shop.tmx", stored("shop.tmx")); }

  static std::string stored(const std::string& name) {
    return readText(sourcePath("tests/compatibility/data/1/stored/" + name));
  }
  [[nodiscard]] Finished gen(const std::vector<std::string>& more = {}, const char* output = "shop.hpp") const {
    std::vector<std::string> words = {programPath("butai"), "gen", folder.path("shop.tmx"), "-o", folder.path(output)};
    words.insert(words.end(), more.begin(), more.end());
    return runProgram(words);
  }
  void expectQuiet(const std::vector<std::string>& more = {}) const {
    const Finished run = gen(more);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    EXPECT_FALSE(diskFiles().exists(folder.path("shop.hpp.bak")));
  }
  [[nodiscard]] std::string text(const char* file = "shop.hpp") const { return readText(folder.path(file)); }
  void edit(const char* file, std::string_view part, std::string_view replacement) const {
    folder.write(file, withEach(text(file), part, replacement));
  }
  void raisePrice() const { edit("shop.tmx", "value=\"30\"", "value=\"31\""); }

  TempFolder folder;
};

TEST_F(GenEdits, AnEditedRegionStopsItAndTheMessageSaysWhereCodeBelongs) {
  expectQuiet();
  const std::string whole = text();
  const std::vector<std::pair<std::string, std::string>> edits = {
      {"//@Update @Start\n", "//@Update @Start\n    ++frames;\n"},
      {"//@Init @Start\n", "//@Init @Start\n    // A note.\n"},
      {"\"Buy\"", "\"Buy \""},
      {".id = 2,", "// .id = 2,"},
      {".id = 2,", ""},
      {"Define @Start\n  // Generated; ", "Define @Start\n  // Generated; my note; "},
      {"int price{};", "intprice{};"},
  };
  for (int round = 0; round < 2; ++round) {
    for (const auto& [part, replacement] : edits) {
      const std::string edited = withEach(whole, part, replacement);
      folder.write("shop.hpp", edited);
      const Finished run = gen();
      EXPECT_EQ(run.status, 1) << replacement;
      EXPECT_THAT(run.err,
                  AllOf(HasSubstr("shop.hpp: line "), HasSubstr("edited by hand"), HasSubstr("below the //@End")));
      EXPECT_EQ(text(), edited);
      EXPECT_EQ(gen({"--check"}).status, 1);
    }
    if (round == 0) raisePrice();
  }
}

TEST_F(GenEdits, TheMessageGivesTheEditedLineAndEachOfItsRemediesWorks) {
  expectQuiet();
  const std::string whole = text();
  const std::size_t at = whole.find("        .id = 4,");
  const auto line = std::count(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(at), '\n') + 1;
  const std::string edited = std::string(whole).insert(at, "mine();\n");
  folder.write("shop.hpp", edited);
  EXPECT_THAT(gen().err, HasSubstr("shop.hpp: line " + std::to_string(line) + ": the generated region //@Init"));

  edit("shop.hpp", "//@Init @Start", "//@Init");
  expectQuiet();
  EXPECT_THAT(text(), HasSubstr("mine();"));
  const std::size_t first = edited.find("//@Init @Start\n") + 15;
  folder.write("shop.hpp", std::string(edited).erase(first, edited.find("    //@End", first) - first));
  expectQuiet();
  EXPECT_EQ(text(), whole);
}

TEST_F(GenEdits, ACheckoutWithCrLfOrAFormatterIsNoEdit) {
  edit("shop.tmx", "どうぐや",
       "A heading that is so long that any formatter would want to break it, once or even twice");
  expectQuiet();
  std::vector<std::string> forms = {withEach(text(), "\n", "\r\n"), withEach(text(), "  ", "\t"),
                                    withEach(withEach(text(), "so long ", "so \"\n\"long "), "//@", "// @")};
  for (const char* style : {"LLVM", "Microsoft", "GNU", "{ColumnLimit: 60, ReflowComments: true}"}) {
    const Finished run = runProgram({"clang-format", std::string("--style=") + style, folder.path("shop.hpp")});
    if (run.status == 0) forms.push_back(run.out);
  }
  const std::string layout = text("shop.tmx");
  for (const std::string& form : forms) {
    folder.write("shop.tmx", layout);
    folder.write("shop.hpp", form);
    expectQuiet({"--check"});
    expectQuiet();
    EXPECT_EQ(text(), form);
    raisePrice();
    expectQuiet();
    EXPECT_THAT(text(), HasSubstr("Int, \"\", 31 }"));
  }
}

TEST_F(GenEdits, AnUpToDateHeaderOfTheFirstReleaseIsRenewedWithNoWordAndKeepsItsOwnCode) {
  folder.write("shop.hpp", stored("shop.hpp"));
  expectQuiet({"--check"});
  EXPECT_EQ(text(), stored("shop.hpp"));
  expectQuiet();
  const auto outsideRegions = [](std::string header) {
    for (std::size_t at = 0; (at = header.find(" @Start\n", at + 1)) != std::string::npos;) {
      header.erase(at, header.find("//@End", at) - at);
    }
    return header;
  };
  EXPECT_THAT(text(), AllOf(HasSubstr("// Generated; "), HasSubstr("ConstantWidget"), Not(HasSubstr("emplace_back"))));
  EXPECT_EQ(outsideRegions(text()), outsideRegions(stored("shop.hpp")));
  raisePrice();
  expectQuiet();
  EXPECT_THAT(text(), AllOf(HasSubstr("Int, \"\", 31 }"), HasSubstr("int sold = 0;  // 売れた数")));
}

TEST_F(GenEdits, WhereSuchAHeaderMayHaveBeenEditedACopyIsKept) {
  const std::string edited = withEach(stored("shop.hpp"), "    if (buy) {", "    mine();\n    if (buy) {");
  folder.write("shop.hpp", edited);
  folder.write("shop.hpp.bak", "an older copy");
  const Finished run = gen();
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("kept as " + folder.path("shop.hpp.2.bak")));
  EXPECT_EQ(text("shop.hpp.2.bak"), edited);
  EXPECT_EQ(text("shop.hpp.bak"), "an older copy");
  EXPECT_THAT(text(), Not(HasSubstr("mine")));

  // No snippet writes into this region, so what is there must be the user's.
  folder.write("shop.hpp", withEach(stored("shop.hpp"), "//@Update @Start\n", "//@Update @Start\nmine();\n"));
  EXPECT_EQ(gen().status, 1);
  EXPECT_THAT(text(), HasSubstr("mine"));
}

TEST_F(GenEdits, ABuildProductSaysSoAndIsCopiedOnlyIfItWasEdited) {
  const std::vector<std::string> product = {"--disposable", "--template", "plain"};
  expectQuiet(product);
  EXPECT_THAT(text(), AllOf(testing::StartsWith("\xEF\xBB\xBF//"), HasSubstr("is a build product")));
  raisePrice();
  expectQuiet(product);
  const std::string whole = text();
  folder.write("shop.hpp", whole + "int mine;\n");
  EXPECT_THAT(gen(product).err, HasSubstr("shop.hpp.bak"));
  EXPECT_EQ(text("shop.hpp.bak"), whole + "int mine;\n");
  EXPECT_EQ(text(), whole);
}

TEST_F(GenEdits, NoOptionReplacesAnInputOrAnUnrelatedFile) {
  edit("shop.tmx", "<objectgroup", R"(<tileset firstgid="1" source="set.tsx"/><objectgroup)");
  const std::vector<std::pair<const char*, std::string>> files = {
      {"shop.tmx", text("shop.tmx")},
      {"set.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source="set.png" width="1" height="1"/></tileset>)"},
      {"set.png", "pixels"},
      {"game.tiled-project", "{}"},
      {"my.template", "//@Snippets my.snippets\n//@Define @Start\n//@End\n"},
      {"my.snippets", "//@Define @Start\n//@End\n//@Snippet Define\nint {{ widget.member }};\n"},
      {"notes.txt", "Things to do:\n"}};
  for (const auto& [name, content] : files) folder.write(name, content);
  if (kIsPosix) {
    std::filesystem::create_symlink(folder.path("set.tsx"), folder.path("link"));
  } else {
    std::filesystem::create_hard_link(path::toNative(folder.path("set.tsx")), path::toNative(folder.path("link")));
  }
  const std::string own = "--template=" + folder.path("my.template");
  for (const char* name :
       {"shop.tmx", "set.tsx", "set.png", "game.tiled-project", "my.template", "my.snippets", "notes.txt", "link"}) {
    EXPECT_NE(gen({own, "--disposable"}, name).status, 0) << name;
    EXPECT_EQ(gen({own, "--depfile", folder.path(name)}).status, 2) << name;
  }
  EXPECT_EQ(gen({own}, "my.template").status, 2);
  EXPECT_EQ(gen({"--depfile", folder.path("sub/../shop.hpp")}).status, 2);
  for (const auto& [name, content] : files) EXPECT_EQ(text(name), content);
  EXPECT_FALSE(diskFiles().exists(folder.path("shop.hpp")));
  for (int i = 0; i < 2; ++i) expectQuiet({own, "--depfile", folder.path("shop.d")});
}

TEST_F(GenEdits, Utf8IsNeverPutBesideAnotherEncoding) {
  const std::string shiftJis = "// \x95\x91\x91\xE4\n";
  const std::string regions = "//@Define @Start\n//@End\n";
  const auto expectRefused = [&](const std::vector<std::string>& more, const std::string& place) {
    const Finished run = gen(more);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr(place + ": the text is not UTF-8"));
  };
  expectRefused({"--template", folder.write("a.template", regions + shiftJis)}, "a.template: line 3");
  folder.write("b.snippets", shiftJis + "//@Snippet Define\nint {{ widget.member }};\n");
  folder.write("c.snippets", "//@Snippet Define\n" + shiftJis);
  expectRefused({"--template", folder.write("c.template", "//@Snippets c.snippets\n" + regions)}, "c.snippets: line 2");
  // A note that never reaches the header does no harm.
  expectQuiet({"--template", folder.write("b.template", "//@Snippets b.snippets\n" + regions)});

  folder.write("shop.hpp", shiftJis + regions);
  expectRefused({}, "shop.hpp: line 1");
  EXPECT_EQ(text(), shiftJis + regions);
  edit("shop.tmx", "見出し", "heading");
  expectQuiet();
  EXPECT_THAT(text(), AllOf(testing::StartsWith(shiftJis), HasSubstr("heading")));
}

TEST(CodegenFingerprint, IsTheSameInEveryRelease) {
  EXPECT_EQ(codegen::withoutFormatting("  int a = f( \"x \\\" \"\r\n \"y\" );  // one\n // two\nb"),
            "int a=f(\"x \\\" y\");//onetwo\nb");
  // FNV-1a's published value for this word.
  EXPECT_EQ(codegen::fingerprintOf(" foobar\n"), "bf9cf968");
}

}  // namespace
}  // namespace butai::test
