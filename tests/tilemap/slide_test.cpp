#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "support/allocations.hpp"
#include "town_fixture.hpp"

namespace butai::test {
namespace {

constexpr Rect kFeet{-5, -12, 10, 12};
constexpr SlideOptions kFromAbove{.box = kFeet};
constexpr SlideOptions kFromTheSide{.box = kFeet, .sideView = true};
constexpr double kTick = 1.0 / 60;

class Sliding : public Town {
 protected:
  /// A frame of a platformer.
  SlideResult run(float speed, const SlideOptions& options = kFromTheSide) {
    const SlideResult moved = town->moveAndSlide(hero, {speed, fall + 20}, kTick, options);
    fall = moved.velocity.y;
    return moved;
  }

  /// Whether the box, less a hair, meets an edge of a shape or lies in one. It clips each edge to the box.
  static bool isInside(Vec2 position, const std::vector<tiled::CollisionShape>& shapes) {
    const Rect box = Rect::between(position + kFeet.low() + 0.02F, position + kFeet.high() - 0.02F);
    for (const tiled::CollisionShape& shape : shapes) {
      if (shape.oneWay || !shape.bounds.overlaps(box)) continue;
      for (std::size_t i = shape.closed ? 0 : 1; i < shape.points.size(); ++i) {
        const Vec2 a = shape.points[(i + shape.points.size() - 1) % shape.points.size()];
        const Vec2 way = shape.points[i] - a;
        float first = 0;
        float last = 1;
        for (const int axis : {0, 1}) {
          const float low = (box.low()[axis] - a[axis]) / way[axis];
          const float high = (box.high()[axis] - a[axis]) / way[axis];
          first = std::max(first, std::min(low, high));
          last = std::min(last, std::max(low, high));
        }
        if (first < last) return true;
      }
      if (shape.closed &&
          tiled::Object{.shape = tiled::Shape::Polygon, .points = shape.points}.contains(box.center())) {
        return true;
      }
    }
    return false;
  }

  float fall = 0;
};

TEST_F(Sliding, ItStopsAtAWallAndKeepsTheRestOfItsMotion) {
  open({"...#", "...#", "...#", "...#"});
  hero->setPosition({20, 20});
  const SlideResult moved = town->moveAndSlide(hero, {100, 30}, 1, kFromAbove);
  EXPECT_TRUE(isAt(hero->position(), {43, 50}));
  EXPECT_EQ(moved.velocity, Vec2(0, 30));
  EXPECT_EQ(moved.normal, Vec2(-1, 0));
  EXPECT_TRUE(moved.onWall && !moved.onFloor);
  EXPECT_EQ(moved.tile, town->map().tile("tiles", 1));
  EXPECT_EQ(town->slide({20, 20}, {100, 0}, 1, {.box = kFeet, .ignore = "Wall"}).position, Vec2(120, 20));
  EXPECT_EQ(town->slide({20, 20}, {100, 0}, 1, {.box = kFeet, .layer = "things"}).position, Vec2(120, 20));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Sliding, NothingTunnelsThroughALine) {
  open({"..|.", "..|."});
  for (const float speed : {100.0F, 1e4F, 1e7F}) {
    EXPECT_TRUE(isAt(town->slide({8, 20}, {speed, 0}, 1, kFromAbove).position, {27, 20})) << speed;
    EXPECT_TRUE(isAt(town->slide({60, 16}, {-speed, 0}, 1).position, {32, 16}, 0.1F)) << speed;
  }
}

TEST_F(Sliding, ABoxFitsAGapOfItsOwnWidth) {
  open({"#.#", "#.#", "#.#"});
  EXPECT_TRUE(isAt(town->slide({16, -20}, {3, 40}, 1, {.box = {0, 0, 16, 16}}).position, {19, -16}));
  EXPECT_TRUE(isAt(town->slide({16, 0}, {3, 30}, 1, {.box = {0, 0, 16, 16}}).position, {16, 30}));
}

TEST_F(Sliding, NoSeamCatchesABoxThatPressesOnAFloorOrAWall) {
  std::vector<std::string> rows(20, "#" + std::string(19, '.'));
  rows.back() = std::string(20, '#');
  open(rows);
  std::mt19937 random(1);
  for (int i = 0; i < 400; ++i) {
    // Many begin or end just at a seam.
    const float start = 100 + static_cast<float>(random() % 64);
    const float along = static_cast<float>(static_cast<int>(random() % 65) - 32) / (i % 2 == 0 ? 1.0F : 7.3F);
    const float press = static_cast<float>(1 + (random() % 500)) / 10;
    const SlideOptions& options = i % 4 < 2 ? kFromAbove : kFromTheSide;
    const SlideResult onFloor = town->slide({start, 304}, {along, press}, 1, options);
    ASSERT_TRUE(isAt(onFloor.position, {start + along, 304})) << i;
    ASSERT_TRUE(isAt(onFloor.velocity, {along, 0})) << i;
    const SlideResult onWall = town->slide({21, start}, {-press, along}, 1, options);
    ASSERT_TRUE(isAt(onWall.position, {21, start + along})) << i;
    ASSERT_FALSE(onWall.onFloor || onWall.onCeiling) << i;
  }
}

TEST_F(Sliding, ItRunsOverAHillAtAnEvenSpeedAndStandsOnItsSide) {
  open({"............", ".../##\\.....", "../####\\....", "############"});
  for (const float speed : {60.0F, -97.3F, 413.0F, -2400.0F}) {
    hero->setPosition({speed > 0 ? 8 : 170, 48});
    float top = 48;
    for (int frame = 0; frame < static_cast<int>(160 * 60 / std::abs(speed)); ++frame) {
      const float before = hero->position().x;
      const SlideResult moved = run(speed);
      ASSERT_TRUE(moved.onFloor && !moved.onWall) << speed << " at " << before;
      ASSERT_NEAR(moved.position.x, before + (speed / 60), 1e-3) << speed;
      top = std::min(top, moved.position.y);
    }
    EXPECT_NEAR(top, 16, 0.01);
    EXPECT_NEAR(hero->position().y, 48, 0.01);
  }
  hero->setPosition({40, 0});
  for (int frame = 0; frame < 60; ++frame) run(0);
  EXPECT_TRUE(isAt(hero->position(), {40, 35}));
}

TEST_F(Sliding, NoSeamCatchesItOnAFaintSlopeWhereFloatsAreCoarse) {
  std::mt19937 random(4);
  for (const float rise : {-0.006F, 0.009F}) {
    std::string pieces;
    for (int i = 0; i < 12; ++i) {
      pieces += "<object type='Collision' x='" + std::to_string(30000 + (16 * i)) + "' y='" +
                std::to_string(33000 + (16 * static_cast<float>(i) * rise)) + "'><polygon points='0,0 16," +
                std::to_string(16 * rise) + " 16,60 0,60'/></object>";
    }
    open({"."}, pieces);
    Vec2 at = town->slide({30096, 32990}, {0, 99}, 1, kFromTheSide).position;
    for (int i = 0; i < 600; ++i) {
      const float step = (static_cast<float>(random() % 1801) / 100) - 9;
      if (std::abs(at.x + step - 30096) > 80) continue;
      const SlideResult moved = town->slide(at, {step, 1}, 1, kFromTheSide);
      ASSERT_TRUE(moved.onFloor && !moved.onWall) << rise << " " << i;
      ASSERT_NEAR(moved.position.x, at.x + step, 0.05) << rise << " " << i;
      at = moved.position;
    }
  }
}

TEST_F(Sliding, ASteepSlopeIsAWallThatItSlidesDown) {
  open({"..../", ".../#", "../##", "#####"});
  const SlideOptions options{.box = kFeet, .sideView = true, .steepestFloor = 30};
  hero->setPosition({60, 0});
  for (int frame = 0; frame < 90; ++frame) {
    const float before = hero->position().y;
    ASSERT_GE(run(100, options).position.y, before - 1e-3F);
  }
  EXPECT_TRUE(isAt(hero->position(), {27, 48}));
  const SlideResult moved = run(100, options);
  EXPECT_TRUE(moved.onFloor && moved.onWall);
}

TEST_F(Sliding, AOneWayPlatformHoldsOnlyFromAbove) {
  open({"####", "....", "....", ".--.", "....", "####"});
  EXPECT_EQ(town->slide({0, 56}, {60, 0}, 1, kFromTheSide).position, Vec2(60, 56));
  EXPECT_TRUE(isAt(town->slide({32, 50}, {0, 1e4}, 1, kFromTheSide).position, {32, 80}));
  hero->setPosition({32, 80});
  const SlideResult jumped = town->moveAndSlide(hero, {0, -500}, 1, kFromTheSide);
  EXPECT_TRUE(jumped.onCeiling && jumped.velocity.y == 0);
  EXPECT_TRUE(town->moveAndSlide(hero, {0, 1e4}, 1, kFromTheSide).onFloor);
  for (int frame = 0; frame < 20; ++frame) ASSERT_TRUE(run(frame < 10 ? 60 : -60).onFloor);
  EXPECT_TRUE(isAt(hero->position(), {32, 48}));

  EXPECT_FALSE(run(0, {.box = kFeet, .sideView = true, .dropsThrough = true}).onFloor);
  for (int frame = 0; frame < 30; ++frame) run(0);
  EXPECT_TRUE(isAt(hero->position(), {32, 80}));
}

TEST_F(Sliding, RandomMovesNeverEndInAShapeOrLeaveAFence) {
  const std::string shapes =
      "<object id='1' type='Collision'><polyline points='3,5 150,-9.3 171,80 140,131 9,120 20,60 3,5'/></object>"
      "<object id='2' type='Collision' x='100' y='20' width='30' height='17' rotation='20'><ellipse/></object>"
      "<object id='3' type='Collision' x='90' y='70'><polygon points='0,0 50,3 12,9 47,40 -3,30'/></object>";
  open({"..........", "..........", "...#\\.....", "..........", "../|.-....", "..#.......", ".........."}, shapes);
  const std::vector<tiled::CollisionShape> all = town->map().collisionShapes();
  const tiled::Object fence{.shape = tiled::Shape::Polygon, .points = town->map().object(1)->points};
  std::mt19937 random(2);
  const auto any = [&](float most) { return most * ((static_cast<float>(random() % 2001) / 1000) - 1); };
  hero->setPosition({40, 24});
  int moves = 0;
  for (int i = 0; i < 1200; ++i) {
    const Vec2 before = hero->position();
    const float most = i % 50 == 0 ? 2000 : i % 3 == 0 ? 0.02F : 40;
    const Vec2 after = town->moveAndSlide(hero, {any(most), any(most)}, 1, i % 2 ? kFromAbove : kFromTheSide).position;
    ASSERT_FALSE(isInside(after, all)) << i;
    ASSERT_TRUE(fence.contains(after + kFeet.center())) << i;
    moves += after != before ? 1 : 0;
  }
  EXPECT_GT(moves, 900);
}

TEST_F(Sliding, ItFollowsChangesAndLeavesAWallThatIsPutOnIt) {
  open({"....", "....", "...."});
  hero->setPosition({26, 30});
  EXPECT_FALSE(town->moveAndSlide(hero, {0, 0}, kTick, kFromAbove).onWall);
  place({1, 1}, '#');
  EXPECT_TRUE(isAt(town->moveAndSlide(hero, {0, 0}, kTick, kFromAbove).position, {37, 30}));
  saveTown({"....", "...#", "...."});
  reload();
  EXPECT_TRUE(isAt(town->moveAndSlide(hero, {99, 0}, 1, kFromAbove).position, {43, 30}));
}

TEST_F(Sliding, ANodeOutsideAScaledMapMovesInTheMapsPixels) {
  open({"...#", "...#"});
  town->setScale(2);
  town->setPosition({100, 0});
  const Ref<Node> outsider = stage().add();
  outsider->setPosition({120, 40});
  EXPECT_TRUE(isAt(town->moveAndSlide(outsider, {500, 0}, 1, kFromAbove).position, {43, 20}));
  EXPECT_TRUE(isAt(outsider->position(), {186, 40}));
}

TEST_F(Sliding, ItCrossesFromMapToMapOfAWorld) {
  saveTown({"...", "###"});
  save("a.world", R"({"type": "world", "maps": [{"fileName": "town.tmx"}, {"fileName": "town.tmx", "x": 48}]})");
  const Ref<TileWorld> world = stage().add<TileWorld>("a.world");
  hero = world->layerNode("ground")->add();
  hero->setPosition({10, 16});
  EXPECT_TRUE(world->moveAndSlide(hero, {70, 50}, 1, kFromTheSide).onFloor);
  EXPECT_TRUE(isAt(hero->position(), {80, 16}));
}

TEST_F(Sliding, MistakesAreWarnedOfOnce) {
  open({".."});
  for (int i = 0; i < 2; ++i) {
    town->moveAndSlide(hero, {std::numeric_limits<float>::quiet_NaN(), 0}, kTick);
    town->moveAndSlide(hero, {0, 0}, kTick, {.layer = "grund"});
  }
  EXPECT_EQ(hero->position(), Vec2(0, 0));
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("finite"), testing::HasSubstr("\"ground\"")));
}

TEST_F(Sliding, ASteadyFrameAllocatesNothing) {
  open({"......", "../#\\.", "######"}, "<object id='1' name='spot' x='40' width='9' height='40'/>");
  town->layerNode("ground")->setSortsByY(true);
  int visits = 0;
  town->onEnter(hero, "spot", [&](const tiled::Object&) { ++visits; });
  const auto lap = [&] {
    hero->setPosition({8, 32});
    for (int frame = 0; frame < 20; ++frame) {
      run(240);
      app.step();
    }
  };
  lap();
  const std::size_t before = allocations().calls;
  lap();
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(visits, 2);
}

}  // namespace
}  // namespace butai::test
