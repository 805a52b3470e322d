#include <stdexcept>

#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/bare_scene.hpp"

namespace butai {
namespace {

using namespace std::chrono_literals;

struct Actions : testing::Test, test::BareScene {
  Action counting() {
    return call([this] { ++calls; });
  }

  Ref<Node> node = scene->root().add();
  int calls = 0;
};

/// Each of these runs at several frame rates.
struct AnyRate : Actions, testing::WithParamInterface<double> {
  void play(double seconds) const { BareScene::play(seconds, GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Fps, AnyRate, testing::Values(1.0, 7.3, 60.0, 144.0));

TEST_P(AnyRate, FiftyRepeatsMakeFiftyCalls) {
  const ActionHandle handle = node->run(repeat(sequence(counting(), wait(1.0 / 50)), 50));
  play(1);
  EXPECT_EQ(calls, 50);
  EXPECT_FALSE(handle.running());
}

TEST_P(AnyRate, AnEndlessRepeatOfNoLengthDoesNotHang) {
  node->run(repeatForever(counting()));
  node->run(repeatForever(sequence()));
  node->run(repeatForever(moveBy({1, 0}, 1e-30)));
  play(0.9995);
  EXPECT_EQ(calls, 1000);
  EXPECT_EQ(node->position().x, 1000);
}

TEST_P(AnyRate, AnActionThatStartsItselfDoesNotHang) {
  Action again;
  again = call([&] {
    ++calls;
    node->run(again);
  });
  node->run(again);
  play(0.0995);
  EXPECT_EQ(calls, 1700);
}

TEST_P(AnyRate, LeftOverTimeGoesToWhatFollows) {
  node->run(sequence(moveBy({100, 0}, 300ms), moveTo({0, 50}, 0.4), speed(rotateBy(90, 2s), 2)));
  play(0.5);
  EXPECT_EQ(node->position(), Vec2(50, 25));
  play(0.7);
  EXPECT_NEAR(node->position().x, 0, 1e-9);
  EXPECT_EQ(node->rotation(), 45);
}

TEST_P(AnyRate, ACallSeesItsOwnMoment) {
  std::vector<float> seen;
  const Action look = call([&](Node& self) { seen.push_back(self.position().x); });
  node->run(moveBy({0.5F, 0}, 0.5));
  node->run(parallel(sequence(wait(0.75), look), sequence(wait(0.25), look), moveBy({100, 0}, 1s)));
  play(1);
  EXPECT_EQ(seen, (std::vector<float>{25.25F, 75.5F}));
}

TEST_P(AnyRate, CallsOnDifferentNodesComeInTheOrderOfTime) {
  std::string order;
  const Ref<Node> other = scene->root().add();
  node->run(sequence(wait(0.52), call([&] { order += 'b'; })));
  other->run(sequence(wait(0.5), call([&] {
                        order += 'a';
                        node->run(moveBy({100, 0}, 1s));
                      })));
  play(1);
  EXPECT_EQ(order, "ab");
  EXPECT_EQ(node->position().x, 50);
}

TEST_P(AnyRate, ACancelOrChangeOfSpeedInACallTakesEffectAtThatMoment) {
  const Ref<Node> other = scene->root().add();
  const ActionHandle moving = node->run(moveBy({100, 0}, 1s));
  const ActionHandle turning = node->run(rotateBy(100, 1s));
  other->run(sequence(wait(0.25), call([=] {
                        moving.cancel();
                        turning.setTimeScale(0.5);
                      })));
  play(1);
  EXPECT_EQ(node->position().x, 25);
  EXPECT_EQ(node->rotation(), 62.5F);
}

TEST_P(AnyRate, ByAddsToOtherChangesAndToTakesOver) {
  const auto hop = [](double t) { return 4 * t * (1 - t); };
  node->run(parallel(moveTo({100, 0}, 1s), ease(moveBy({0, -40}, 1s), hop)));
  node->run(scaleTo(3, 2s));
  node->run(sequence(wait(0.5), scaleTo(1, 0.25)));
  play(0.5);
  EXPECT_EQ(node->position(), Vec2(50, -40));
  play(2);
  EXPECT_NEAR(node->position().y, 0, 1e-9);
  EXPECT_EQ(node->scale3(), Vec3(1));
}

TEST_P(AnyRate, SmallStepsDoNotDrift) {
  node->setPosition({100'000, 0});
  node->run(repeatForever(parallel(moveBy({0.1F, 0}, 1s), rotateBy({0, 90, 0}, 1s))));
  play(100);
  EXPECT_EQ(node->position().x, 100'010);
  EXPECT_EQ(node->rotation3(), Vec3(0, 9000, 0));
}

TEST_F(Actions, EachKindArrives) {
  node->setPosition({1, 2, 3});
  node->setRotation({10, 20, 30});
  node->setScale(2);
  node->run(parallel(moveTo({5, 6}, 1s), rotateTo(90, 1s), scaleBy({-1, 3}, 1s), skewTo({4, 8}, 1s), fadeOut(1s),
                     tintTo({1, 0, 0.5F}, 1s)));
  play(1);
  EXPECT_EQ(node->position3(), Vec3(5, 6, 3));
  EXPECT_EQ(node->rotation3(), Vec3(10, 20, 90));
  EXPECT_EQ(node->scale3(), Vec3(-2, 6, 2));
  EXPECT_EQ(node->opacity(), 0);
  EXPECT_EQ(node->color(), (Color{1, 0, 0.5F}));
  node->run(parallel(moveBy({1, 1, 1}, 1s), rotateTo({0, 45, 0}, 1s), scaleTo({1, 2, 3}, 1s), skewBy({1, 1}, 0s)));
  play(1);
  EXPECT_EQ(node->position3(), Vec3(6, 7, 4));
  EXPECT_EQ(node->rotation3(), Vec3(0, 45, 0));
  EXPECT_EQ(node->scale3(), Vec3(1, 2, 3));
  EXPECT_EQ(node->skew(), Vec2(5, 9));
  EXPECT_FALSE(node->hasActions());
}

TEST_F(Actions, RotateToTakesTheShorterWay) {
  node->setRotation(350);
  node->run(rotateTo(30, 1s));
  play(0.5);
  EXPECT_EQ(node->rotation(), 10);
}

TEST_F(Actions, ByKeepsWhatTheGameSets) {
  node->run(moveBy({100, 0}, 1s));
  play(0.5);
  node->setPosition({1000, 7});
  play(0.5);
  EXPECT_EQ(node->position(), Vec2(1050, 7));
}

TEST_F(Actions, BlinkIsASmoothPulseThatACancelTakesBack) {
  node->setOpacity(0.5F);
  node->run(repeatForever(parallel(blink(2s, {.times = 2}))));
  play(0.25);
  EXPECT_NEAR(node->opacity(), 0.25, 1e-6);
  play(0.25);
  EXPECT_NEAR(node->opacity(), 0, 1e-6);
  play(1.7);
  node->cancelActions();
  EXPECT_EQ(node->opacity(), 0.5F);
}

TEST_F(Actions, TweensAnyValue) {
  int score = 0;
  Vec2 point{0, 0};
  Color color;
  node->run(parallel(tween(0, 1001, 1s, [&](int value) { score = value; }),
                     ease(tween(Vec2(0), {8, 16}, 1s, [&](Vec2 value) { point = value; }), Ease::InQuad),
                     tween(Color{}, {0, 1, 0}, 1s, [&](Color value) { color = value; })));
  play(0.25, 4);
  EXPECT_EQ(score, 250);
  EXPECT_EQ(point, Vec2(0.5F, 1));
  EXPECT_EQ(color, (Color{0.75F, 1, 0.75F}));
  play(1);
  EXPECT_EQ(score, 1001);
}

TEST_F(Actions, TheInnermostEasingCounts) {
  node->run(ease(parallel(moveBy({100, 0}, 1s), ease(rotateBy(100, 1s), Ease::Linear)), Ease::OutQuad));
  play(0.5);
  EXPECT_EQ(node->position().x, 75);
  EXPECT_EQ(node->rotation(), 50);
}

TEST(Easing, EachCurveRunsFromZeroToOneWithNoJump) {
  for (int curve = 0; curve <= static_cast<int>(Ease::InOutBounce); ++curve) {
    const Easing easing(static_cast<Ease>(curve));
    EXPECT_EQ(easing(0), 0);
    EXPECT_EQ(easing(1), 1);
    for (int i = 0; i < 10'000; ++i) ASSERT_NEAR(easing(i / 1e4), easing((i + 1) / 1e4), 0.015) << curve;
  }
  EXPECT_NEAR(Easing(Ease::OutBack)(0.58), 1.1, 1e-4);
  EXPECT_NEAR(Easing(Ease::OutBounce)(1.5 / 2.75), 0.75, 1e-9);
  EXPECT_NEAR(Easing(Ease::InOutCubic)(0.25), 0.0625, 1e-9);
}

TEST_F(Actions, OneValueServesManyNodes) {
  const Action step = sequence(lazy([](Node& self) { return moveBy(self.position(), 1s); }), counting());
  const Ref<Node> other = scene->root().add();
  node->setPosition({1, 0});
  other->setPosition({0, 3});
  node->run(repeat(step, 3));
  other->run(step);
  play(5);
  EXPECT_EQ(node->position(), Vec2(8, 0));
  EXPECT_EQ(other->position(), Vec2(0, 6));
  EXPECT_EQ(calls, 4);
}

TEST_F(Actions, ASpeedOfZeroPauses) {
  const ActionHandle handle = node->run(moveBy({100, 0}, 1s));
  play(0.25);
  handle.setTimeScale(0);
  play(5);
  EXPECT_EQ(node->position().x, 25);
  handle.setTimeScale(2);
  play(0.25);
  EXPECT_EQ(node->position().x, 75);
}

TEST_F(Actions, NothingRunsAfterARemovalOrCancelInACall) {
  const Ref<Node> other = scene->root().add();
  const ActionHandle removing = node->run(repeatForever(parallel(sequence(removeSelf(), counting()), counting())));
  other->run(sequence(call([](Node& self) { self.cancelActions(); }), counting()));
  play(1);
  EXPECT_EQ(calls, 0);
  EXPECT_FALSE(removing.running());
  EXPECT_FALSE(node->run(counting()).running());
}

TEST_F(Actions, HandlesAndCapturesEndWithTheScene) {
  const auto token = std::make_shared<int>();
  const ActionHandle handle = node->run(repeatForever(call([token, self = node] { self->setOpacity(0); })));
  play(0.1);
  scene.reset();
  EXPECT_EQ(token.use_count(), 1);
  handle.cancel();
  handle.setTimeScale(2);
  EXPECT_FALSE(handle.running());
  EXPECT_FALSE(node->hasActions());
}

TEST_F(Actions, OneThatThrowsEndsAndTheOthersGoOn) {
  node->run(call([] { throw std::runtime_error("oops"); }));
  node->run(moveBy({100, 0}, 1s));
  EXPECT_THROW(scene->update(0.25), std::runtime_error);
  scene->update(0.25);
  EXPECT_EQ(node->position().x, 50);
}

TEST_F(Actions, SenselessTimesCountAsNone) {
  node->run(sequence(wait(-1.0), moveBy({1, 0}, NAN), repeat(counting(), -3), Action(), counting()));
  node->run(sequence(speed(wait(1s), -1), counting()));
  play(1);
  EXPECT_EQ(node->position().x, 1);
  EXPECT_EQ(calls, 1);
}

struct Dancer : Node, Animated {
  using Node::Node;
  Result<Seconds> startAnimation(const AnimationCue& cue) override {
    cues.push_back(cue);
    return 1.5;
  }
  void setAnimationSpeed(int /*track*/, double given) override { speed = given; }

  std::vector<AnimationCue> cues;
  double speed = 0;
};

TEST_F(Actions, AnimateLastsAsLongAsTheAnimation) {
  const Ref<Dancer> dancer = scene->root().add<Dancer>();
  const ActionHandle handle = dancer->run(repeatForever(speed(animate("walk", {.track = 2}), 2)));
  play(1, 2);
  ASSERT_EQ(dancer->cues.size(), 2U);
  EXPECT_EQ(dancer->cues[1].name, "walk");
  EXPECT_EQ(dancer->cues[1].track, 2);
  EXPECT_EQ(dancer->cues[1].speed, 2);
  EXPECT_EQ(dancer->cues[1].delay, 0.25);
  handle.setTimeScale(0.25);
  play(0.1);
  EXPECT_EQ(dancer->speed, 0.5);
}

TEST_F(Actions, AnimateOnAPlainNodeWarnsOnce) {
  node->run(repeatForever(animate("walk")));
  play(0.1);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].cause.find("walk"), std::string::npos);
}

TEST_F(Actions, ASteadyFrameAllocatesNothing) {
  node->run(repeatForever(sequence(parallel(moveBy({1, 0}, 0.1), blink(0.2)), counting())));
  play(1);
  const std::size_t before = test::allocations().calls;
  play(5);
  EXPECT_EQ(test::allocations().calls, before);
}

}  // namespace
}  // namespace butai
