// `animate` on each kind of node, while the game changes the speed under it.

#include "support/small_app.hpp"

namespace butai::test {
namespace {

constexpr std::string_view kOneSecondRig = R"({
  "skeleton": {"spine": "4.2.00"},
  "bones": [{"name": "root"}],
  "animations": {"go": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 100}]}}},
                 "hurt": {"bones": {"root": {"translate": [{}, {"time": 3, "y": 100}]}}}}
})";

/// Each node has an animation "go" of one second, and "hurt" of three.
template <class T>
struct Animating : SmallApp {
  Animating() : SmallApp(Output::None) {}

  Ref<T> make() {
    if constexpr (std::same_as<T, Character>) {
      save("a.json", kOneSecondRig);
      save("a.atlas", "a.png\nsize: 20, 20\n");
      save("a.png", pngOf(kWhite));
      return stage().template add<Character>("a.json");
    } else if constexpr (std::same_as<T, Model>) {
      model::Description box = model::Description::fromMesh(model::box());
      box.clips = {{.name = "go", .duration = 1}, {.name = "hurt", .duration = 3}};
      return stage().template add<Model>(TexturedModel(model::Prototype::create(box).value()));
    } else {
      save("a.png", pngOf(kWhite));
      Ref<Flipbook> book =
          stage().template add<Flipbook>("a.png", Flipbook::Options{.grid = FlipbookGrid{.count = {4, 1}}});
      book->define("go", {.fps = 4});
      book->define("hurt", {.fps = 4.0 / 3});
      return book;
    }
  }

  void playFor(double seconds) { app.step(static_cast<int>(std::lround(seconds * 20)), 0.05); }
  /// The time until the action ends, to the frame; 10 s if it does not.
  double timeLeftOf(const ActionHandle& action) {
    int frames = 0;
    for (; frames < 200 && action.running(); ++frames) app.step(1, 0.05);
    return frames / 20.0;
  }

  Ref<T> node = make();
};

using AnimatedNodes = testing::Types<Character, Model, Flipbook>;
TYPED_TEST_SUITE(Animating, AnimatedNodes, );

TYPED_TEST(Animating, APauseOfTheNodeHoldsTheAction) {
  const ActionHandle action = this->node->run(animate("go"));
  this->playFor(0.4);
  this->node->setTimeScale(0);
  this->playFor(5);
  this->node->setTimeScale(1);
  EXPECT_EQ(this->timeLeftOf(action), 0.6);
}

TYPED_TEST(Animating, OneThatBeginsWhileTheNodeIsPausedEnds) {
  this->node->setTimeScale(0);
  const ActionHandle action = this->node->run(sequence(wait(0.12), animate("go")));
  this->playFor(2);
  this->node->setTimeScale(2);
  EXPECT_EQ(this->timeLeftOf(action), 0.5);
}

TYPED_TEST(Animating, ItFollowsTheSpeedsOfTheNodeAndOfTheActionTogether) {
  const ActionHandle action = this->node->run(repeat(speed(animate("go"), 2), 2));
  this->playFor(0.25);
  this->node->setTimeScale(0.5);
  this->playFor(0.25);
  action.setTimeScale(0.5);
  EXPECT_EQ(this->timeLeftOf(action), 2.5);
}

TYPED_TEST(Animating, AHitStopInTheFrameOfItsEndStillHoldsIt) {
  const auto setSpeed = [&](double speed) { return call([=, this] { this->node->setTimeScale(speed); }); };
  this->node->run(sequence(wait(0.97), setSpeed(0), wait(1), setSpeed(1)));
  EXPECT_EQ(this->timeLeftOf(this->node->run(animate("go"))), 2);
}

TYPED_TEST(Animating, OneThatIsReplacedRunsOutItsTimeAndLeavesTheOtherAlone) {
  const ActionHandle first = this->node->run(animate("go"));
  this->playFor(0.5);
  const ActionHandle second = this->node->run(animate("hurt"));
  this->playFor(0.25);
  first.setTimeScale(0.5);
  EXPECT_EQ(this->timeLeftOf(first), 0.5);
  EXPECT_EQ(this->timeLeftOf(second), 2.25);
}

}  // namespace
}  // namespace butai::test
