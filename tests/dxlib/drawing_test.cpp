#include <list>
#include <memory>

#include "fixture.hpp"

namespace butai::test {
namespace {

TEST_F(OnDxLib, EachBlendModeFadesAlikeWithStraightAndPremultipliedPages) {
  for (const Blend blend : kBlends) {
    for (const char* light : {"ffffffff", "ff80c080", "ffffff20"}) {
      const Swatch swatch = {blend, light};
      SCOPED_TRACE(std::to_string(static_cast<int>(blend)) + " " + light);
      const Rgba8 want = shaded(swatch, kBackground);
      EXPECT_TRUE(isNear(drawnPixel(swatches({swatch}, page(kStraightTexel), "pma: false\n")), want));
      EXPECT_TRUE(isNear(drawnPixel(swatches({swatch}, page(kPremultipliedTexel), "pma: true\n")), want));
      EXPECT_TRUE(isNear(drawnPixel(swatches({swatch}, page(kStraightTexel))), want)) << "told from the pixels";
    }
  }
}

TEST_F(OnDxLib, AClearTargetGetsPremultipliedColour) {
  EXPECT_TRUE(isNear(drawnPixel(swatches({{}}, page(kStraightTexel)), kInside, {}), kPremultipliedTexel));
  EXPECT_TRUE(isNear(drawnPixel(swatches({{Blend::Normal, "ffffffff", "ffffff"}}), kInside, {}), {128, 128, 128, 128}));
}

TEST_F(OnDxLib, TheAlphaSwitchRemakesThePagesOfAllCharacters) {
  const dxlib::Character character = swatches({{}}, page(kStraightTexel), "pma: true\n");
  const dxlib::TexturedRig& rig = character.texturedRig();
  EXPECT_TRUE(rig.premultiplied());
  EXPECT_TRUE(isNear(drawnPixel(character), {220, 140, 120, 255}));
  ASSERT_TRUE(rig.setPremultiplied(false));
  EXPECT_FALSE(rig.premultiplied());
  EXPECT_TRUE(isNear(drawnPixel(character), {120, 90, 100, 255}));
  EXPECT_EQ(dx.graphs.size(), 1U);
}

TEST_F(OnDxLib, TwoColourTintIsExactInNormalAndAdditiveSlotsThatOverlap) {
  const std::vector<Swatch> slots = {{Blend::Normal, "80ff40ff", "ff4080"},
                                     {Blend::Normal, "ffffffc0", "000000"},
                                     {Blend::Normal, "40404080", "20ff20"},
                                     {Blend::Additive, "ff202080", "0040ff"}};
  Rgba8 want = kBackground;
  for (const Swatch& slot : slots) want = shaded(slot, want);
  EXPECT_TRUE(isNear(drawnPixel(swatches(slots)), want, 2));
  EXPECT_EQ(dx.calls.size(), 6U) << "a black dark colour needs no pass";
}

TEST_F(OnDxLib, TwoColourTintIsExactInWhiteMultiplySlotsAndNearInScreenSlots) {
  const Swatch multiply = {Blend::Multiply, "ffffffc0", "ff8020"}, screen = {Blend::Screen, "ffffffff", "ffffff"};
  EXPECT_TRUE(isNear(drawnPixel(swatches({multiply})), shaded(multiply, kBackground)));
  // Two screens lose the product of their terms: here at most 50 * 78 / 255 of the room left, 175 / 255.
  EXPECT_TRUE(isNear(drawnPixel(swatches({screen})), shaded(screen, kBackground), 11));
}

TEST_F(OnDxLib, PlacesScalesFlipsAndColoursWithYDown) {
  const Rgba8 red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255}, white = {255, 255, 255, 255};
  dx.texturePadding = 2;
  dxlib::Character character = swatches({{}}, stand_in::imageFile({2, 2}, {red, green, blue, white}));
  EXPECT_EQ(drawnPixel(character, {102, 184}), red);
  EXPECT_EQ(drawnPixel(character, {117, 194}), white);
  EXPECT_EQ(drawnPixel(character, {102, 204}), kBackground);

  SetUseBackCulling(DX_CULLING_LEFT);
  character.setScale({2, 2});
  character.setColor({1, 0.5F, 1, 1});
  for (const bool flipped : {true, false}) {
    character.setFlip(flipped);
    character.update(0);
    EXPECT_TRUE(isNear(drawnPixel(character, {flipped ? 65 : 135, 168}), {0, 128, 0, 255}));
  }
}

TEST_F(OnDxLib, Direct3D9GetsTheSameEdges) {
  dxlib::Character character = swatches({{}});
  character.setPosition(kFoot + 0.25F);
  character.update(0);
  for (const int version : {DX_DIRECT3D_9, DX_DIRECT3D_9EX, DX_DIRECT3D_11}) {
    dx.direct3d = version;
    EXPECT_NE(drawnPixel(character, {100, 190}), kBackground) << version;
    EXPECT_EQ(drawnPixel(character, {120, 190}), kBackground) << version;
    EXPECT_NE(drawnPixel(character, {105, 180}), kBackground) << version;
    EXPECT_EQ(drawnPixel(character, {105, 200}), kBackground) << version;
  }
}

TEST_F(OnDxLib, TheGamesDrawStateNeitherMattersNorChanges) {
  const Swatch swatch = {Blend::Screen};
  const dxlib::Character character = swatches({swatch}, page(), "filter: Linear, Linear\n");
  SetUseBackCulling(DX_CULLING_LEFT);
  SetDrawBlendMode(DX_BLENDMODE_ADD, 77);
  for (int round = 0; round < 2; ++round) {
    const stand_in::DrawSettings before = dx.settings;
    EXPECT_TRUE(isNear(drawnPixel(character), shaded(swatch, kBackground)));
    EXPECT_EQ(dx.calls.at(0).settings.drawMode, DX_DRAWMODE_BILINEAR);
    EXPECT_EQ(dx.settings, before);
    SetDrawCustomBlendMode(TRUE, 6, 4, 0, 0, 3, 0, 99);
  }
}

TEST_F(OnDxLib, ACrowdIsMergedUpToTheSixteenBitLimit) {
  constexpr std::size_t kSlots = 128, kMembers = 130;
  const dxlib::TexturedRig rig = swatches(std::vector<Swatch>(kSlots)).texturedRig();
  std::vector<dxlib::Character> members;
  for (std::size_t i = 0; i < kMembers; ++i) {
    members.emplace_back(rig).setPosition({0, 30 * static_cast<float>(i)});
    members.back().play(0, "slide");
  }
  dxlib::Crowd crowd;
  crowd.update(members, 0.5);
  ASSERT_TRUE(crowd.draw(members));
  ASSERT_EQ(dx.calls.size(), 2U);
  EXPECT_LE(dx.calls[0].vertices.size(), 65535U);
  EXPECT_EQ(dx.calls[0].indices.size() + dx.calls[1].indices.size(), 6 * kSlots * kMembers);
  for (const int member : {0, 126, 127, 129}) {
    EXPECT_NE(stand_in::pixel({53, (30 * member) - 8}, kBackground), kBackground) << member;
  }
  EXPECT_EQ(stand_in::pixel({3, -8}, kBackground), kBackground);
}

TEST_F(OnDxLib, ACrowdOfPointersToSeveralRigsKeepsItsOrder) {
  const Swatch back = {Blend::Normal, "ff0000ff"}, front = {Blend::Multiply, "00ff00ff"};
  std::list<std::unique_ptr<dxlib::Character>> members;
  members.push_back(std::make_unique<dxlib::Character>(swatches({back})));
  members.emplace_back();
  members.push_back(std::make_unique<dxlib::Character>(swatches({front})));
  dxlib::Crowd crowd;
  crowd.update(members, 0);
  ASSERT_TRUE(crowd.draw(std::as_const(members)));
  EXPECT_TRUE(isNear(stand_in::pixel(kInside, kBackground), shaded(front, shaded(back, kBackground))));
}

TEST_F(OnDxLib, ASlotShowsAnAddedImageAndSkipsAnUnknownOne) {
  const dxlib::Character character = swatches({{}});
  const Rgba8 green = {0, 255, 0, 255};
  const std::uint32_t added = character.texturedRig().addImage(asBytes(page(green))).value();
  character.slot(0).setImage(LooseImage{added, {40, 40}});
  EXPECT_EQ(drawnPixel(character), green);
  character.slot(0).setImage(LooseImage{added + 1, {40, 40}});
  EXPECT_EQ(drawnPixel(character), kBackground);
}

TEST_F(OnDxLib, CharactersSurviveChangesOfScreenMode) {
  const dxlib::Character tinted = swatches({{.dark = "4080c0"}}, page(kStraightTexel));
  const dxlib::Character loose = swatches({{}});
  const Rgba8 green = {0, 255, 0, 255};
  loose.slot(0).setImage(LooseImage{loose.texturedRig().addImage(asBytes(page(green))).value(), {40, 40}});
  const Rgba8 before = drawnPixel(tinted);
  for (int round = 0; round < 2; ++round) {
    ChangeWindowMode(round);
    EXPECT_EQ(drawnPixel(tinted), before);
    SetGraphMode(800, 600, 32);
    ClearDrawScreen();
    EXPECT_TRUE(dxlib::Crowd().draw(std::array{&tinted, &loose}));
    EXPECT_EQ(stand_in::pixel(kInside, kBackground), green);
    EXPECT_EQ(dx.graphs.size(), 4U);
  }
  InitGraph();
  EXPECT_TRUE(dx.graphs.contains(loose.texturedRig().texture(0).graph.get()));
}

TEST_F(OnDxLib, ARigThatWasNotDrawnSinceAChangeOfModeLeavesTheGamesGraphsAlone) {
  std::optional<dxlib::Character> old = swatches({{}});
  const int number = old->texturedRig().texture(0).graph.get();
  ChangeWindowMode(FALSE);
  dx.graphs[number] = {};
  old.reset();
  EXPECT_EQ(dx.graphs.erase(number), 1U);
}

TEST_F(OnDxLib, DrawingAfterItsEndIsRefused) {
  const dxlib::Character character = swatches({{}});
  DxLib_End();
  EXPECT_FALSE(character.draw());
}

TEST_F(OnDxLib, TheViewerAnswersTheMouseAndTheKeyboard) {
  dx.archive = {{"assets/fox/fox.json", swatchSkeleton({{}})},
                {"assets/fox/fox.atlas", swatchAtlas()},
                {"assets/fox/page.img", page(kStraightTexel)}};
  struct Frame {
    int x, buttons, key;
  };
  constexpr std::array<Frame, 10> kScript = {{{0, 0, 0},
                                              {50, MOUSE_INPUT_LEFT, 0},
                                              {51, 0, 0},
                                              {50, MOUSE_INPUT_LEFT, 0},
                                              {80, MOUSE_INPUT_LEFT, 0},
                                              {80, 0, 0},
                                              {80, MOUSE_INPUT_MIDDLE, 0},
                                              {80, 0, KEY_INPUT_A},
                                              {80, 0, KEY_INPUT_A}}};
  std::vector<std::string> statuses;
  std::vector<float> lefts;
  std::size_t frame = 0;
  dx.nextFrame = [&] {
    if (frame > 0) {
      statuses.push_back(dx.strings.at(0));
      lefts.push_back(dx.calls.at(0).vertices[0].pos.x);
    }
    dx.mouse.x = kScript[frame].x;
    dx.buttons = kScript[frame].buttons;
    dx.key = kScript[frame].key;
    return ++frame < kScript.size();
  };
  ASSERT_EQ(WinMain(nullptr, nullptr, nullptr, 0), 0);
  EXPECT_EQ(statuses[0], "Spine 4.2.0   slide   straight alpha");
  EXPECT_EQ(statuses[2], "Spine 4.2.0   stand   straight alpha");
  EXPECT_EQ(statuses[5], statuses[2]) << "a drag is no click";
  EXPECT_EQ(statuses[8], "Spine 4.2.0   stand   premultiplied alpha");
  EXPECT_FLOAT_EQ(lefts[5], lefts[0] + 30);
  EXPECT_FLOAT_EQ(lefts[6], lefts[0]);
  EXPECT_EQ(dx.callsAfterEnd, 0) << "its rig outlives DxLib_End";
}

}  // namespace
}  // namespace butai::test
