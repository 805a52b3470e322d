// Physics in a 2D layer: in pixels, with y down.

#include "butai/scene/shape.hpp"
#include "butai/tiled/map.hpp"
#include "playground.hpp"

namespace butai::test {
namespace {

struct InThePlane : BareScene, testing::Test {
  [[nodiscard]] Ref<Node> squareAt(Vec2 position) const {
    const Ref<Shape> square = scene->root().add<Shape>(Figure::rectangle({-10, -10, 20, 20}));
    square->setPosition(position);
    return square;
  }

  Ref<Physics> physics = scene->root().add<Physics>();
};

TEST_F(InThePlane, BodiesStayInItAndKeepTheirNodesDepthAndFacing) {
  physics->addStatic(squareAt({0, 110}), {.collider = Collider::box({2000, 20})});
  const Ref<Node> square = squareAt({0, 0});
  square->setRotation(30);
  square->setScale({-1, 1});
  physics->addDynamic(square).applyImpulse({50, 0, 500}, {0, -10, 10});
  const Ref<Model> prop = scene->root().add<Model>(model::box(Vec3(40)));
  prop->setPosition({300, 0, -80});
  prop->setRotation({0, 40, 0});
  physics->addDynamic(prop);
  play(4);
  EXPECT_NEAR(square->position().y, 90, 0.5F);
  EXPECT_NEAR(std::remainder(square->rotation(), 90), 0, 1.5F);
  EXPECT_TRUE(square->localTransform().isFlat());
  EXPECT_TRUE(isNear(prop->position3(), {300, 80, -80}, 0.5F));
  EXPECT_TRUE(isNear(prop->rotation3(), {0, 40, 0}, 1));
}

TEST_F(InThePlane, SpinTurnsAsANodesRotationDoes) {
  const Body body = physics->addDynamic(squareAt({0, 0}), {.gravityScale = 0, .damping = 0});
  body.setSpin({0, 0, 60});
  play(61.0 / 60);
  EXPECT_NEAR(body.node()->rotation(), 60, 0.01F);
}

TEST_F(InThePlane, ATiledMapsShapesHoldBodiesAndAWalker) {
  MemoryFiles files;
  files.add("level.tmx", R"(<map orientation="orthogonal" width="6" height="1" tilewidth="50" tileheight="50">
    <tileset firstgid="1" name="ground" tilewidth="50" tileheight="50" tilecount="1" columns="1">
      <image source="ground.png" width="50" height="50"/>
      <tile id="0"><objectgroup><object id="1" width="50" height="50"/></objectgroup></tile>
    </tileset>
    <layer id="1" name="floor" width="6" height="1"><data encoding="csv">1,1,1,1,1,1</data></layer>
    <objectgroup id="2" name="Collision">
      <object id="1" x="400" y="0"><polygon points="0,0 20,0 20,80 80,80 80,0 100,0 100,100 0,100"/></object>
      <object id="2" x="600" y="30"><polyline points="100,0 50,0 0,0"/></object>
      <object id="3" x="280" y="-200" width="20" height="200"/>
    </objectgroup></map>)");
  const Result<tiled::Map> map = tiled::Map::load("level.tmx", {.files = &files});
  ASSERT_TRUE(map) << map.error().message();
  const Ref<Node> level = scene->root().add();
  level->setPosition({0, 100});
  const std::vector<Body> shapes = physics->addMap(level, map->collisionShapes());
  ASSERT_EQ(shapes.size(), 4U);

  const Body inCup = physics->addDynamic(squareAt({450, 0}));
  const Body onLine = physics->addDynamic(squareAt({650, 0}), {.collider = Collider::sphere(10)});
  const Walker walker = physics->addWalker(squareAt({30, 50}), {.height = 60, .radius = 15});
  walker.walk({200, 0});
  play(3);
  EXPECT_TRUE(isNear(placeOf(inCup), {450, 170, 0}, 1));
  EXPECT_TRUE(isNear(placeOf(onLine), {650, 120, 0}, 1));
  EXPECT_TRUE(isNear(placeOf(walker), {265, 100, 0}, 1));
  ASSERT_TRUE(walker.jump(49));
  play(1.0 / 3);
  EXPECT_NEAR(placeOf(walker).y, 51, 0.5F);

  const std::optional<BodyHit> hit = physics->raycast({{100, 0, 0}, {0, 1, 0}});
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->body == shapes[0]);
  EXPECT_TRUE(isNear(hit->point, {100, 100, 0}, 0.01F));
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace butai::test
