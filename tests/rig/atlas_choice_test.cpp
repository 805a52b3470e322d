// Which atlas a skeleton takes, and which of its regions.

#include "rigs.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Its images are 20 by 10.
std::string skeletonShowing(const std::vector<std::string>& images) {
  std::string attachments;
  for (const std::string& image : images)
    attachments += (attachments.empty() ? "\"" : ", \"") + image + R"(": {"width": 20, "height": 10})";
  return R"({"skeleton": {"spine": "4.2.0"}, "bones": [{"name": "root"}],
    "slots": [{"name": "s", "bone": "root", "attachment": ")" +
         images[0] + R"("}], "skins": [{"name": "default", "attachments": {"s": {)" + attachments + "}}}]}";
}

std::string atlasHolding(const std::vector<std::string>& regions, const std::string& size = "20, 10") {
  std::string text = "page.png\nsize: 64, 64\n";
  for (const std::string& region : regions) text.append(region).append("\nbounds: 0, 0, ").append(size).append("\n");
  return text;
}

class AtlasChoice : public testing::Test {
 protected:
  AtlasChoice() { files.add("hero.json", skeletonShowing({"head", "body"})); }

  /// The atlas's path and then each warning; or the error.
  std::vector<std::string> outcome(std::string_view skeleton = "hero.json") {
    const Result<Rig> rig = Rig::load(skeleton, {.files = &files});
    if (!rig) return {rig.error().message()};
    std::vector<std::string> lines = {rig->atlasPath()};
    for (const Error& warning : rig->warnings()) lines.push_back(warning.message());
    return lines;
  }

  MemoryFiles files;
  const std::string whole = atlasHolding({"head", "body"});
};

TEST_F(AtlasChoice, NeverFallsOnAnotherCharactersArt) {
  files.add("enemy.json", skeletonShowing({"head", "body", "tail"}));
  files.add("enemy.atlas", atlasHolding({"head", "body", "tail"}));
  EXPECT_THAT(outcome(), ElementsAre(AllOf(HasSubstr("enemy.atlas belongs to enemy.json"), HasSubstr("hero.atlas"))));
  EXPECT_TRUE(Rig::load("hero.json", {.atlas = "enemy.atlas", .files = &files}));
}

TEST_F(AtlasChoice, TurnsDownImagesOfOtherProportionsButNotScaledOnes) {
  files.add("enemy.atlas", atlasHolding({"head", "body"}, "10, 30"));
  EXPECT_THAT(outcome(), ElementsAre(HasSubstr("enemy.atlas have other proportions")));
  files.add("enemy.atlas", atlasHolding({"head", "body"}, "7, 3"));
  EXPECT_THAT(outcome(), ElementsAre("enemy.atlas", AllOf(HasSubstr("hero.json"), HasSubstr("enemy.atlas is used"))));
}

TEST_F(AtlasChoice, TakesOneThatWasPackedForSeveralSkeletonsWithAWarning) {
  files.add("town.json", skeletonShowing({"house"}));
  files.add("town.atlas", atlasHolding({"house", "head", "body"}));
  EXPECT_THAT(outcome(), ElementsAre("town.atlas", HasSubstr("town.atlas is used")));
}

TEST_F(AtlasChoice, FindsASharedOneAmongManyThatHaveOwners) {
  for (int i = 0; i < 50; ++i) {
    files.add('h' + std::to_string(i) + ".json", skeletonShowing({"head", "body"}));
    files.add('h' + std::to_string(i) + ".atlas", whole);
  }
  files.add("shared.atlas", whole);
  EXPECT_EQ(outcome()[0], "shared.atlas");
}

TEST_F(AtlasChoice, WarnsOfASiblingsAtlasAndNotOfTheUsualNames) {
  for (const char* name : {"hero-pro.json", "hero_red.json", "skeleton.json"})
    files.add(name, skeletonShowing({"head", "body"}));
  files.add("hero_tex.atlas", whole);
  EXPECT_THAT(outcome(), ElementsAre("hero_tex.atlas"));
  EXPECT_THAT(outcome("skeleton.json"), ElementsAre("hero_tex.atlas"));
  files.add("hero_red.atlas", whole);
  EXPECT_THAT(outcome("hero-pro.json"), ElementsAre("hero_red.atlas", HasSubstr("hero_red.atlas is used")));
  files.add("hero-pma.atlas", whole);
  EXPECT_THAT(outcome("hero-pro.json"), ElementsAre("hero-pma.atlas"));
}

TEST_F(AtlasChoice, PassesOverAStaleOneOfItsOwnNameButNotToAnotherName) {
  files.add("hero.atlas", atlasHolding({"head"}));
  files.add("hero-pma.atlas", whole);
  EXPECT_THAT(outcome(), ElementsAre(AllOf(HasSubstr("hero.atlas"), HasSubstr("\"body\""))));
  files.add("hero.atlas.txt", whole);
  EXPECT_THAT(outcome(), ElementsAre("hero.atlas.txt", testing::StartsWith("hero.atlas: ")));
  files.add("hero.atlas", "page.png\nsize: x\n");
  EXPECT_EQ(outcome()[0], "hero.atlas.txt");
}

TEST(AtlasChoiceGrowth, ListsNoFolderForASkeletonWithAnAtlasOfTheUsualNames) {
  struct CountedFiles : FileSource {
    [[nodiscard]] Result<Bytes> read(std::string_view path) const override { return held.read(path); }
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
      ++listings;
      return held.list(folder);
    }
    MemoryFiles held;
    mutable int listings = 0;
  } files;
  files.held.add("page.png", "");
  for (const auto& [skeleton, atlas] :
       {std::pair("a.json", "a.atlas"), {"b.skel.bytes", "b.atlas.txt"}, {"c_017.json", "c.atlas"}}) {
    files.held.add(skeleton, skeletonShowing({"head"}));
    files.held.add(atlas, atlasHolding({"head"}));
    EXPECT_EQ(loaded(Rig::load(skeleton, {.files = &files})).atlasPath(), atlas);
  }
  EXPECT_EQ(files.listings, 0);
}

/// The left edge, in pixels, of the region that a skeleton gets for a name.
std::optional<float> regionFor(const std::string& name) {
  constexpr std::string_view kAtlas =
      "page.png\nsize: 64, 64\nbox \nbounds: 1, 0, 2, 2\npuff\nindex: 0\nbounds: 2, 0, 2, 2\n"
      "puff\nindex: 2\nbounds: 3, 0, 2, 2\npuff\nindex: 7\nbounds: 4, 0, 2, 2\npuff_7\nbounds: 5, 0, 2, 2\n";
  const Result<Rig> rig = Rig::fromMemory(asBytes(skeletonShowing({name})), kAtlas);
  return rig ? std::optional(Puppet(*rig).drawList().uvs[0].x * 64) : std::nullopt;
}

TEST(RegionNames, MayHaveSpacesAtTheirEnds) {
  for (const char* name : {"box", "box ", " box", "box\\t"}) EXPECT_EQ(regionFor(name), 1) << name;
}

TEST(RegionNames, MayEndInTheIndexThatThePackerSplitOff) {
  EXPECT_EQ(regionFor("puff_0"), 2);
  EXPECT_EQ(regionFor("puff_2"), 3);
  EXPECT_EQ(regionFor("puff_002"), 3);
  EXPECT_EQ(regionFor("puff_7"), 5);
  for (const char* name : {"puff_1", "puff_", "_", "puff_2x", "puff_-1", "box_0", "puff_99999999999"})
    EXPECT_EQ(regionFor(name), std::nullopt) << name;
}

TEST(RegionNames, OfASequenceMayHaveTheirIndicesSplitOff) {
  const std::string skeleton =
      replaced(skeletonShowing({"puff_"}), R"("width")", R"("sequence": {"count": 2, "digits": 2}, "width")");
  const std::string atlas = atlasHolding({"puff\nindex: 1", "puff\nindex: 2"});
  EXPECT_THAT(loaded(Rig::fromMemory(asBytes(skeleton), atlas)).warnings(), IsEmpty());
}

TEST(PageSizes, ComeFromAnImageOfAnyFormat) {
  for (const std::string& name : diskFiles().list(sourcePath("tests/image/data"))) {
    MemoryFiles files;
    files.add("a.atlas", name + "\nformat: RGBA8888\n");
    files.add(name, readText(sourcePath("tests/image/data/" + name)));
    const Result<Atlas> atlas = Atlas::load("a.atlas", files);
    ASSERT_TRUE(atlas) << atlas.error().message();
    EXPECT_EQ(atlas->pages[0].size, IVec2(19, 18)) << name;
  }
}

TEST(PageAlpha, GoesByTheAtlasThenItsPixelsThenTheOtherPages) {
  using enum AlphaEvidence;
  const auto readings = [](const std::vector<AtlasPage>& pages, const std::vector<AlphaEvidence>& evidence) {
    std::string text;
    for (const PageAlpha& each : resolvePageAlpha(pages, evidence))
      text += each.warning ? '?' : each.premultiplied ? 'p' : 's';
    return text;
  };
  const AtlasPage page = {.name = "a.png", .path = "a.png"};
  EXPECT_EQ(readings({{.path = "a.png", .premultiplied = true}, page}, {Straight, Straight}), "ps");
  EXPECT_EQ(readings({page, page}, {Unclear, Straight}), "ss");
  EXPECT_EQ(readings({page, page}, {Unclear, Premultiplied}), "pp");
  EXPECT_EQ(readings({page, page, page}, {Unclear, Premultiplied, Straight}), "?ps");
  EXPECT_EQ(readings({page, page, {.premultiplied = true}}, {Unclear, Either, Either}), "?pp");
  EXPECT_EQ(readings({{.name = "a-pma.png", .path = "a-pma.png"}}, {Unclear}), "p");
}

}  // namespace
}  // namespace butai::test
