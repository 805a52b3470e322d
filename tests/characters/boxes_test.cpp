// Items that keep upright, and points and bounding boxes on the stage.

#include "support/allocations.hpp"
#include "support/cards.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// The body is a U of 40 x 40 about the origin, whose gap of 20 x 30 is open at the top.
constexpr std::string_view kFighterRig = R"({"skeleton": {"spine": "4.2.00"},
  "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 40}],
  "slots": [{"name": "body", "bone": "root", "attachment": "box"}, {"name": "fist", "bone": "arm"},
            {"name": "muzzle", "bone": "arm", "attachment": "tip"}],
  "skins": [{"name": "default", "attachments": {
    "body": {"box": {"type": "boundingbox", "vertexCount": 8,
                     "vertices": [-20,20,-20,-20,20,-20,20,20,10,20,10,-10,-10,-10,-10,20]}},
    "fist": {"box": {"type": "boundingbox", "vertexCount": 4, "vertices": [-2,-2,2,-2,2,2,-2,2]}},
    "muzzle": {"tip": {"type": "point", "x": 5, "y": 10, "rotation": 30}}}}],
  "animations": {
    "punch": {"slots": {"fist": {"attachment": [{"time": 0.5, "name": "box"}]}}},
    "swing": {"bones": {"arm": {"rotate": [{"value": 90}], "scale": [{"x": 3, "y": 0.5}]}}}}})";

struct Fighter : SmallApp {
  Fighter() {
    save("fighter.atlas", "");
    save("fighter.json", kFighterRig);
    hero = addCharacter(stage(), "fighter.json");
  }

  Ref<Character> hero;
};

TEST_F(Fighter, ItemsInASlotKeepUprightOrUnscaled) {
  hero->setScale({-2, 2});
  hero->setPosition({180, 50});
  hero->play(0, "swing");
  const auto boxWith = [&](const SlotItemOptions& options) {
    const Ref<Sprite> item = hero->inSlot("fist", options)->add<Sprite>(solid(kRed, {6, 4}), {.anchor = {0, 0}});
    app.step();
    const Rect box = boxOf(kRed);
    EXPECT_TRUE(isAt(item->worldBounds().low(), box.low()));
    item->remove();
    return box;
  };
  EXPECT_EQ(boxWith({}), (Rect{96, 14, 4, 36}));
  EXPECT_EQ(boxWith({.upright = true}), (Rect{100, 50, 36, 4}));
  EXPECT_EQ(boxWith({.unscaled = true}), (Rect{96, 44, 4, 6}));
  EXPECT_EQ(boxWith({.ignoresBoneScale = true}), (Rect{92, 38, 8, 12}));
  EXPECT_EQ(boxWith({.upright = true, .unscaled = true}), (Rect{100, 50, 6, 4}));
  EXPECT_EQ(hero->inSlot("fist", {.upright = true}), hero->inSlot("fist", {.upright = true}));
}

TEST_F(Fighter, AnItemStaysUprightWhenTheCharacterTurnsBetweenUpdates) {
  hero->inSlot("fist", {.upright = true})->add<Sprite>(solid(kRed, {6, 4}), {.anchor = {0, 0}});
  app.step();
  hero->setRotation(90);
  EXPECT_EQ(boxOf(kRed), (Rect{50, 90, 6, 4}));
}

TEST_F(Fighter, PointsAndBoxesAreWhereItsAncestorsPutThem) {
  const Ref<Node> cart = stage().add();
  cart->setPosition({100, 0});
  hero->setParent(*cart);
  hero->setScale({-2, 2});
  stage().camera().setZoom(3);
  const std::optional<PointPose> tip = hero->worldPoint("muzzle");
  ASSERT_TRUE(tip);
  EXPECT_TRUE(isAt(tip->position, {60, 30}));
  EXPECT_NEAR(tip->rotation, -150, 0.01);
  ASSERT_EQ(hero->worldBoundingBox("body").size(), 8U);
  EXPECT_TRUE(isAt(hero->worldBoundingBox("body")[0], {190, 10}));
  EXPECT_TRUE(hero->worldBoundingBox("fist").empty());
  EXPECT_FALSE(hero->worldPoint("body"));
  EXPECT_TRUE(hero->hitBoundingBox({180, 50}));
  EXPECT_FALSE(hero->hitBoundingBox({150, 50}));
  EXPECT_TRUE(hero->hitBoundingBox({150, 50}, {150, 200}));
  EXPECT_FALSE(hero->hitBoundingBox({150, 50}, {150, -200}));
}

TEST_F(Fighter, OverlapFollowsConcaveBoxesAndTheAnimation) {
  const Ref<Character> enemy = addCharacter(stage(), "fighter.json", {105, 50});
  hero->play(0, "punch");
  app.step();
  EXPECT_FALSE(hero->overlaps(*enemy));
  app.step(1, 0.6);
  const BoxOverlap hit = hero->overlaps(*enemy);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit.slot.index(), 1U);
  EXPECT_EQ(hit.otherSlot.index(), 0U);
  const std::size_t before = allocations().calls;
  EXPECT_TRUE(enemy->overlaps(*hero, "body", "fist"));
  EXPECT_FALSE(hero->overlaps(*enemy, "body"));
  EXPECT_EQ(allocations().calls, before);
  enemy->setPosition({90, 50});  // The fist is in its gap, and the bodies touch.
  EXPECT_FALSE(hero->overlaps(*enemy, "fist"));
  EXPECT_TRUE(hero->overlaps(*enemy, "body"));
  enemy->setScale(0.1F);
  enemy->setPosition({35, 50});  // It is wholly inside.
  EXPECT_TRUE(hero->overlaps(*enemy));
  EXPECT_TRUE(enemy->overlaps(*hero));
  EXPECT_FALSE(hero->overlaps(*enemy, "fost"));
  EXPECT_TRUE(warnedOf("fist"));
  enemy->remove();
  EXPECT_FALSE(hero->overlaps(*enemy));
}

TEST_F(Fighter, CharactersInTwoLayersOverlapAsTheyAreSeen) {
  const Ref<Layer> other = stage().add<Layer>();
  const Ref<Character> enemy = other->add<Character>("fighter.json");
  enemy->setPosition({1050, 50});
  EXPECT_FALSE(hero->overlaps(*enemy));
  other->camera().setCenter({1095, 50});
  EXPECT_TRUE(hero->overlaps(*enemy));
}

}  // namespace
}  // namespace butai::test
