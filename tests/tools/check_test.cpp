// `butai check`, on folders with one kind of fault each.

#include <gmock/gmock.h>

#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "tools/command.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::UnorderedElementsAre;

auto problem(const std::string& beginning, const std::string& detail) {
  return AllOf(StartsWith(beginning + ' '), HasSubstr(detail));
}

std::string mapWith(const std::string& content, const std::string& attributes = {}) {
  return R"(<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4" )" + attributes + '>' +
         content + "</map>";
}

std::string tilesetOf(const std::string& image) {
  return R"(<tileset name="set" tilewidth="4" tileheight="4" tilecount="2" columns="2"><image source=")" + image +
         R"(" width="8" height="4"/></tileset>)";
}

class Check : public ToolTest {
 protected:
  Check() { writePng("cards.png", Image::filled({8, 4}, {255, 255, 255, 128})); }

  /// Each as "SEVERITY KIND FILE PLACE CAUSE", with the status and the counts checked against them.
  [[nodiscard]] std::vector<std::string> problems(std::string_view file = {}) const {
    const Finished run = butai({"check", folder.path(file), "--json"});
    const json::Document report(run.out, "the report");
    std::vector<std::string> lines;
    int errors = 0;
    for (const json::Value each : report.root()["problems"].elements()) {
      std::string& line = lines.emplace_back();
      for (const char* key : {"severity", "kind", "file", "place", "cause"}) line.append(each[key].text()).append(" ");
      for (std::size_t at = 0; (at = line.find(root_)) != std::string::npos;) line.erase(at, root_.size());
      errors += line.starts_with("error") ? 1 : 0;
    }
    EXPECT_EQ(run.status, errors > 0 ? 1 : 0);
    EXPECT_EQ(report.root()["errors"].integer(), errors);
    EXPECT_EQ(report.root()["warnings"].integer(), std::ssize(lines) - errors);
    return lines;
  }

 private:
  std::string root_ = cards.substr(0, cards.rfind('/') + 1);
};

TEST_F(Check, FindsNothingInTheProjectsOwnArt) {
  const Finished run = butai({"check", sourcePath("assets")});
  EXPECT_EQ(run.status, 0);
  EXPECT_GE(std::stoi(run.out), 10);
  EXPECT_EQ(run.out.substr(run.out.find(' ')), " files checked: 0 errors, 0 warnings\n");
}

TEST_F(Check, ComparesStringTablesWithEachOtherAndWithLayouts) {
  folder.write("menus.csv",
               "key,en,en-GB,ja,ru\n"
               "hello,Hello {name},,{名前|なまえ}は{nmae},Привет {name}\n"
               "colour,Color,Colour,,Цвет\n"
               "coins[one],A coin,,,{count} монета\n"
               "coins[other],{count} coins,,{count}枚,{count} монет\n");
  folder.write("ja.po", "msgid \"bye\"\nmsgstr \"またね\"\n");
  folder.write("enemies.csv", "key,health\nslime,3\n");
  const auto naming = [](const std::string& id, const std::string& key) {
    return "<object id='" + id + "'><properties><property name='textKey' value='" + key + "'/></properties></object>";
  };
  folder.write("menu.tmx", mapWith("<objectgroup>" + naming("1", "hello") + naming("2", "helo") + "</objectgroup>"));
  EXPECT_THAT(problems(),
              UnorderedElementsAre(problem("warning placeholders menus.csv row 2", "{nmae} in ja, but {name} in en"),
                                   problem("warning missing-key menus.csv row 3", "\"colour\" has no text in ja"),
                                   problem("warning plural-forms menus.csv row 4", "in ru lacks the plural form few"),
                                   problem("warning missing-key ja.po line 1", "no text in en "),
                                   problem("warning missing-key ja.po line 1", "no text in en-GB"),
                                   problem("warning missing-key ja.po line 1", "no text in ru"),
                                   problem("error unknown-key menu.tmx object 2", "helo")));
  EXPECT_THAT(problems("menu.tmx"), IsEmpty());
  EXPECT_THAT(problems("enemies.csv"), ElementsAre(problem("error malformed enemies.csv row 1", "language's code")));
}

TEST_F(Check, PassesOverFilesThatAreNoAssetsUnlessTheyAreNamed) {
  folder.write("notes.txt", "hello");
  folder.write("package.json", R"({"name": "game"})");
  folder.write("ui/page.tsx", "export const page = <p/>;");
  folder.write(".cache/broken.skel", "");
  if (kIsPosix) std::filesystem::create_directory_symlink(folder.path(), folder.path("ui/loop"));
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_THAT(problems("notes.txt"), ElementsAre(problem("error unsupported notes.txt", "not a rig")));
  EXPECT_THAT(problems("nowhere"), ElementsAre(problem("error missing-file nowhere", "no such file")));
}

TEST_F(Check, NamesEveryMissingRegionAndTheMissingPage) {
  folder.write("cards.atlas", "cards.png\nsize:8,4\nother\nbounds:6,0,4,4\n");
  std::filesystem::remove(path::toNative(folder.path("cards.png")));
  const auto expected = ElementsAre(problem("error missing-region cards.atlas", R"("solid", "soft")"),
                                    problem("error missing-file cards.atlas", "cards.png: no such file"),
                                    problem("error region cards.atlas", "outside its page"));
  EXPECT_THAT(problems(), expected);
  EXPECT_THAT(problems("cards.json"), expected);
}

TEST_F(Check, ReportsUnsupportedVersionsAndDamageOfEachKindInOneRun) {
  edit("cards.json", "4.2.00", "5.0.00");
  folder.write("素材/effect.json", R"({"format": "butai-particles", "version": 99, "emitters": []})");
  folder.write("素材/empty.skel", "");
  folder.write("素材/kit.glb", readText(sourcePath("assets/models/crate.glb")).substr(0, 200));
  folder.write("素材/level.tmx", "<map ");
  folder.write("素材/step.wav", "no sound");
  folder.write("素材/title.png", readText(folder.path("cards.png")).substr(0, 40));
  EXPECT_THAT(problems(), UnorderedElementsAre(problem("error unsupported cards.json", "5.0"),
                                               problem("error unsupported 素材/effect.json", "version"),
                                               problem("error malformed 素材/empty.skel", "empty"),
                                               HasSubstr(" 素材/kit.glb "), HasSubstr(" 素材/level.tmx "),
                                               HasSubstr(" 素材/step.wav "), HasSubstr(" 素材/title.png ")));
}

TEST_F(Check, KnowsJsonThatBeginsWithComments) {
  folder.write("walk.json", "// A walk.\r\n/* {\n */ " + std::string(R"({"skeleton": "gone.json", "steps": []})"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("missing-file gone.json")));
}

TEST_F(Check, PassesMusicThatIsTooLongToDecodeWhole) {
  // 68 million samples of 8 bits, which as floats are past 256 MiB.
  constexpr std::size_t kSamples = 68'000'000;
  std::string wav;
  const auto add = [&wav](std::string_view tag, std::initializer_list<std::size_t> words) {
    wav += tag;
    for (const std::size_t word : words) {
      for (int shift = 0; shift < 32; shift += 8) wav += static_cast<char>(word >> shift);
    }
  };
  add("RIFF", {36 + kSamples});
  add("WAVEfmt ", {16, 0x1'0001, 48'000, 48'000, 0x8'0001});
  add("data", {kSamples});
  folder.write("rain.wav", wav.append(kSamples, '\x80'));
  EXPECT_THAT(problems("rain.wav"), IsEmpty());
}

TEST_F(Check, FindsLetterCaseThatWorksOnlyOnWindowsAndLooksPastIt) {
  edit("cards.atlas", "cards.png", "Cards.PNG");
  folder.write("maps/a.tmx", mapWith(R"(<tileset firstgid="1" source="../Sets/b.tsx"/>)"));
  folder.write("sets/b.tsx", tilesetOf("../CARDS.png"));
  folder.write("sparks.json", R"({"format": "butai-particles", "version": 1, "emitters": [{"image": "cards.Png"}]})");
  EXPECT_THAT(problems(),
              UnorderedElementsAre(problem("warning letter-case cards.atlas", R"("Cards.PNG" is "cards.png")"),
                                   problem("warning letter-case maps/a.tmx", R"("../Sets/b.tsx" is "../sets/b.tsx")"),
                                   problem("warning letter-case sets/b.tsx", R"("../CARDS.png" is "../cards.png")"),
                                   problem("warning letter-case sparks.json", "cards.Png")));
}

TEST_F(Check, ComparesThePremultipliedFlagWithThePixelsBothWays) {
  edit("cards.atlas", "pma:false", "pma:true");
  EXPECT_THAT(problems(), ElementsAre(problem("warning premultiplied-alpha cards.atlas", "straight alpha")));
  writePng("cards.png", Image::filled({8, 4}, {100, 50, 0, 100}));
  EXPECT_THAT(problems(), IsEmpty());
  edit("cards.atlas", "pma:true", "pma:false");
  EXPECT_THAT(problems(), ElementsAre(problem("warning premultiplied-alpha cards.atlas", "will be dark")));
  // A shadow reads the same either way.
  writePng("cards.png", Image::filled({16, 8}, {0, 0, 0, 100}));
  EXPECT_THAT(problems(), ElementsAre(problem("warning page-size cards.atlas", "16 x 8")));
}

TEST_F(Check, WarnsOfCostlyClippingOnly) {
  const std::string rig = readText(cards);
  const auto clipWith = [&](int corners) {
    std::string vertices;
    for (int i = 0; i < corners; ++i) {
      const double angle = 6.283 * i / corners;
      vertices += (i > 0 ? "," : "") + std::to_string(9 * std::cos(angle)) + ',' + std::to_string(9 * std::sin(angle));
    }
    folder.write("cards.json", rig);
    edit("cards.json", R"("hand", "bone": "arm")", R"("hand", "bone": "arm", "attachment": "mask")");
    edit("cards.json", R"("front": {"card")",
         R"("hand": {"mask": {"type": "clipping", "end": "front", "vertexCount": )" + std::to_string(corners) +
             R"(, "vertices": [)" + vertices + R"(]}}, "front": {"card")");
    return problems();
  };
  EXPECT_THAT(clipWith(4), IsEmpty());
  EXPECT_THAT(clipWith(40), ElementsAre(problem(R"(warning costly-clipping cards.json slot "hand")",
                                                "has 40 vertices, and cuts 4 vertices")));
}

TEST_F(Check, NamesEachMissingFileOfMapsModelsEffectsAndEvents) {
  edit("cards.json", R"("tick": {})", R"("tick": {"audio": "tick.ogg"})");
  folder.write("a.tmx", mapWith(R"(<tileset firstgid="1" source="one.tsx"/><tileset firstgid="9" source="two.tsx"/>
      <imagelayer id="1" name="sky"><image source="sky.png" width="4" height="4"/></imagelayer>
      <objectgroup id="2"><object id="1" template="gone.tx"/><object id="2" name="door"><properties>
        <property name="next" type="file" value="b.tmx"/></properties></object></objectgroup>)"));
  folder.write("unused.tsx", tilesetOf("tiles.png"));
  folder.write("box.obj", "mtllib box.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  folder.write("box.mtl", "newmtl wood\nmap_Kd wood.png\n");
  folder.write("fx.json", R"({"format": "butai-particles", "version": 1, "emitters": [{"image": "star.png"}]})");
  const std::string inMap = "error missing-file a.tmx";
  EXPECT_THAT(problems(),
              UnorderedElementsAre(problem(inMap, "one.tsx"), problem(inMap, "two.tsx"), problem(inMap, "gone.tx"),
                                   problem(inMap, "sky.png"), problem("warning missing-file a.tmx", "b.tmx"),
                                   problem("error missing-file box.obj", "wood.png"),
                                   problem("error missing-file unused.tsx", "tiles.png"),
                                   problem("error missing-file fx.json", "star.png"),
                                   problem("warning missing-file cards.json", "tick.ogg")));
}

TEST_F(Check, AsksALayoutsRigForTheNamesThatItsWidgetUses) {
  folder.write("title.tmx",
               mapWith(R"(<objectgroup id="1"><object id="1" name="hero" type="Character" width="8" height="8">
      <properties><property name="file" type="file" value="cards.json"/><property name="animation" value="rase"/>
      </properties></object></objectgroup>)",
                       R"(class="Screen")"));
  EXPECT_THAT(problems(), ElementsAre(problem(R"(error unknown-name title.tmx object "hero")", "rase")));
  const Finished run = butai({"check", folder.path()});
  EXPECT_THAT(run.out,
              AllOf(StartsWith("error: "), HasSubstr("raise"), HasSubstr("4 files checked: 1 error, 0 warnings")));
  edit("title.tmx", "cards.json", "gone.json");
  EXPECT_THAT(problems(), ElementsAre(problem("error missing-file title.tmx", "gone.json")));
}

}  // namespace
}  // namespace butai::test
