#include <algorithm>

#include <glm/geometric.hpp>

#include "support/allocations.hpp"
#include "support/cards.hpp"

namespace butai::test {
namespace {

class Characters : public Game {
 protected:
  /// How far the tip of a fox's tail is from where a fox that was left alone has it, a moment after `disturb`.
  float tailSwing(const std::function<void(Character&)>& disturb) {
    const Ref<Character> calm = addCharacter(stage(), foxFile());
    const Ref<Character> other = addCharacter(stage(), foxFile());
    app.step(5);
    disturb(*other);
    app.step(3);
    return glm::distance(calm->bone("tail-4").world() * Vec2(30, 0), other->bone("tail-4").world() * Vec2(30, 0));
  }
};

TEST_F(Characters, InACrowdPoseExactlyAsALonePuppet) {
  std::vector<Ref<Character>> crowd;
  for (int i = 0; i < 21; ++i) {
    crowd.push_back(addCharacter(stage(), i % 4 == 3 ? cardsFile() : foxFile()));
    crowd.back()->play(0, i % 3, {.loop = true, .time = i * 0.1});
  }
  Puppet lone(crowd[13]->rig());
  lone.setYDown(true);
  lone.play(0, 1, {.loop = true, .time = 13 * 0.1});
  for (int frame = 0; frame < 20; ++frame) lone.update(1.0 / 60);
  app.step(20);
  EXPECT_FALSE(lone.drawList().positions.empty());
  EXPECT_TRUE(std::ranges::equal(crowd[13]->puppet().drawList().positions, lone.drawList().positions));
}

TEST_F(Characters, RollBackWithTheirPhysicsRootMotionAndHolders) {
  const Ref<Character> fox = addCharacter(stage(), foxFile());
  const Ref<Node> held = fox->inSlot(fox->rig().slots().front().name);
  fox->play(0, "jump");
  fox->setRootMotion(RootMotion{1});
  const auto walk = [&] {
    for (int frame = 0; frame < 6; ++frame) {
      fox->setPosition(fox->position() + Vec2(7, 0));
      app.step();
    }
    const std::span<const Vec2> positions = fox->puppet().drawList().positions;
    return std::pair(fox->position(), std::vector(positions.begin(), positions.end()));
  };
  walk();
  CharacterSnapshot saved;
  fox->snapshot(saved);
  const Vec2 place = fox->position(), heldAt = held->position();
  const auto wanted = walk();
  fox->setRootMotion(std::nullopt);
  fox->play(0, "run");
  walk();
  ASSERT_NE(held->position(), heldAt);
  fox->setPosition(place);
  ASSERT_TRUE(fox->restore(saved));
  EXPECT_EQ(held->position(), heldAt);
  EXPECT_EQ(walk(), wanted);
}

TEST_F(Characters, OffTheScreenAreNotDrawnAndTheirEventsStillFire) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile(), {5000, 50});
  cards->play(0, "idle", {.loop = true});
  cards->onEvent("tick", [&](const TrackEvent& event) { log.emplace_back(event.name); });
  app.step(20, 0.1);
  EXPECT_EQ(log, (Log{"tick", "tick"}));
  EXPECT_EQ(app.stats().drawing.triangles, 0U);
  cards->setPosition({115, 50});  // Its origin is still outside, and its left end inside.
  app.step();
  EXPECT_EQ(app.stats().drawing.triangles, 4U);
}

TEST_F(Characters, AHandlerMayRemoveItsCharacterAndAddAnother) {
  const Ref<Character> first = addCharacter(stage(), cardsFile());
  const Ref<Character> second = addCharacter(stage(), cardsFile());
  Ref<Character> added;
  const TrackEntry entry = first->play(0, "idle");
  second->play(0, "idle");
  first->onEvent("tick", [&](const TrackEvent&) {
    first->remove();
    second->remove();
    added = addCharacter(stage(), cardsFile());
    added->play(0, "raise", {.time = 1});
  });
  first->onEvent("tick", [&](const TrackEvent&) { log.emplace_back("first"); });
  second->onEvent("tick", [&](const TrackEvent&) { log.emplace_back("second"); });
  app.step(1, 0.6);
  EXPECT_TRUE(isAt(added->bone("arm").world().position(), {10, -30}));
  app.step(2, 0.6);
  EXPECT_EQ(log, Log{});
  EXPECT_NEAR(entry.trackTime(), 0.6, 1e-5);
}

TEST_F(Characters, PhysicsFeelsAMoveOrATurnButNoTeleport) {
  EXPECT_GT(tailSwing([](Character& fox) { fox.setPosition({50, 60}); }), 1);
  EXPECT_GT(tailSwing([](Character& fox) { fox.setRotation(20); }), 1);
  EXPECT_LT(tailSwing([](Character& fox) { fox.setPosition({50, 10000}); }), 0.001F);
  EXPECT_LT(tailSwing([](Character& fox) { fox.teleport({50, 60}); }), 0.001F);
  EXPECT_LT(tailSwing([](Character& fox) { fox.setScale({-1, 1}); }), 0.001F);
}

TEST_F(Characters, RootMotionMovesTheNodeThroughItsScale) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile(), {0, 0});
  cards->setScale({-2, 2});
  cards->setRootMotion(RootMotion{"root"});
  cards->play(0, "slide", {.loop = true});
  app.step(1, 0);
  app.step(1, 2.5);
  EXPECT_TRUE(isAt(cards->position(), {-500, 0}));
  EXPECT_TRUE(isAt(cards->bone("root").world().position(), {0, 0}));
}

TEST_F(Characters, ArePickedByTheirTrianglesFromTheStart) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile());
  EXPECT_TRUE(isAt(cards->worldBounds().size(), {40, 20}));
  cards->play(0, "raise");
  app.step(2, 1);
  EXPECT_TRUE(stage().scene().pick({60, 20}));
  EXPECT_FALSE(stage().scene().pick({40, 20}));
}

TEST_F(Characters, WarnOfUnknownNamesWithTheNearest) {
  const Ref<Character> cards = addCharacter(stage(), cardsFile());
  cards->play(0, "slid");
  cards->onEvent("tock", [](const TrackEvent&) {});
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_TRUE(mentions(warnings[0], "slide")) << warnings[0];
  EXPECT_TRUE(mentions(warnings[1], "tick")) << warnings[1];
}

TEST_F(Characters, ASteadyFrameAllocatesNothing) {
  std::vector<Ref<Character>> foxes;
  for (int i = 0; i < 20; ++i) {
    foxes.push_back(addCharacter(stage(), foxFile(), {i * 20, 50}));
    foxes.back()->setDefaultMix(0.1);
    foxes.back()->onEvent("footstep", [](const TrackEvent&) {});
  }
  foxes[0]->inSlot("held")->add<Sprite>(solid(kRed));
  const auto walkAndRun = [&] {
    for (const char* gait : {"walk", "run"}) {
      for (const Ref<Character>& fox : foxes) fox->play(0, gait, {.loop = true});
      app.step(12, 0.05);
    }
  };
  walkAndRun();
  walkAndRun();
  const std::size_t before = allocations().calls;
  walkAndRun();
  EXPECT_EQ(allocations().calls - before, 0U);
}

}  // namespace
}  // namespace butai::test
