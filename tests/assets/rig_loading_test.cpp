#include <algorithm>

#include "support/cards.hpp"

namespace butai::test {
namespace {

using RigLoads = Game;

TEST_F(RigLoads, AMissingRigIsNamedOnceAndComesWhenItIsSaved) {
  const Ref<Character> cards = addCharacter(stage(), "cards.json");
  cards->play(0, "raise");
  cards->play(0, std::string("idle"));
  cards->queue(0, "raise");
  cards->play(1, "idle");
  cards->fadeOut(1, 0);
  cards->inSlot("hand")->add<Sprite>(solid(kRed));
  app.step();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "cards.json"));
  EXPECT_EQ(app.stats().drawing.triangles, 0U);
  copyCards(folder);
  reload();
  EXPECT_EQ(app.stats().drawing.triangles, 6U);
  EXPECT_EQ(cards->current(0).animation(), "idle");
  EXPECT_EQ(cards->current(0).next().animation(), "raise");
  EXPECT_EQ(cards->current(1).animation(), "");
}

TEST_F(RigLoads, AMixThatWasSetBeforeTheRigCameHolds) {
  const Ref<Character> cards = addCharacter(stage(), "cards.json");
  cards->setMix(std::string("idle"), std::string("raise"), 0.75);
  cards->play(0, "idle");
  copyCards(folder);
  reload();
  EXPECT_EQ(cards->play(0, "raise").mixDuration(), 0.75);
}

TEST_F(RigLoads, ASkinThatWasAskedForBeforeTheRigCameIsWorn) {
  const Ref<Character> cards = addCharacter(stage(), "cards.json");
  cards->setSkin(std::string("veiled"));
  copyCards(folder);
  reload();
  ASSERT_EQ(cards->puppet().skins().size(), 1U);
  EXPECT_EQ(cards->rig().skins()[cards->puppet().skins()[0]].name, "veiled");
}

TEST_F(RigLoads, AReloadKeepsTracksAndSkinAndABrokenSaveKeepsTheRig) {
  copyCards(folder);
  const Ref<Character> cards = addCharacter(stage(), "cards.json");
  cards->setSkin("veiled");
  cards->play(0, "raise", {.time = 0.5, .timeScale = 0});
  const Ref<Node> hand = cards->inSlot("hand");
  const std::string longerArm = replaced(readText(cardsFile()), R"("x": 10})", R"("x": 25})");
  save("cards.json", longerArm.substr(0, longerArm.size() / 2));
  reload();
  EXPECT_TRUE(isAt(hand->position(), {10, -15}));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "cards.json"));
  save("cards.json", longerArm);
  reload();
  EXPECT_TRUE(isAt(hand->position(), {25, -15}));
  EXPECT_TRUE(std::ranges::equal(cards->puppet().skins(), std::array{std::size_t{1}}));
}

TEST_F(RigLoads, AChangeToOnlyTheAtlasOrAPageIsNoticed) {
  copyCards(folder);
  const Asset<TexturedRig> cards = app.assets().get<TexturedRig>("cards.json");
  save("cards.png", pngOf(kRed, {16, 8}));
  reload();
  EXPECT_EQ(cards->pages[0].size(), IVec2(16, 8));
  save("cards.atlas", replaced(readText(cardsFile(".atlas")), "pma:false", "pma:true"));
  reload();
  EXPECT_TRUE(cards->premultiplied);
}

TEST(RigLoad, InTheBackgroundAndPlayedOnThreadsGivesTheSamePoses) {
  const auto lastPose = [](Scheduler* scheduler) {
    App app({.output = Output::None, .scheduler = scheduler});
    const Load load = app.assets().loadInBackground({asset<TexturedRig>(foxFile()), asset<TexturedRig>(cardsFile())});
    while (!load.finished()) app.step();
    Ref<Character> fox;
    for (int i = 0; i < 100; ++i) {
      fox = addCharacter(app.stage(), foxFile());
      fox->play(0, i % 4, {.loop = true, .time = i * 0.1});
    }
    app.step(5);
    const std::span<const Vec2> positions = fox->puppet().drawList().positions;
    return std::vector(positions.begin(), positions.end());
  };
  Workers workers(2);
  const std::vector<Vec2> alone = lastPose(nullptr);
  EXPECT_FALSE(alone.empty());
  EXPECT_TRUE(lastPose(&workers) == alone);
}

}  // namespace
}  // namespace butai::test
