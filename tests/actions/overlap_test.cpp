// Actions that share one property of a node.

#include <array>
#include <numbers>
#include <random>

#include <gtest/gtest.h>

#include "support/bare_scene.hpp"

namespace butai {
namespace {

struct Overlap : testing::Test, test::BareScene {
  Ref<Node> node = scene->root().add();
};

TEST_F(Overlap, ScaleBysMultiply) {
  node->run(scaleBy(0.5F, 1));
  node->run(scaleBy(0.5F, 1));
  play(0.5);
  EXPECT_FLOAT_EQ(node->scale().x, 0.75F * 0.75F);
  play(0.5);
  EXPECT_EQ(node->scale3(), Vec3(0.25F));
}

TEST_F(Overlap, AScaleThatTheGameSetsGetsTheRestOfAScaleBy) {
  node->run(scaleBy(3, 1));
  play(0.5);
  node->setScale(10);
  play(0.5);
  EXPECT_FLOAT_EQ(node->scale().x, 15);
}

TEST_F(Overlap, AFlipStaysInBoundsWhateverJoinsItHalfWay) {
  for (const double when : {0.49, 0.5, 0.51}) {
    node->setScale(1);
    node->run(scaleBy({-1, 1}, 1));
    node->run(sequence(wait(when), scaleTo(2, 0.1)));
    play(1);
    EXPECT_FLOAT_EQ(std::abs(node->scale().x), 2) << when;
  }
}

TEST_F(Overlap, AnOpacitySetDuringABlinkStays) {
  for (const double when : {0.2, 0.5, 0.8}) {
    for (const float opacity : {0.0F, 0.25F}) {
      node->setOpacity(1);
      node->run(blink(1));
      play(when, 10);
      node->setOpacity(opacity);
      play(1);
      EXPECT_EQ(node->opacity(), opacity) << when;
    }
  }
}

TEST_F(Overlap, ACancelledBlinkLeavesAFadeOnItsWay) {
  node->run(fadeOut(1));
  const ActionHandle blinking = node->run(repeatForever(blink(1)));
  play(0.5);
  blinking.cancel();
  EXPECT_FLOAT_EQ(node->opacity(), 0.5F);
  play(0.5);
  EXPECT_EQ(node->opacity(), 0);
}

TEST_F(Overlap, ABlinkIsTakenBackWhenItsActionThrows) {
  node->run(parallel(blink(1), sequence(wait(0.5), call([] { throw std::runtime_error("oops"); }))));
  EXPECT_THROW(play(1), std::runtime_error);
  EXPECT_EQ(node->opacity(), 1);
}

TEST_F(Overlap, AToArrivesFromAValueThatIsNoNumber) {
  node->setPosition({NAN, 0});
  node->run(moveTo({5, 5}, 1));
  play(1);
  EXPECT_EQ(node->position(), Vec2(5, 5));
}

enum class Way : std::uint8_t { To, By, Times, Blink };

struct Verb {
  Way way;
  Action (*make)(float amount, Seconds duration);
};

struct Subject {
  const char* name;
  float (*get)(const Node&);
  std::vector<Verb> verbs;
};

struct Played {
  Verb verb;
  float amount;
  double start;
  double duration;

  [[nodiscard]] double progress(double time) const { return std::clamp((time - start) / duration, 0.0, 1.0); }
  [[nodiscard]] double factor(double time) const { return 1 + ((amount - 1) * progress(time)); }
};

/// The rules of the manual as a formula, for actions in the order of their starts. Blinks are left out.
double undimmed(double first, std::span<const Played> all, double time) {
  double value = first;
  double since = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].verb.way != Way::To || all[i].start > time) continue;
    since = all[i].start;
    value = std::lerp(undimmed(first, all.first(i), since), static_cast<double>(all[i].amount), all[i].progress(time));
  }
  for (const Played& each : all) {
    if (each.verb.way == Way::By) value += each.amount * (each.progress(time) - each.progress(since));
    if (each.verb.way == Way::Times) value *= each.factor(time) / each.factor(since);
  }
  return value;
}

double expected(double first, std::span<const Played> all, double time) {
  double value = undimmed(first, all, time);
  for (const Played& each : all) {
    const double depth = (1 - std::cos(2 * std::numbers::pi * each.progress(time))) / 2;
    if (each.verb.way == Way::Blink) value *= 1 - (depth * (1 - each.amount));
  }
  return value;
}

std::vector<Subject> subjects() {
  using S = Seconds;
  return {{"position",
           [](const Node& n) { return n.position().x; },
           {{Way::To, [](float a, S d) { return moveTo({a, 0}, d); }},
            {Way::By, [](float a, S d) { return moveBy({a, 0}, d); }}}},
          {"rotation",
           [](const Node& n) { return n.rotation(); },
           {{Way::To, [](float a, S d) { return rotateTo(a, d); }},
            {Way::By, [](float a, S d) { return rotateBy(a, d); }}}},
          {"scale",
           [](const Node& n) { return n.scale().y; },
           {{Way::To, [](float a, S d) { return scaleTo(a, d); }},
            {Way::Times, [](float a, S d) { return scaleBy(a, d); }}}},
          {"skew",
           [](const Node& n) { return n.skew().x; },
           {{Way::To, [](float a, S d) { return skewTo({a, 0}, d); }},
            {Way::By, [](float a, S d) { return skewBy({a, 0}, d); }}}},
          {"opacity",
           [](const Node& n) { return n.opacity(); },
           {{Way::To, [](float a, S d) { return fadeTo(a, d); }},
            {Way::Blink, [](float a, S d) { return blink(d, {.lowest = a}); }}}},
          {"color", [](const Node& n) { return n.color().r; }, {{Way::To, [](float a, S d) {
                                                                   return tintTo({a, 1, 1}, d);
                                                                 }}}}};
}

TEST(Overlaps, EveryPairOnOnePropertyFollowsTheRulesAtAnyFrameRate) {
  std::mt19937 random(14);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  const test::BareScene game;
  const auto check = [&](const Subject& subject, const Verb& earlier, const Verb& later) {
    const double start = between(0, 0.5);
    const std::array pair = {
        Played{earlier, static_cast<float>(between(0.1, 1)), start, between(0.05, 1)},
        Played{later, static_cast<float>(between(0.1, 1)), start + between(0, 0.7), between(0.05, 1)}};
    const Ref<Node> node = game.scene->root().add();
    const double first = subject.get(*node);
    std::vector<Action> actions;
    actions.reserve(pair.size());
    for (const Played& each : pair)
      actions.push_back(sequence(wait(each.start), each.verb.make(each.amount, each.duration)));
    if (random() % 2 == 0) std::swap(actions[0], actions[1]);
    if (random() % 2 == 0) actions = {parallel(actions)};
    for (const Action& action : actions) node->run(action);
    const double longestFrame = std::exp2(between(-5, 1));
    for (double time = 0; node->hasActions();) {
      const double frame = between(0, longestFrame);
      game.scene->update(frame);
      time += frame;
      ASSERT_NEAR(subject.get(*node), expected(first, pair, time), 1e-5)
          << subject.name << ", ways " << static_cast<int>(earlier.way) << " and " << static_cast<int>(later.way);
    }
    node->remove();
  };
  for (const Subject& subject : subjects()) {
    for (const Verb& earlier : subject.verbs) {
      for (const Verb& later : subject.verbs) {
        for (int round = 0; round < 40 && !HasFailure(); ++round) check(subject, earlier, later);
      }
    }
  }
}

}  // namespace
}  // namespace butai
