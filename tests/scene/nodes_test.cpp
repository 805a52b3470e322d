#include <glm/gtc/quaternion.hpp>

#include "support/allocations.hpp"
#include "support/game.hpp"

namespace butai::test {
namespace {

using Nodes = Game;
using Pointers = Game;

TEST_F(Nodes, ComposeTransformsDownTheTree) {
  const Ref<Node> parent = stage().add();
  const Ref<Node> child = parent->add();
  parent->setPosition({10, 20});
  parent->setRotation(90);
  parent->setScale(2);
  child->setPosition({5, 0});
  EXPECT_EQ(child->worldPosition(), Vec2(10, 30));
  EXPECT_TRUE(isAt(child->screenToLocal({10, 32}), {1, 0}));
  child->setSkew({45, 0});
  EXPECT_TRUE(isAt(child->localTransform().flat() * Vec2(0, 1), {6, 1}));
}

TEST_F(Nodes, KeepAnOrientationEvenWhereEulerAnglesLoseAnAxis) {
  const Ref<Node> a = stage().add();
  const Ref<Node> b = stage().add();
  for (const Vec3 angles : {Vec3(10, 20, 30), Vec3(90, 40, 10), Vec3(-120, 200, -75)}) {
    a->setRotation(angles);
    b->setOrientation(a->orientation());
    EXPECT_LT(glm::distance(a->localTransform() * Vec3(1, 2, 3), b->localTransform() * Vec3(1, 2, 3)), 1e-3F);
  }
}

TEST_F(Nodes, AreFoundByNameAndType) {
  const Ref<Node> group = stage().add();
  group->setName("hero");
  const Ref<Sprite> sprite = group->add<Sprite>(solid(kRed));
  sprite->setName("hero");
  EXPECT_EQ(stage().find("hero"), group);
  EXPECT_EQ(stage().find<Sprite>("hero"), sprite);
  EXPECT_FALSE(stage().find<Shape>("hero"));
  EXPECT_THROW(stage().find("nobody")->setOpacity(0), std::logic_error);
}

TEST_F(Nodes, AStaleHandleIsHarmlessEvenAfterItsStage) {
  const Ref<Node> parent = stage().add();
  const Ref<Sprite> child = parent->add<Sprite>(solid(kRed));
  parent->remove();
  EXPECT_FALSE(child);
  app.change<Stage>();
  app.step();
  child->setPosition({1, 2});
  child->onUpdate([&](Seconds) { log.emplace_back("update"); });
  EXPECT_FALSE(child->add());
  EXPECT_FALSE(child->setParent(stage().root()));
  child->remove();
  app.step();
  EXPECT_EQ(child->position(), Vec2(1, 2));
  EXPECT_EQ(log, Log{});
}

TEST_F(Nodes, MayBeAddedAndRemovedInsideCallbacks) {
  const Ref<Node> first = stage().add();
  const Ref<Node> second = stage().add();
  first->onUpdate([&, first, second](Seconds) {
    second->remove();
    first->remove();
    for (int i = 0; i < 100; ++i) stage().add()->onUpdate([&](Seconds) { log.emplace_back("new"); });
  });
  first->onUpdate([&](Seconds) { log.emplace_back("first"); });
  second->onUpdate([&](Seconds) { log.emplace_back("second"); });
  app.step(2);
  EXPECT_EQ(log, Log(100, "new"));
  EXPECT_EQ(stage().root().children().size(), 100U);
}

TEST_F(Nodes, ACallbackThatHoldsItsOwnNodeIsFreed) {
  const auto witness = std::make_shared<int>();
  {
    const Ref<Node> node = stage().add();
    node->onUpdate([node, witness](Seconds) { node->remove(); });
    node->onClick([node, witness] {});
  }
  app.step();
  EXPECT_EQ(witness.use_count(), 1);
}

TEST_F(Nodes, RefuseToBecomeTheirOwnAncestor) {
  const Ref<Node> parent = stage().add();
  const Ref<Node> child = parent->add();
  EXPECT_FALSE(parent->setParent(*child));
  EXPECT_TRUE(child->setParent(stage().root()));
  EXPECT_TRUE(parent->setParent(*child));
  EXPECT_EQ(parent->parent(), child.get());
}

TEST_F(Nodes, AreOrderedByOrderThenByYOrArrival) {
  const Ref<Node> a = stage().add();
  const Ref<Node> b = stage().add();
  const Ref<Node> c = stage().add();
  a->setOrder(1);
  EXPECT_EQ(stage().root().children(), (std::vector{b, c, a}));
  b->setPosition({0, 10});
  stage().root().setSortsByY(true);
  EXPECT_EQ(stage().root().children(), (std::vector{c, b, a}));
}

TEST_F(Nodes, ACameraFollowsWithinItsLimitsAtAnyFrameRate) {
  const Ref<Node> hero = stage().add();
  Camera& camera = stage().camera();
  for (const int rate : {1, 60, 144}) {
    hero->setPosition({0, 0});
    camera.follow(hero, {.lag = 0.5});
    hero->setPosition({400, 0});
    app.step(rate, 1.0 / rate);
    EXPECT_TRUE(isAt(camera.center(), {300, 0}));
  }
  camera.setZoom(2);
  camera.setLimits(Rect{0, 0, 200, 200});
  EXPECT_EQ(camera.visibleArea(), (Rect{150, 0, 50, 50}));
  EXPECT_TRUE(isAt(camera.screenToWorld({100, 100}), {200, 50}));
}

TEST_F(Nodes, ASteadyFrameAllocatesNothing) {
  stage().root().setSortsByY(true);
  const Asset<Texture> texture = solid(kRed);
  for (int i = 0; i < 3000; ++i) {
    Sprite* sprite = stage().add<Sprite>(texture).get();
    sprite->onUpdate([sprite, i](Seconds) { sprite->setPosition({i, std::sin(sprite->scene().time() * i)}); });
  }
  const Ref<Shape> shape = stage().add<Shape>(Figure::circle(30), {.strokeWidth = 2});
  shape->setSilhouette({.width = 2});
  shape->onClick([] {});
  app.input().bind("a binding with a name too long for a small string", {Key::Space});
  app.input().moveMouse({5, 5});
  app.step(5);
  const std::size_t before = allocations().calls;
  app.step(40);
  EXPECT_FALSE(app.input().held("a binding with a name too long for a small string"));
  EXPECT_EQ(allocations().calls - before, 0U);
}

TEST_F(Pointers, PickTheFrontVisibleNodeThroughEachLayersCamera) {
  const Ref<Sprite> back = addSquare(kRed);
  const Ref<Shape> front = stage().add<Shape>(Figure::circle(10, {50, 50}));
  const Ref<Sprite> fixed = stage().add<Layer>()->add<Sprite>(solid(kBlue));
  EXPECT_EQ(stage().scene().pick({50, 50})->node, front);
  EXPECT_EQ(stage().scene().pick({41, 41})->node, back);
  EXPECT_FALSE(stage().scene().pick({90, 90}));
  front->setVisible(false);
  stage().camera().setCenter({20, 20});
  const Hit hit = *stage().scene().pick({85, 80});
  EXPECT_EQ(hit.node, back);
  EXPECT_TRUE(isAt(hit.point, {55, 50}));
  EXPECT_EQ(stage().scene().pick({5, 5})->node, fixed);
}

TEST_F(Pointers, FindANodeThatIsTurnedOutOfThePlane) {
  const Ref<Sprite> card = addSquare(kRed, {30, 50});
  card->setPosition(Vec3(30, 50, 40));
  card->setRotation(Vec3(0, 50, 0));
  EXPECT_TRUE(stage().scene().pick(card->localToScreen(Vec2(9, 9))));
  EXPECT_FALSE(stage().scene().pick(card->localToScreen(Vec2(11, 9))));
}

TEST_F(Pointers, AClickNeedsBothPressAndReleaseOnTheNode) {
  addSquare(kRed)->onPointer([&](const PointerEvent& event) {
    log.emplace_back(std::array{"enter", "leave", "down", "drag", "up", "click"}[static_cast<int>(event.type)]);
  });
  addSquare(kBlue);  // In front, but with no handler.
  app.input().click({50, 50});
  app.step();
  EXPECT_EQ(std::exchange(log, {}), (Log{"enter", "down", "up", "click"}));
  app.input().press(Mouse::Left);
  app.input().moveMouse({5, 5});
  app.input().release(Mouse::Left);
  app.step();
  EXPECT_EQ(std::exchange(log, {}), (Log{"down", "leave", "drag", "up"}));
  app.input().touch(7, {45, 45});
  app.step();
  app.input().lift(7);
  app.step();
  EXPECT_EQ(log, (Log{"enter", "down", "up", "click", "leave"}));
}

TEST_F(Pointers, AGroupHearsOfClicksOnItsChildrenAndMayRemoveItself) {
  const Ref<Node> group = stage().add();
  group->add<Sprite>(solid(kRed));
  group->onClick([&] {
    log.emplace_back("click");
    group->remove();
  });
  group->onClick([&] { log.emplace_back("too late"); });
  app.input().click({5, 5});
  app.input().click({5, 5});
  app.step();
  EXPECT_EQ(log, Log{"click"});
}

/// Bad text is reported when it is first laid out, which may be in the middle of a walk through the tree.
TEST(Warnings, AHandlerMayAddAndRemoveNodesDuringDrawingAndPicking) {
  for (const bool picks : {false, true}) {
    Ref<Node> later;
    Ref<Node> notice;
    const auto onWarning = [&](const Error& /*warning*/) {
      Node& parent = *later->parent();
      later->remove();
      for (int i = 0; i < (picks ? 0 : 100); ++i) notice = parent.add();
    };
    App app({.output = Output::None, .assets = {.onWarning = onWarning}});
    app.stage().add<Text>("\xFF");
    later = app.stage().add();
    if (picks) {
      EXPECT_FALSE(app.stage().scene().pick({500, 500}));
    } else {
      app.step();
      EXPECT_TRUE(notice);
    }
    EXPECT_FALSE(later);
  }
}

}  // namespace
}  // namespace butai::test
