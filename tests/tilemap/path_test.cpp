#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "town_fixture.hpp"

namespace butai::test {
namespace {

class Paths : public Town {
 protected:
  [[nodiscard]] MapPath between(IVec2 from, IVec2 to, const PathOptions& options = {}) const {
    return town->findPath(from, to, options);
  }

  /// The cost of reaching each cell, by Dijkstra's method on the letters. A diagonal step leads to the other cell that
  /// touches two neighbours.
  static std::map<std::pair<int, int>, double> costsFrom(IVec2 start, const tiled::Grid& grid,
                                                         const std::vector<std::string>& rows, bool diagonals) {
    const auto costOf = [&](IVec2 cell) {
      if (!tiled::CellRange{{0, 0}, IVec2(rows[0].size(), rows.size())}.contains(cell)) return 0.0;
      const char letter = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
      return letter == '.' ? 1 : letter == 'm' ? 4 : letter == '=' ? 0.5 : 0;
    };
    std::map<std::pair<int, int>, double> costs;
    std::set<std::pair<double, std::pair<int, int>>> waiting = {{0, {start.x, start.y}}};
    while (!waiting.empty()) {
      const auto [spent, place] = waiting.extract(waiting.begin()).value();
      if (!costs.emplace(place, spent).second) continue;
      const IVec2 cell(place.first, place.second);
      const std::vector<IVec2> around = grid.neighbors(cell);
      for (std::size_t i = 0; i < around.size(); ++i) {
        const IVec2 side = around[i];
        const IVec2 other = around[(i + 1) % around.size()];
        if (costOf(side) == 0) continue;
        waiting.insert({spent + costOf(side), {side.x, side.y}});
        if (!diagonals || around.size() == 6 || costOf(other) == 0) continue;
        for (const IVec2 across : grid.neighbors(side)) {
          if (across != cell && costOf(across) > 0 && std::ranges::count(grid.neighbors(other), across) > 0) {
            waiting.insert({spent + (std::numbers::sqrt2 * costOf(across)), {across.x, across.y}});
          }
        }
      }
    }
    return costs;
  }
};

TEST_F(Paths, TheyCostWhatDijkstraFindsOnEveryOrientation) {
  std::mt19937 random(3);
  for (const std::string grid :
       {"orientation='orthogonal'", "orientation='isometric'", "orientation='oblique' skewx='5'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='8'",
        "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='6'"}) {
    // Only on squares does a wall's shape fill just its cell.
    const std::string letters = mentions(grid, "orthogonal") ? ".....mm=~#" : ".....mm=~~";
    std::vector<std::string> rows(10, std::string(10, '.'));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return letters[random() % letters.size()]; });
    rows[5][4] = '.';
    open(rows, "", grid + " tilewidth='16' tileheight='16'");
    for (const bool diagonals : {false, true}) {
      const auto costs = costsFrom({4, 5}, town->map().grid, rows, diagonals);
      EXPECT_GT(costs.size(), 20U) << grid;
      const std::vector<ReachedCell> range = town->findReachable(IVec2(4, 5), {.diagonals = diagonals, .maxCost = 4.5});
      EXPECT_EQ(std::ssize(range), std::ranges::count_if(costs, [](const auto& each) { return each.second <= 4.5; }));
      for (const auto& [cell, cost] : range) ASSERT_NEAR(cost, costs.at({cell.x, cell.y}), 1e-4) << grid;
      for (int i = 0; i < 100; i += 3) {
        const IVec2 goal(i % 10, i / 10);
        const MapPath path = between({4, 5}, goal, {.diagonals = diagonals});
        ASSERT_EQ(path.reachesGoal, costs.contains({goal.x, goal.y})) << grid << " " << i;
        if (!path) continue;
        ASSERT_NEAR(path.cost, costs.at({goal.x, goal.y}), 1e-4) << grid << " " << i;
        ASSERT_EQ(path.cells.front(), IVec2(4, 5));
        ASSERT_EQ(path.cells.back(), goal);
        ASSERT_EQ(path.points.back(), town->centerOf(goal));
      }
    }
  }
}

TEST_F(Paths, OneThatCostsTooMuchEndsOnTheWayRound) {
  open({".#.", ".#.", ".m."});
  const MapPath cut = town->findPath({8, 8}, IVec2(2, 0), {.maxCost = 5});
  EXPECT_THAT(cut.cells, testing::ElementsAre(IVec2(0, 0), IVec2(0, 1), IVec2(0, 2)));
  EXPECT_EQ(cut.points.back(), town->centerOf({0, 2}));
  EXPECT_EQ(cut.cost, 2);
  EXPECT_FALSE(cut.reachesGoal);
  EXPECT_TRUE(between({0, 0}, {2, 0}, {.maxCost = 9}).reachesGoal);
  EXPECT_EQ(between({0, 0}, {2, 0}, {.maxCost = 0}).cells.size(), 1U);
  EXPECT_EQ(town->findReachable({8, 8}).size(), 7U);
  EXPECT_EQ(town->findReachable({8, 8}, {.limit = 2}).size(), 2U);
}

TEST_F(Paths, TheyRespectFencesTheBodyAndChanges) {
  open({"..|..", "..|..", "....."});
  const PathOptions straight{.diagonals = false};
  EXPECT_EQ(between({1, 0}, {2, 0}, straight).cost, 5);
  place({2, 2}, '#');
  EXPECT_FALSE(between({1, 0}, {2, 0}));
  place({2, 1}, '.');
  EXPECT_EQ(between({1, 0}, {2, 0}, straight).cost, 3);
  EXPECT_TRUE(between({0, 1}, {4, 1}, {.box = {-8, -8, 16, 16}}));
  EXPECT_FALSE(between({0, 1}, {4, 1}, {.box = {-9, -9, 18, 18}}));
  EXPECT_FALSE(between({0, 1}, {4, 1}, {.cost = [](IVec2 cell, float cost) { return cell.x == 3 ? 0 : cost; }}));
  EXPECT_FALSE(between({0, 1}, {4, 1}, {.limit = 3}));
}

TEST_F(Paths, AGoalInAWallGivesNoneOrTheNearestAndSearchesLittle) {
  std::vector<std::string> rows(40, std::string(40, '.'));
  rows[20][20] = '#';
  open(rows);
  EXPECT_FALSE(between({16, 20}, {20, 20}));
  int asked = 0;
  const MapPath path =
      between({16, 20}, {20, 20}, {.nearest = true, .cost = [&](IVec2, float cost) { return ++asked, cost; }});
  EXPECT_EQ(path.cells.back(), IVec2(19, 20));
  EXPECT_FALSE(path.reachesGoal);
  EXPECT_LT(asked, 40);
}

TEST_F(Paths, TheEndsMayLieBesideAShapeInTheMiddleOfTheirCells) {
  open({"...."},
       "<object id='1' type='Collision' x='6' width='4' height='16'/>"
       "<object id='2' type='Collision' x='54' width='4' height='16'/>");
  EXPECT_THAT(town->findPath({13, 8}, {51, 8}).points, testing::ElementsAre(Vec2(24, 8), Vec2(40, 8), Vec2(51, 8)));
  EXPECT_FALSE(town->findPath({13, 8}, {61, 8}));
  EXPECT_FALSE(town->findPath({13, 8}, {2, 8}));
}

TEST_F(Paths, AnInfiniteMapIsWalkedWhereItHasTiles) {
  open({"."}, "", std::string("infinite='1' ") + kSquareGrid);
  for (int x = -40; x <= 0; ++x) place({x, -3}, '.');
  EXPECT_EQ(between({0, -3}, {-40, -3}).cost, 40);
  ASSERT_TRUE(town->setTile("ground", {-20, -3}, {}));
  EXPECT_FALSE(between({0, -3}, {-40, -3}));
}

TEST_F(Paths, AWalkKeepsItsSpeedAtAnyFrameRateAndSetsOffTriggers) {
  open({"...", "##.", "..."}, "<object id='1' name='wire' x='32' y='20' width='16' height='1'/>");
  const Action walk = town->walk(between({0, 0}, {0, 2}), 32, {.onTurn = [this](Vec2 way) {
                                   log.push_back(std::to_string(static_cast<int>(way.x + (2 * way.y))));
                                 }});
  int trips = 0;
  town->onEnter(hero, "wire", [&](const tiled::Object&) { ++trips; });
  for (const int frames : {1, 25}) {
    log.clear();
    hero->setPosition({8, 8});
    const ActionHandle walking = hero->run(walk);
    app.step(frames, 2.5 / frames);
    EXPECT_TRUE(isAt(hero->position(), {24, 40}));
    app.step(1, 0.51);
    EXPECT_EQ(hero->position(), Vec2(8, 40));
    EXPECT_FALSE(walking);
    EXPECT_EQ(log, (Log{"1", "2", "-1"}));
  }
  EXPECT_EQ(trips, 2);
  hero->run(town->walk(between({0, 2}, {0, 0}), 32, {.onTurn = [this](Vec2) { town->remove(); }}));
  app.step(2, 1);
  EXPECT_FALSE(hero);
}

}  // namespace
}  // namespace butai::test
