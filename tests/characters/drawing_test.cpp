#include "support/cards.hpp"

namespace butai::test {
namespace {

class CharacterDrawing : public Game {
 protected:
  CharacterDrawing() : Game(Output::Offscreen) {}
};

TEST_F(CharacterDrawing, IsUprightAndTakesItsNodesTransformAndColour) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile());
  cards->play(0, "raise");
  app.step(2, 1);
  EXPECT_EQ(app.pixel({35, 50}), kRed);
  EXPECT_EQ(app.pixel({60, 20}), kGreen);
  cards->setScale({-1, 1});
  cards->setColor({1, 0.5F, 1});
  EXPECT_TRUE(looksLike(app.pixel({40, 20}), {0, 128, 0, 255}));
}

TEST_F(CharacterDrawing, ANodeInASlotTakesItsOrderTransformAndAlpha) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile());
  cards->inSlot("hand")->add<Sprite>(Texture(Image{1, 2, {kBlue, kWhite}}, {.sampling = {.magnify = Filter::Nearest}}),
                                     {.size = Vec2(16)});
  app.step();
  EXPECT_EQ(app.pixel({60, 50}), kGreen);
  EXPECT_EQ(app.pixel({60, 43}), kBlue);
  EXPECT_EQ(app.pixel({60, 56}), kWhite);
  EXPECT_EQ(app.pixel({45, 50}), kRed);
  cards->play(0, "raise");
  app.step(2, 1);
  EXPECT_TRUE(looksLike(app.pixel({60, 13}), {0, 0, 128, 255}));
  EXPECT_EQ(app.pixel({60, 43}), kRed);
}

TEST_F(CharacterDrawing, FadesAndIsOutlinedAsAWhole) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile());
  cards->setOpacity(0.5F);
  EXPECT_TRUE(looksLike(app.pixel({60, 50}), {64, 128, 0, 255}));
  cards->setFadesAsGroup(true);
  EXPECT_TRUE(looksLike(app.pixel({60, 50}), {0, 128, 0, 255}));
  cards->setOpacity(1);
  cards->setSilhouette({.color = {}, .width = 3});
  EXPECT_EQ(app.pixel({28, 50}), kWhite);
  EXPECT_EQ(app.pixel({25, 50}), kBlack);
  EXPECT_EQ(app.pixel({53, 50}), kRed);
}

TEST_F(CharacterDrawing, ADarkColourTakesThePlaceOfBlack) {
  copyCards(folder);
  save("cards.json",
       replaced(readText(cardsFile()), R"("color": "ff0000ff")", R"("color": "ff0000ff", "dark": "0000ff")"));
  save("cards.png", pngOf(Rgba8{64, 64, 64, 255}));
  addCharacter(stage(), "cards.json");
  EXPECT_TRUE(looksLike(app.pixel({35, 50}), {64, 0, 191, 255}));
  EXPECT_TRUE(looksLike(app.pixel({60, 50}), {0, 64, 0, 255}));
}

class ProcessorCrowd : public CharacterDrawing {
 protected:
  ProcessorCrowd() { app.renderer().setSkinning(gfx::Skinning::Processor); }
};

TEST_F(ProcessorCrowd, ACrowdOfSeveralRigsTakesTwoDrawCallsAndSendsOnlyPositions) {
  for (int i = 0; i < 200; ++i) addCharacter(stage(), i % 2 == 0 ? foxFile() : cardsFile())->setScale(0.05F);
  app.step();
  const std::size_t whole = app.stats().drawing.bufferBytes;
  app.step(3);
  EXPECT_EQ(app.stats().drawing.drawCalls, 2U);
  EXPECT_LT(app.stats().drawing.bufferBytes, whole / 3);
}

TEST_F(ProcessorCrowd, ACrowdSendsOnlyPositionsThoughItsMembersPassEachOtherAndLeave) {
  stage().root().setSortsByY(true);
  std::vector<Ref<Character>> members;
  for (int i = 0; i < 200; ++i) {
    members.push_back(addCharacter(stage(), i % 2 == 0 ? foxFile() : cardsFile()));
    members.back()->setScale(0.05F);
    members.back()->setPosition({50, i * 0.25});
  }
  app.step(6);
  const std::size_t steady = app.stats().drawing.bufferBytes;
  // The first eight are sent whole, so they stay the first.
  for (int i = 8; i < 200; ++i) members[i]->setPosition({50, 10 + (i * 37 % 80)});
  members[20]->remove();
  members[31]->setVisible(false);
  app.step();
  EXPECT_LT(app.stats().drawing.bufferBytes, steady);
  members[31]->setVisible(true);
  app.step();
  EXPECT_LT(app.stats().drawing.bufferBytes, steady);
  EXPECT_EQ(app.stats().drawing.drawCalls, 2U);
}

TEST_F(ProcessorCrowd, ACrowdWithMorePagesThanOneCallBindsStillSendsOnlyPositions) {
  const Asset<TexturedRig> fox = app.assets().get<TexturedRig>(foxFile());
  for (int kind = 0; kind < 11; ++kind) {
    const Asset<TexturedRig> rig(TexturedRig{fox->rig, std::vector(fox->pages.size(), solid(kRed))});
    for (int i = 0; i < 20; ++i) addCharacter(stage(), rig)->setScale(0.05F);
  }
  app.step();
  const std::size_t whole = app.stats().drawing.bufferBytes;
  app.step(4);
  EXPECT_LT(app.stats().drawing.bufferBytes, whole / 3);
}

class CrowdDrawing : public CharacterDrawing, public testing::WithParamInterface<gfx::Skinning> {
 protected:
  CrowdDrawing() { app.renderer().setSkinning(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(EitherSkinning, CrowdDrawing,
                         testing::Values(gfx::Skinning::Device, gfx::Skinning::Processor));

TEST_P(CrowdDrawing, ACrowdThatSpritesPartIntoManyRunsIsDrawnWhole) {
  std::vector<Ref<Character>> members;
  for (int i = 0; i < 100; ++i) {
    members.push_back(addCharacter(stage(), cardsFile(), {5 + (i % 10 * 10), 5 + (i / 10 * 10)}));
    members.back()->setScale(0.2F);
    if (i % 10 == 9) stage().add<Sprite>(solid({}, {1, 1}));
  }
  app.step(3);
  for (const Ref<Character>& member : members) member->setPosition(member->position() + Vec2(0, 4));
  const Image image = app.screenshot();
  for (int i = 0; i < 100; ++i) {
    const int x = 3 + (i % 10 * 10), y = 5 + (i / 10 * 10);
    ASSERT_EQ(image.pixels[((y + 4) * 100) + x], kRed) << i;
    ASSERT_EQ(image.pixels[(y * 100) + x], kBlack) << i;
  }
}

TEST_P(CrowdDrawing, ACrowdLooksAsItsMembersDoWhenDrawnApartWhateverChanges) {
  // Two like crowds. The second hides the first, and has a clear sprite after each character to part it from the next.
  const std::array<Ref<Node>, 2> crowds = {stage().add(), stage().add()};
  crowds[1]->add<Sprite>(solid(kBlack, {200, 200}));
  using Members = std::vector<Ref<Character>>;
  std::array<Members, 2> members;
  for (std::size_t side = 0; side < 2; ++side) {
    for (int i = 0; i < 36; ++i) {
      const Ref<Character> member = crowds[side]->add<Character>(i % 3 == 0 ? cardsFile() : foxFile());
      member->setPosition({10 + (i % 6 * 16), 18 + (i / 6 * 16)});
      member->setScale(i % 3 == 0 ? 0.25F : 0.0625F);
      member->play(0, i % 2, {.loop = true, .time = i * 0.1});
      members[side].push_back(member);
      if (side == 1) crowds[side]->add<Sprite>(solid({}, {1, 1}));
    }
  }
  const std::vector<std::function<void(Members&)>> changes = {
      [](Members&) {},
      [](Members& all) { all[20]->setSkin("arctic"); },
      [](Members& all) { all[22]->setColor({0, 1, 1}); },
      [](Members& all) { all[23]->play(1, "attack"); },
      [](Members& all) { all[24]->play(0, "blue"); },
      [](Members& all) { all[13]->setVisible(false); },
      [](Members& all) { all[13]->setVisible(true); },
      [](Members& all) { all[25]->slot("head").setVisible(false); },
      [](Members& all) { all[26]->setRig(cardsFile()); },
      [](Members& all) { all[10]->remove(); },
      [](Members& all) { all[28]->setPosition(all[29]->position() + Vec2(3, 2)); },
      [](Members& all) { all[28]->setOrder(1); },
  };
  for (std::size_t change = 0; change < changes.size(); ++change) {
    for (Members& all : members) changes[change](all);
    app.step(3, 0.04);
    crowds[1]->setVisible(false);
    const Image kept = app.screenshot();
    crowds[1]->setVisible(true);
    const Image apart = app.screenshot();
    ASSERT_NE(kept, Image::filled({100, 100}, kBlack));
    for (std::size_t i = 0; i < kept.pixels.size(); ++i) {
      ASSERT_TRUE(looksLike(kept.pixels[i], apart.pixels[i])) << "change " << change << ", pixel " << i;
    }
  }
}

}  // namespace
}  // namespace butai::test
