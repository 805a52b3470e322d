// Actions in great numbers, and nested to great depths.

#include <gtest/gtest.h>

#include "support/bare_scene.hpp"

namespace butai {
namespace {

struct Growth : testing::Test, test::BareScene {
  Ref<Node> node = scene->root().add();
  int calls = 0;
  Action count = call([this] { ++calls; });
};

// With as little as 100 bytes of stack for each level, this many would overflow the 8 MB that Linux gives.
constexpr int kDepth = 100'000;

TEST_F(Growth, AnActionBuiltUpStepByStepRunsAndIsFreed) {
  Action growing;
  for (int i = 0; i < kDepth; ++i) growing = sequence(growing, moveBy({1, 0}, 1e-5));
  node->run(std::exchange(growing, {}));
  play(0.5);
  EXPECT_NEAR(node->position().x, kDepth / 2.0, 0.2);
  play(0.6);
  EXPECT_EQ(node->position().x, kDepth);
  EXPECT_FALSE(node->hasActions());
}

TEST_F(Growth, EveryKindOfGroupNestsToAnyDepth) {
  Action growing;
  for (int i = 0; i < kDepth / 2; ++i) {
    growing = ease(speed(repeat(parallel(sequence(count, growing), wait(0.1)), 1), 1), Ease::InQuad);
  }
  const ActionHandle first = node->run(growing);
  const ActionHandle second = node->run(std::exchange(growing, {}));
  play(0.05);
  second.cancel();
  play(0.05);
  EXPECT_EQ(calls, kDepth);
  EXPECT_FALSE(first.running());
}

/// Each pass holds a copy of the token.
Action countEvery(Seconds interval, const Action& count, const std::shared_ptr<int>& token = {}) {
  return sequence(count, wait(interval), lazy([=](Node&) { return countEvery(interval, count, token); }));
}

TEST_F(Growth, AnActionThatGoesOnByMakingItselfAgainKeepsItsSize) {
  const auto token = std::make_shared<int>();
  node->run(ease(countEvery(1e-4, count, token), Ease::InQuad));
  play(1.99995);
  EXPECT_EQ(calls, 20'000);
  EXPECT_EQ(token.use_count(), 3);  // This test's, the first pass's and the present one's.
}

TEST_F(Growth, OneOfNoLengthDoesNotHang) {
  node->run(countEvery(0, count));
  scene->update(0.0015);
  EXPECT_GT(calls, 2000);
  EXPECT_TRUE(node->hasActions());
}

TEST_F(Growth, ThousandsOfTimersComeInOrderAndSeeTheirMoments) {
  constexpr int kTimers = 10'000;
  std::vector<float> seen;
  const Action look = call([&](Node& self) { seen.push_back(self.position().x); });
  std::vector<Action> together;
  for (int i = kTimers; i > 0; --i) {
    const Action timer = sequence(wait(static_cast<double>(i) / kTimers), look);
    if (i % 2 == 0) {
      node->run(timer);
    } else {
      together.push_back(timer);
    }
  }
  node->run(parallel(together));
  node->run(moveBy({kTimers, 0}, 1));
  play(1, 4);
  ASSERT_EQ(seen.size(), std::size_t{kTimers});
  for (std::size_t i = 0; i < seen.size(); ++i) ASSERT_NEAR(seen[i], static_cast<double>(i + 1), 0.01);
}

TEST_F(Growth, AMomentThatNothingLooksAtCostsOtherTweensNothing) {
  constexpr int kTweens = 1000;
  for (int i = 1; i <= kTweens; ++i) node->run(tween(i * 1e-3, [this](double) { ++calls; }));
  scene->update(2);
  EXPECT_EQ(calls, 2 * kTweens);
}

}  // namespace
}  // namespace butai
