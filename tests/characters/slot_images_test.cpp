// A game's own pictures in slots, with both ways of skinning.

#include "support/allocations.hpp"
#include "support/cards.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// Its one region is stored turned, and is the right half of its picture. The mesh is as large as the region.
constexpr std::string_view kTrimmedAtlas =
    "page.png\nsize:8,8\nfilter:Nearest,Nearest\npma:false\nhalf\nbounds:0,0,4,2\noffsets:4,0,8,2\nrotate:90\n";
constexpr std::string_view kHatRig = R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
  "slots": [{"name": "hat", "bone": "root", "attachment": "cap"}, {"name": "hand", "bone": "root"}],
  "skins": [
    {"name": "default", "attachments": {
      "hat": {"cap": {"path": "half", "x": 10, "width": 40, "height": 20},
              "hood": {"type": "mesh", "path": "half", "hull": 4, "uvs": [0,0,1,0,1,1,0,1], "triangles": [0,1,2,2,3,0],
                       "vertices": [-10,10,30,10,30,-10,-10,-10]}},
      "hand": {"stick": {"path": "half", "y": 30, "width": 10, "height": 10}}}},
    {"name": "tall", "attachments": {"hat": {"cap": {"path": "half", "width": 20, "height": 60}}}}],
  "animations": {
    "bare": {"slots": {"hat": {"attachment": [{"name": null}]}}},
    "stretch": {"attachments": {"default": {"hat": {"hood": {"deform": [{"vertices": [0,0,20,0,20,0]}]}}}}}}})";

constexpr Rect kHat{40, 40, 40, 20};

/// Green, with a red top left quarter.
Texture quartered() {
  Image image = Image::filled({4, 4}, kGreen);
  for (int i = 0; i < 4; ++i) image.at(i % 2, i / 2) = kRed;
  return Texture(image, {.sampling = {.minify = Filter::Nearest, .magnify = Filter::Nearest}});
}

struct SlotImage : SmallApp, testing::WithParamInterface<gfx::Skinning> {
  SlotImage() {
    app.renderer().setSkinning(GetParam());
    save("page.png", Image::filled({8, 8}, kWhite));
    save("hat.atlas", kTrimmedAtlas);
    save("hat.json", kHatRig);
    hero = addCharacter(stage(), "hat.json");
    app.step();
  }

  Ref<Character> hero;
};

INSTANTIATE_TEST_SUITE_P(Skinning, SlotImage, testing::Values(gfx::Skinning::Device, gfx::Skinning::Processor));

TEST_P(SlotImage, FillsTheUntrimmedRegionOrTheMeshOfThatCharacterAlone) {
  const Ref<Character> other = addCharacter(stage(), "hat.json", {150, 50});
  hero->setSlotImage("hat", quartered());
  for (const char* attachment : {"cap", "hood"}) {
    hero->slot("hat").setAttachment(attachment);
    app.step();
    EXPECT_EQ(boxOf(kRed), (Rect{40, 40, 20, 10}));
    EXPECT_EQ(boxOf(kGreen), kHat);
    EXPECT_EQ(boxOf(kWhite), (Rect{160, 40, 20, 20}));
    EXPECT_EQ(hero->worldBounds(), kHat);
  }
  hero->play(0, "stretch");
  app.step();
  EXPECT_EQ(boxOf(kGreen), (Rect{40, 40, 60, 20}));
  const std::size_t before = allocations().calls;
  app.step(2);
  EXPECT_EQ(allocations().calls, before);
  hero->play(0, "bare");
  app.step();
  EXPECT_EQ(boxOf(kGreen), Rect{});
  EXPECT_EQ(warnings, Log{});
}

TEST_P(SlotImage, ComesBackWithASnapshot) {
  CharacterSnapshot plain, green;
  hero->snapshot(plain);
  hero->setSlotImage("hat", solid(kGreen));
  hero->snapshot(green);
  hero->setSlotImage("hat", solid(kBlue));
  EXPECT_EQ(boxOf(kBlue), kHat);
  hero->restore(plain);
  EXPECT_EQ(boxOf(kWhite), (Rect{60, 40, 20, 20}));
  hero->restore(green);
  EXPECT_EQ(boxOf(kGreen), kHat);
  EXPECT_EQ(warnings, Log{});
}

TEST_P(SlotImage, GoesWithSkinsAndAttachmentsAndComesOff) {
  hero->setSlotImage("hat", solid(kBlue), {.attachment = "hood"});
  EXPECT_EQ(boxOf(kWhite), (Rect{60, 40, 20, 20}));
  hero->setSlotImage("hat", solid(kRed));
  hero->setSkin("tall");
  EXPECT_EQ(boxOf(kRed), (Rect{40, 20, 20, 60}));
  hero->slot("hat").setAttachment("hood");
  EXPECT_EQ(boxOf(kBlue), kHat);
  hero->clearSlotImage("hat", "hood");
  EXPECT_EQ(boxOf(kRed), kHat);
  hero->clearSlotImage("hat");
  EXPECT_EQ(boxOf(kWhite), kHat);
}

TEST_P(SlotImage, LiesOnTheBoneOfASlotThatTheRigLeavesEmpty) {
  hero->setSlotImage("hand", solid(kRed, {8, 4}), {.offset = {50, 10}, .rotation = 90});
  EXPECT_EQ(boxOf(kRed), (Rect{98, 56, 4, 8}));
  hero->setSlotImage("hand", quartered(), {.size = {8, 8}, .rotation = 90});
  EXPECT_EQ(boxOf(kRed), (Rect{50, 46, 4, 4}));
  hero->slot("hand").setAttachment("stick");
  EXPECT_EQ(boxOf(kGreen), (Rect{46, 16, 8, 8}));
}

TEST_P(SlotImage, FollowsItsFileAndTheRigsEvenIfThoseComeLate) {
  hero->setRig("late.json");
  hero->setSlotImage("hat", "crown.png");
  app.step();
  save("late.atlas", kTrimmedAtlas);
  save("late.json", kHatRig);
  app.step();
  EXPECT_EQ(boxOf(kWhite), (Rect{60, 40, 20, 20}));
  save("crown.png", Image::filled({4, 4}, kRed));
  EXPECT_EQ(boxOf(kRed), kHat);
  EXPECT_EQ(warnings.size(), 2U);
  save("late.atlas", "page.png\nsize:8,8\npma:false\nspare\nbounds:0,0,1,1\n\n" + std::string(kTrimmedAtlas));
  save("late.json", replaced(std::string(kHatRig), R"("x": 10)", R"("x": 100)"));
  app.step();
  EXPECT_EQ(boxOf(kRed), (Rect{130, 40, 40, 20}));
}

TEST_P(SlotImage, MayBeATurnedAndTrimmedRegionOfASheetWithNoneOfItsNeighbours) {
  Image page = Image::filled({8, 8}, kBlue);
  for (int i = 0; i < 8; ++i) page.at(i % 2, i / 2) = i < 4 ? kRed : kGreen;
  save("sheet.png", page);
  save("sheet.atlas", replaced(std::string(kTrimmedAtlas), "page.png", "sheet.png"));
  hero->setSlotImage("hat", SheetRegion{"sheet.atlas", "half"});
  hero->setFadesAsGroup(true);
  hero->setOpacity(0.999F);
  for (const char* attachment : {"hood", "cap"}) {
    hero->slot("hat").setAttachment(attachment);
    EXPECT_EQ(inked(), (Rect{60, 40, 20, 20}));
    EXPECT_EQ(boxOf(kRed), (Rect{70, 40, 10, 20}));
  }
  save("sheet.png", Image::filled({8, 8}, kBlue));
  EXPECT_EQ(boxOf(kBlue), (Rect{60, 40, 20, 20}));
}

TEST_P(SlotImage, DiffersFromOneToTheNextInACrowd) {
  hero->remove();
  for (int i = 0; i < 20; ++i) {
    const Ref<Character> each = addCharacter(stage(), "hat.json", {(10 * i) + 4, 50});
    each->setScale(0.2F);
    each->setSlotImage("hat", solid({static_cast<std::uint8_t>(10 * i), 255, 0, 255}));
  }
  app.step(2);
  const Image image = app.screenshot();
  for (int i = 0; i < 20; ++i) EXPECT_EQ(image.at((10 * i) + 5, 50).r, 10 * i);
}

TEST_P(SlotImage, ALooseImageShowsWhatWasAddedAndNothingForAnUnknownPage) {
  hero->slot("hand").setImage(LooseImage{.page = 5, .size = {90, 90}});
  app.step(2);
  EXPECT_EQ(inked(), (Rect{60, 40, 20, 20}));
  EXPECT_TRUE(warnedOf("Character::addImage"));
  hero->slot("hand").setImage(hero->addImage(solid(kRed, {6, 8})));
  EXPECT_EQ(boxOf(kRed), (Rect{47, 46, 6, 8}));
}

TEST_P(SlotImage, ReportsAWrongNameAndIsHarmlessOnARemovedCharacter) {
  hero->setSlotImage("hats", solid(kRed));
  EXPECT_TRUE(warnedOf("hats"));
  warnings.clear();
  hero->setSlotImage("hat", solid(kRed), {.attachment = "hoot"});
  EXPECT_TRUE(warnedOf("hood"));
  EXPECT_EQ(boxOf(kRed), Rect{});
  app.change<Stage>();
  app.step();
  hero->setSlotImage("hat", solid(kRed));
  hero->clearSlotImage("hat");
  EXPECT_EQ(inked(), Rect{});
}

}  // namespace
}  // namespace butai::test
