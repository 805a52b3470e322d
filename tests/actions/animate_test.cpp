// Character, Model and Flipbook behave alike under `animate`, and the first two have the same holders.

#include <fmt/format.h>

#include "support/allocations.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// The animation "go" takes {0} seconds and moves the slot, joint or frame; "hurt" takes three.
constexpr std::string_view kRigFile = R"({{
  "skeleton": {{"spine": "4.2.00"}},
  "bones": [{{"name": "root"}}],
  "slots": [{{"name": "{1}", "bone": "root"}}],
  "animations": {{"go": {{"bones": {{"root": {{"translate": [{{}}, {{"time": {0}, "x": 100}}]}}}}}},
                 "hurt": {{"bones": {{"root": {{"translate": [{{}}, {{"time": 3, "y": 100}}]}}}}}}}}
}})";
constexpr std::string_view kModelFile = R"({{
  "asset": {{"version": "2.0"}},
  "scenes": [{{"nodes": [0]}}],
  "nodes": [{{"name": "{0}", "mesh": 0}}],
  "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
  "buffers": [{{"uri": "a.bin", "byteLength": 76}}],
  "bufferViews": [{{"buffer": 0, "byteLength": 76}}],
  "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}},
                {{"bufferView": 0, "byteOffset": 60, "componentType": 5126, "type": "SCALAR", "count": 2}},
                {{"bufferView": 0, "byteOffset": 68, "componentType": 5126, "type": "SCALAR", "count": 2}},
                {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 2}}],
  "animations": [
    {{"name": "go", "samplers": [{{"input": 1, "output": 3}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}},
    {{"name": "hurt", "samplers": [{{"input": 2, "output": 3}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}]
}})";
constexpr std::string_view kSheetFile = R"({{
  "frames": [{{"filename": "a", "frame": {{"x": 0, "y": 0, "w": 5, "h": 5}}, "duration": {0}}},
             {{"filename": "b", "frame": {{"x": 5, "y": 0, "w": 5, "h": 5}}, "duration": 3000}}],
  "meta": {{"image": "a.png", "frameTags": [{{"name": "go", "from": 0, "to": 0}},
                                           {{"name": "hurt", "from": 1, "to": 1}}]}}
}})";

template <class T>
struct Animating : SmallApp {
  static constexpr const char* kFile = std::same_as<T, Model> ? "a.gltf" : "a.json";

  Animating() : SmallApp(Output::None) {
    saveFile(kFile);
    node = stage().template add<T>(kFile);
    countEnds();
  }

  void saveFile(const char* name, float goSeconds = 1, std::string_view slot = "hand") {
    save("a.png", pngOf(kWhite));
    if constexpr (std::same_as<T, Character>) {
      for (const char* atlas : {"a.atlas", "late.atlas"}) save(atlas, "a.png\nsize: 20, 20\n");
      save(name, fmt::format(kRigFile, goSeconds, slot));
    } else if constexpr (std::same_as<T, Model>) {
      const std::array<float, 19> numbers = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 100, 0, 0, 0, goSeconds, 0, 3};
      save("a.bin", std::string_view(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
      save(name, fmt::format(kModelFile, slot));
    } else {
      save(name, fmt::format(kSheetFile, std::lround(goSeconds * 1000)));
    }
  }

  /// Changes `node` for one whose file is not there, and gives that file's name.
  const char* useMissingFile() {
    const char* name = std::same_as<T, Model> ? "late.gltf" : "late.json";
    node = stage().template add<T>(name);
    countEnds();
    EXPECT_TRUE(warnedOf(name));
    return name;
  }

  void onEnd(const std::function<void()>& handler) {
    if constexpr (std::same_as<T, Flipbook>) {
      node->onComplete(handler);
    } else {
      node->onEvent([handler](const auto& event) {
        if (event.type == TrackEvent::Type::Complete) handler();
      });
    }
  }
  void countEnds() {
    onEnd([this] { ++ends; });
  }

  void play(std::string_view name) {
    if constexpr (std::same_as<T, Flipbook>) {
      node->play(name);
    } else {
      node->play(0, name, {.loop = true, .mix = 0.4});
    }
  }

  void playFor(double seconds) { app.step(static_cast<int>(std::lround(seconds * 20)), 0.05); }
  /// The time until the action ends, to the frame; 10 s if it does not.
  double timeLeftOf(const ActionHandle& action) {
    int frames = 0;
    for (; frames < 200 && action.running(); ++frames) app.step(1, 0.05);
    return frames / 20.0;
  }

  Ref<T> node;
  int ends = 0;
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

TYPED_TEST(Animating, OneThatTheGameReplacesNoLongerFollowsTheNode) {
  const ActionHandle action = this->node->run(animate("go"));
  this->playFor(0.5);
  this->play("hurt");
  this->node->setTimeScale(0);
  EXPECT_EQ(this->timeLeftOf(action), 0.5);
}

TYPED_TEST(Animating, EachPassEndsOnceAtAnyFrameRate) {
  for (const int frames : {1, 3, 7, 330}) {
    this->ends = 0;
    const ActionHandle action = this->node->run(sequence(wait(0.1), repeat(speed(animate("go"), 3), 15)));
    this->app.step(frames, 5.5 / frames);
    EXPECT_EQ(this->ends, 15) << frames;
    EXPECT_FALSE(action.running()) << frames;
  }
}

TYPED_TEST(Animating, ItFollowsAReloadThatChangesItsLength) {
  const ActionHandle action = this->node->run(animate("go"));
  this->playFor(0.5);
  this->saveFile(this->kFile, 2);
  EXPECT_EQ(this->timeLeftOf(action), 1.5);
  EXPECT_EQ(this->ends, 1);
  EXPECT_EQ(this->warnings, Log{});
}

TYPED_TEST(Animating, OneThatBeginsJustAfterASaveHasTheNewLength) {
  this->saveFile(this->kFile, 0.25);
  const ActionHandle action = this->node->run(animate("go"));
  this->app.step(1, 0.3);
  EXPECT_FALSE(action.running());
}

TYPED_TEST(Animating, WithItsFileMissingItTakesNoTimeAndLeavesWhatWasPlayed) {
  const char* file = this->useMissingFile();
  this->play("go");
  EXPECT_EQ(this->timeLeftOf(this->node->run(animate("hurt"))), 0.05);
  this->saveFile(file);
  this->playFor(2.5);
  EXPECT_EQ(this->ends, 2);
  EXPECT_EQ(this->warnings.size(), 1U);
}

TYPED_TEST(Animating, AHandlerMayRemoveTheNodeBetweenTwoAnimations) {
  this->onEnd([this] { this->node->remove(); });
  this->onEnd([this] { this->log.emplace_back("later handler"); });
  const ActionHandle action = this->node->run(
      sequence(animate("go"), animate("unknown"), call([this] { this->log.emplace_back("later step"); })));
  this->app.step(2, 1.5);
  EXPECT_EQ(this->ends, 1);
  EXPECT_FALSE(action.running());
  EXPECT_EQ(this->log, Log{});
  EXPECT_EQ(this->warnings, Log{});
}

TYPED_TEST(Animating, AnUnknownNameIsOneWarningAndTakesNoTime) {
  EXPECT_EQ(this->timeLeftOf(this->node->run(repeat(animate("hurd"), 3))), 0.05);
  EXPECT_TRUE(this->warnedOf("\"hurt\""));
}

TYPED_TEST(Animating, ATimeScaleThatIsNoNumberIsRefused) {
  this->node->setTimeScale(2);
  this->node->setTimeScale(NAN);
  EXPECT_EQ(this->node->timeScale(), 2);
  EXPECT_TRUE(this->warnedOf("time scale"));
}

TYPED_TEST(Animating, ARepeatAllocatesNothing) {
  this->node->run(repeatForever(animate("go")));
  this->playFor(4);
  const std::size_t before = allocations().calls;
  this->playFor(3);
  EXPECT_EQ(allocations().calls - before, 0U);
}

template <class T>
struct Holding : Animating<T> {
  Ref<Node> holder(std::string_view name = "hand") {
    if constexpr (std::same_as<T, Character>) {
      return this->node->inSlot(name);
    } else {
      return this->node->atJoint(name);
    }
  }
};

using SkeletalNodes = testing::Types<Character, Model>;
TYPED_TEST_SUITE(Holding, SkeletalNodes, );

TYPED_TEST(Holding, ARepeatJoinsWithNoCrossfade) {
  this->node->setDefaultMix(0.5);
  const Ref<Node> hand = this->holder();
  this->node->run(repeat(animate("go"), 2));
  this->playFor(1.25);
  EXPECT_NEAR(hand->position().x, 25, 0.01);
}

TYPED_TEST(Holding, AMixThatWasSetBeforeTheFileCameHolds) {
  const char* file = this->useMissingFile();
  this->node->setMix(std::string("hurt"), std::string("go"), 1);
  this->node->play(0, "hurt", {.timeScale = 0});
  const Ref<Node> hand = this->holder();
  EXPECT_FALSE(hand->visible());
  this->saveFile(file);
  this->playFor(0.1);
  this->node->play(0, "go");
  this->playFor(0.5);
  EXPECT_TRUE(hand->visible());
  EXPECT_NEAR(hand->position().x, 25, 0.01);
}

TYPED_TEST(Holding, AHandlerSeesTheHolderWhereThePoseHasIt) {
  const Ref<Node> hand = this->holder();
  float seen = 0;
  this->onEnd([&] { seen = hand->position().x; });
  this->node->play(0, "go");
  this->app.step(1, 1.5);
  EXPECT_NEAR(seen, 100, 0.01);
}

TYPED_TEST(Holding, AHolderIsHiddenByTheGameOrWhileItsNameIsUnknown) {
  const Ref<Node> hand = this->holder();
  const Ref<Node> paw = this->holder("paw");
  EXPECT_TRUE(this->warnedOf("paw"));
  hand->setVisible(false);
  this->app.step();
  EXPECT_FALSE(hand->visible() || paw->visible());
  hand->setVisible(true);
  this->saveFile(this->kFile, 1, "paw");
  this->app.step();
  EXPECT_FALSE(hand->visible());
  EXPECT_TRUE(paw->visible());
}

TYPED_TEST(Holding, AHolderThatIsTakenAwayIsLeftAloneAndMadeAnew) {
  const Ref<Node> first = this->holder();
  EXPECT_TRUE(this->holder() == first);
  first->setParent(this->stage().root());
  this->node->play(0, "go");
  this->saveFile(this->kFile, 1, "paw");
  this->playFor(0.5);
  EXPECT_TRUE(first->visible());
  EXPECT_EQ(first->position().x, 0);
  const Ref<Node> second = this->holder("paw");
  second->remove();
  EXPECT_NEAR(this->holder("paw")->position().x, 50, 0.01);
  this->node->remove();
  this->app.step();
  EXPECT_FALSE(this->holder("paw"));
  EXPECT_EQ(this->warnings, Log{});
}

}  // namespace
}  // namespace butai::test
