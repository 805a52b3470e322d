#include "playground.hpp"

namespace butai::test {
namespace {

struct Walkers : Playground, testing::Test {
  Walkers() { play(0.1); }

  /// The highest that it gets in a time.
  float peakIn(double seconds) {
    float peak = 0;
    for (int frame = 0; frame < seconds * 60; ++frame) {
      play(1.0 / 60);
      peak = std::max(peak, placeOf(walker).y);
    }
    return peak;
  }

  void addRamp(float degrees) {
    const Ref<Node> ramp = boxAt({2, 0, 0}, {40, 0.01F, 4});
    ramp->setRotation(degrees);
    physics->addStatic(ramp);
  }

  Walker walker = physics->addWalker(space->add(), {.height = 2, .radius = 0.4F, .stepHeight = 0.3F});
};

TEST_F(Walkers, ClimbAStepAndStopAtAWall) {
  physics->addStatic(boxAt({6, 0, 0}, {8, 0.5F, 4}));
  const Body wall = physics->addStatic(boxAt({6, 0, 0}, {2, 3, 4}));
  int bumps = 0;
  walker.onEnter([&](const Contact& contact) { bumps += contact.other == wall ? 1 : 0; });
  walker.walk({3, 0, 0});
  play(0.25);
  EXPECT_TRUE(isNear(walker.velocity(), {3, 0, 0}, 0.01F));
  play(3);
  EXPECT_TRUE(isNear(placeOf(walker), {4.6F, 0.25F, 0}, 0.02F));
  EXPECT_TRUE(walker.grounded());
  EXPECT_EQ(bumps, 1);
}

TEST_F(Walkers, JumpToTheirHeightOnlyFromTheGround) {
  ASSERT_TRUE(walker.jump(1.5F));
  EXPECT_FALSE(walker.jump(5));
  EXPECT_NEAR(peakIn(1.5), 1.5F, 0.01F);
  EXPECT_TRUE(walker.grounded());

  physics->addStatic(boxAt({0, 3, 0}, {4, 1, 4}));
  walker.jump(5);
  EXPECT_NEAR(peakIn(0.5), 0.5F, 0.03F);
  EXPECT_TRUE(walker.grounded()) << "a ceiling ends the jump";
}

TEST_F(Walkers, StandOnAGentleSlopeAndKeepToItGoingDown) {
  addRamp(30);
  walker.walk({3, 0, 0});
  play(2);
  walker.walk({0, 0, 0});
  play(0.1);
  const Vec3 stood = placeOf(walker);
  EXPECT_GT(stood.y, 1.5F);
  play(1);
  EXPECT_TRUE(isNear(placeOf(walker), stood, 0.01F));
  walker.walk({-6, 0, 0});
  for (int frame = 0; frame < 60; ++frame) {
    play(1.0 / 60);
    ASSERT_TRUE(walker.grounded()) << frame;
  }
}

TEST_F(Walkers, CannotClimbASteepSlope) {
  addRamp(65);
  walker.walk({3, 0, 0});
  EXPECT_LT(peakIn(3), 0.3F);
}

TEST_F(Walkers, RidePlatforms) {
  const Body platform = physics->addKinematic(boxAt({5, 2, 0}, {2, 1, 2}));
  walker.node()->setPosition({5, 2.6F, 0});
  play(0.5);
  platform.node()->run(sequence(moveBy({3, 2, 0}, 1), moveBy({3, -2, 0}, 1)));
  play(2.5, 144);
  EXPECT_TRUE(isNear(placeOf(walker), {11, 2.5F, 0}, 0.1F));
}

TEST_F(Walkers, PushBodiesSetOffTriggersAndBlockEachOther) {
  const Body box = physics->addDynamic(boxAt({2, 0.5F, 0}), {.mass = 10, .turns = false});
  const Body coin = physics->addTrigger(boxAt({3, 1, 0}), {.groups = {.meets = 1}});
  coin.onEnter([&](const Contact& contact) {
    if (contact.other == walker) coin.node()->remove();
  });
  walker.walk({2, 0, 0});
  play(3);
  EXPECT_GT(placeOf(box).x, 4);
  EXPECT_FALSE(coin);

  const Walker guard = physics->addWalker(space->add(), {.height = 2, .radius = 0.4F});
  walker.walk({-2, 0, 0});
  play(4);
  EXPECT_NEAR(placeOf(walker).x - placeOf(guard).x, 0.8F, 0.05F);
}

}  // namespace
}  // namespace butai::test
