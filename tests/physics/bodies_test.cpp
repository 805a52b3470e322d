#include "playground.hpp"

namespace butai::test {
namespace {

struct Bodies : Playground, testing::Test {};

TEST_F(Bodies, EachColliderComesToRestOnTheFloor) {
  const Ref<Model> tall = space->add<Model>(model::box({1, 1.5F, 1}));
  const std::vector<std::pair<Collider, float>> cases = {
      {Collider::box({1, 1, 1}), 0.5F},    {Collider::sphere(0.3F), 0.3F},
      {Collider::capsule(0.25F, 2), 1.0F}, {Collider::hull(*tall), 0.75F},
      {Collider::mesh(*tall), 0.75F},      {Collider::sphere(0.5F).movedBy({0, 0.5F, 0}), 0.0F}};
  std::vector<Body> bodies;
  for (const auto& [collider, height] : cases) {
    const Vec3 start(3 * bodies.size(), 2, 0);
    bodies.push_back(physics->addDynamic(boxAt(start), {.collider = collider, .turns = false}));
  }
  play(2);
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_NEAR(placeOf(bodies[i]).y, cases[i].second, 0.01F) << i;
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Bodies, HitStopAndASubtreesTimeScaleHoldThem) {
  const Body body = physics->addDynamic(boxAt({0, 50, 0}));
  scene->freeze(0.5);
  play(0.5);
  EXPECT_EQ(placeOf(body).y, 50);
  space->setSubtreeTimeScale(0.5);
  play(2);
  EXPECT_NEAR(placeOf(body).y, 45, 0.3F);
}

TEST_F(Bodies, AMirroredMeshUnderAScaledParentHoldsWhatFallsOnIt) {
  const Ref<Node> group = space->add();
  group->setScale({-4, 2, 4});
  const Ref<Model> ground = group->add<Model>(model::plane());
  ground->setPosition({0, 1, 0});
  physics->addStatic(ground, {.collider = Collider::mesh(*ground)});
  const Ref<Model> box = group->add<Model>(model::box());
  box->setPosition({0.25F, 3, 0});
  box->setRotation({0, 90, 0});
  physics->addDynamic(box);
  play(2);
  EXPECT_TRUE(isNear(box->position3(), {0.25F, 1.5F, 0}, 0.02F));
  EXPECT_TRUE(isNear(box->localTransform().x, {0, 0, -1}, 0.02F));
}

TEST(BodiesInTime, APileFallsAlikeAtAnyFrameRate) {
  const auto topAfter = [](double fps) {
    const Playground world;
    Body top;
    for (const float level : {1.0F, 2.0F, 3.0F})
      top = world.physics->addDynamic(world.boxAt({level * 0.6F, level * 1.2F, 0}));
    top.setSpin({10, 200, 30});
    world.play(2, fps);
    return placeOf(top);
  };
  EXPECT_LT(topAfter(60).y, 1.6F);
  for (const double fps : {1.0, 25.0, 144.0}) EXPECT_TRUE(isNear(topAfter(fps), topAfter(60), 1e-5F)) << fps;
}

TEST_F(Bodies, NodesMoveEvenlyBetweenSteps) {
  const Body body = physics->addDynamic(boxAt({0, 5, 0}), {.mass = 2, .gravityScale = 0, .damping = 0});
  body.applyImpulse({12, 0, 0});
  EXPECT_TRUE(isNear(body.velocity(), {6, 0, 0}));
  play(0.1);
  for (int frame = 0; frame < 10; ++frame) {
    const float before = placeOf(body).x;
    scene->update(1.0 / 200);
    EXPECT_NEAR(placeOf(body).x - before, 0.03F, 1e-4F);
  }
  body.setForce({0, 0, 4});
  play(1);
  EXPECT_TRUE(isNear(body.velocity(), {6, 0, 2}, 1e-3F));
  body.applyImpulse({0, 0, -1}, placeOf(body) + Vec3(0.5F, 0, 0));
  EXPECT_GT(body.spin().y, 45);
}

TEST_F(Bodies, ATouchEntersOnceOutlastsSleepAndEndsOnLeaving) {
  const Body box = physics->addDynamic(boxAt({0, 5.5F, 0}), {.damping = 0});
  std::vector<Contact> entered;
  int exits = 0;
  box.onEnter([&](const Contact& contact) { entered.push_back(contact); });
  box.onExit([&](const Contact& contact) { exits += contact.other == floor ? 1 : 0; });
  play(5);
  ASSERT_EQ(entered.size(), 1U);
  EXPECT_TRUE(entered[0].other == floor);
  EXPECT_TRUE(isNear(entered[0].normal, {0, 1, 0}, 1e-3F));
  EXPECT_NEAR(entered[0].point.y, 0, 0.03F);
  EXPECT_NEAR(entered[0].speed, 10, 0.3F);
  EXPECT_EQ(exits, 0);
  EXPECT_TRUE(floor.touching() == std::vector{box});

  box.node()->setPosition({0, 1, 0});
  play(0.1);
  EXPECT_EQ(exits, 1);
  play(3);
  floor.node()->remove();
  play(1);
  EXPECT_EQ(entered.size(), 2U);
  EXPECT_EQ(exits, 2);
  EXPECT_LT(placeOf(box).y, -4) << "it wakes when its floor goes";
}

TEST_F(Bodies, ATriggerNoticesWhatMovesAndStopsNothing) {
  const Body zone = physics->addTrigger(boxAt({0, 1, 0}, Vec3(3)));
  physics->addTrigger(boxAt({0, 1, 0}));
  const Body box = physics->addDynamic(boxAt({0, 5, 0}));
  std::string log;
  zone.onEnter([&](const Contact& contact) { log += contact.other == box ? "in " : "other "; });
  zone.onExit([&](const Contact& /*contact*/) { log += "out "; });
  play(4);
  EXPECT_EQ(log, "in ");
  EXPECT_NEAR(placeOf(box).y, 0.5F, 0.01F);
  zone.node()->run(sequence(moveBy({10, 0, 0}, 0.5), moveBy({-10, 0, 0}, 0.5)));
  play(3);
  EXPECT_EQ(log, "in out in ");
}

TEST_F(Bodies, AKinematicPlatformMovedByAnActionCarriesItsLoad) {
  const Body platform = physics->addKinematic(boxAt({0, 2, 0}, {4, 1, 4}), {.friction = 1});
  const Body box = physics->addDynamic(boxAt({0, 3, 0}), {.friction = 1});
  play(2);
  platform.node()->run(ease(moveBy({4, 1, 0}, 4), Ease::InOutSine));
  play(5, 144);
  EXPECT_TRUE(isNear(placeOf(box), {4, 4, 0}, 0.05F));
  EXPECT_TRUE(isNear(platform.velocity(), Vec3(0)));
}

TEST_F(Bodies, GroupsLetBodiesPassAndAFastOneDoesNotTunnel) {
  physics->addStatic(boxAt({0, 3, 0}, {10, 0.05F, 10}), {.groups = {.in = 2}});
  const Body ghost = physics->addDynamic(boxAt({2, 5, 0}), {.groups = {.meets = 1}});
  const Body bullet = physics->addDynamic(boxAt({-2, 20, 0}), {.collider = Collider::sphere(0.1F)});
  bullet.setVelocity({0, -300, 0});
  play(2);
  EXPECT_NEAR(placeOf(ghost).y, 0.5F, 0.01F);
  EXPECT_NEAR(placeOf(bullet).y, 3.125F, 0.01F);
}

TEST_F(Bodies, RaysReportTheNearestBody) {
  const Body box = physics->addDynamic(boxAt({0, 2, 0}), {.groups = {.in = 2}});
  const Body zone = physics->addTrigger(boxAt({0, 4, 0}));
  const Ray down{{0, 10, 0}, {0, -2, 0}};
  const std::optional<BodyHit> hit = physics->raycast(down);
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->body == box && hit->node == box.node());
  EXPECT_TRUE(isNear(hit->point, {0, 2.5F, 0}));
  EXPECT_TRUE(isNear(hit->normal, {0, 1, 0}));
  EXPECT_NEAR(hit->distance, 3.75F, 1e-4F);
  EXPECT_FALSE(physics->raycast(down, {.distance = 3}));
  EXPECT_TRUE(physics->raycast(down, {.groups = 1})->body == floor);
  EXPECT_TRUE(physics->raycast(down, {.triggers = true})->body == zone);
  EXPECT_TRUE(physics->raycast({{0, 2, 0}, {0, -1, 0}})->body == floor);
}

TEST_F(Bodies, AHandlerMayRemoveAnythingAndHandlesStayHarmless) {
  const Body box = physics->addDynamic(boxAt({0, 1, 0}));
  box.onEnter([=, this](const Contact& contact) {
    contact.other.remove();
    box.remove();
    physics->addDynamic(boxAt({0, 9, 0}));
    physics->remove();
  });
  box.onEnter([](const Contact& /*contact*/) { ADD_FAILURE() << "its body is gone"; });
  play(1);
  EXPECT_FALSE(box || floor || physics);
  EXPECT_TRUE(box.node());
  box.applyImpulse({1, 0, 0});
  EXPECT_EQ(box.velocity(), Vec3(0));
  EXPECT_FALSE(physics->addStatic(box.node()) || physics->raycast({}) || Walker().jump(1));
}

TEST_F(Bodies, SenselessInputIsAWarningOrIgnored) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const Ref<Node> empty = space->add();
  empty->setName("ghost");
  EXPECT_FALSE(physics->addDynamic(empty));
  EXPECT_FALSE(physics->addDynamic(boxAt({}), {.mass = 0}));
  EXPECT_FALSE(physics->addDynamic(empty, {.collider = Collider::sphere(kNan)}));
  EXPECT_FALSE(physics->addDynamic(empty, {.collider = Collider::hull({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}})}));
  EXPECT_FALSE(physics->addStatic(
      empty, {.collider = Collider::mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 7}})}));
  EXPECT_FALSE(physics->addWalker(empty, {.height = -1}));
  EXPECT_FALSE(physics->addStatic(scene->root().add<Model>(model::box())));
  const Ref<Physics> small = space->add<Physics>({.maxBodies = 1});
  EXPECT_TRUE(small->addStatic(boxAt({})));
  EXPECT_FALSE(small->addStatic(boxAt({})));
  ASSERT_EQ(warnings.size(), 8U);
  EXPECT_EQ(warnings[0].place, "node \"ghost\"");
  EXPECT_EQ(warnings[7].code, ErrorCode::LimitExceeded);

  const Body box = physics->addDynamic(boxAt({0, 1, 0}));
  box.setVelocity(Vec3(kNan));
  box.node()->setPosition(Vec3(kNan));
  play(1);
  EXPECT_TRUE(isNear(placeOf(box), {0, 0.5F, 0}, 0.01F));
}

}  // namespace
}  // namespace butai::test
