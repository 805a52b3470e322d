// `butai check` on rigs that load, but may not look as they were meant to.

#include <gmock/gmock.h>

#include "tools/command.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CheckRigs : public ToolTest {
 protected:
  CheckRigs() { writePng("cards.png", Image::filled({8, 4}, {255, 255, 255, 255})); }

  [[nodiscard]] std::string report() const { return butai({"check", folder.path(), "--json"}).out; }

  static auto warnsOnce(const std::string& kind, const std::string& detail) {
    return AllOf(HasSubstr(R"("errors":0,"warnings":1,)"), HasSubstr('"' + kind + '"'), HasSubstr(detail));
  }
  static auto isClean() { return HasSubstr(R"("errors":0,"warnings":0,)"); }
};

TEST_F(CheckRigs, WarnsOfAClipThatNeverLetsAnythingThrough) {
  const std::string rig =
      R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}, {"name": "far", "parent": "root", "x": 900}],
    "slots": [{"name": "mask", "bone": "far", "attachment": "c"}, {"name": "card", "bone": "root", "attachment": "solid"}],
    "skins": [{"name": "default", "attachments": {"card": {"solid": {"width": 100, "height": 100}},
      "mask": {"c": {"type": "clipping", "end": "mask", "vertexCount": 3, "vertices": [0, 0, 50, 0, 0, 50]}}}}],
    "animations": {"a": {}}})";
  folder.write("cards.json", rig);
  EXPECT_THAT(report(), warnsOnce("clipping-hides-all", "card"));
  edit("cards.json", R"("a": {})", R"("a": {"bones": {"far": {"translate": [{}, {"time": 1, "x": -900}]}}})");
  EXPECT_THAT(report(), isClean());
}

TEST_F(CheckRigs, WarnsWhereNothingTellsHowAlphaIsStored) {
  folder.write("cards.atlas", "cards.png\nsize: 8, 4\nsolid\nxy: 0, 0\nsize: 4, 4\nsoft\nxy: 4, 0\nsize: 4, 4\n");
  Image page = Image::filled({8, 4}, {60, 60, 60, 128});
  writePng("cards.png", page);
  EXPECT_THAT(report(), warnsOnce("premultiplied-alpha", "pma: false"));
  page.at(3, 1).a = 255;
  writePng("cards.png", page);
  EXPECT_THAT(report(), isClean());
  edit("cards.atlas", "cards.png\n", "cards.png\npma: true\n");
  EXPECT_THAT(report(), warnsOnce("premultiplied-alpha", "straight alpha"));
}

TEST_F(CheckRigs, RefusesAnotherSkeletonsAtlas) {
  folder.write("hero.json", readText(cards));
  EXPECT_THAT(report(), AllOf(HasSubstr(R"("errors":1,)"), HasSubstr("cards.atlas belongs to cards.json")));
}

}  // namespace
}  // namespace butai::test
