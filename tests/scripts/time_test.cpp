// Hit stop, time scales, camera shake and overlays, with all that follows time.

#include "scripted_game.hpp"

namespace butai::test {
namespace {

/// One of each thing that follows time, each of which covers 100 in a second.
struct Movers {
  explicit Movers(const Ref<Character>& given) : actor(given), entry(actor->play(0, "go", {.loop = true})) {
    actor->run(repeatForever(moveBy({100, 0}, 1s)));
    actor->onUpdate([this](Seconds elapsed) { updated += Vec2(100, 0) * elapsed; });
    actor->run([this](KeepCaptures) -> Script {
      for (;; ++ticks) co_await 10ms;
    });
  }

  void expectAt(int distance) const {
    EXPECT_NEAR(actor->position().x, distance, 1e-3);
    EXPECT_NEAR(entry.trackTime() * 100, distance, 1e-3);
    EXPECT_NEAR(updated.x, distance, 1e-3);
    EXPECT_EQ(ticks, distance);
  }

  Ref<Character> actor;
  TrackEntry entry;
  Vec2 updated{0, 0};
  int ticks = 0;
};

using GameTime = ScriptedGame;

TEST_F(GameTime, HitStopHoldsAllButUnscaledNodesForExactlyItsLength) {
  for (const int rate : {7, 60}) {
    Movers held(addActor(stage().root())), going(addActor(stage().root()));
    going.actor->setUsesUnscaledTime(true);
    stage().freeze(120ms);
    stage().freeze(50ms);
    app.step(rate, 1.0 / rate);
    EXPECT_FALSE(stage().scene().frozen());
    held.expectAt(88);
    going.expectAt(100);
    stage().root().removeChildren();
  }
  EXPECT_NEAR(stage().scene().unscaledTime(), 2, 1e-9);
}

TEST_F(GameTime, ScalesMultiplyDownTheTreeAndFollowANodeThatMoves) {
  const Ref<Node> slow = stage().add();
  Movers plain(addActor(stage().root())), inner(addActor(*slow)), nested(addActor(*slow));
  stage().setTimeScale(2);
  slow->setSubtreeTimeScale(0.25);
  nested.actor->setSubtreeTimeScale(0.5);
  app.step(10, 0.1);
  plain.expectAt(200);
  inner.expectAt(50);
  nested.expectAt(25);
  slow->setSubtreeTimeScale(0);
  inner.actor->setParent(stage().root());
  nested.actor->run(call([this] { log.emplace_back("instant"); }));
  app.step(10, 0.1);
  inner.expectAt(250);
  nested.expectAt(25);
  EXPECT_EQ(log, Log{"instant"});
}

TEST_F(GameTime, AnimateEndsOnTimeInASlowSubtree) {
  const Ref<Character> actor = addActor(stage().root());
  actor->setSubtreeTimeScale(0.5);
  actor->run(sequence(wait(0.1), animate("go"), moveBy({100, 0}, 1s)));
  app.step(4, 0.3);
  EXPECT_NEAR(actor->current(0).trackTime(), 0.5, 1e-5);
  app.step(4, 0.3);
  EXPECT_NEAR(actor->position().x, 10, 1e-2);
}

class WatchingStage : public Stage {
 public:
  explicit WatchingStage(Log& log) : log_(&log) {}

 private:
  void update(Seconds /*elapsed*/) override { log_->emplace_back(input().held(Key::A) ? "key" : "update"); }
  void overlayOpened() override { log_->emplace_back("opened"); }
  void overlayClosed() override { log_->emplace_back("closed"); }

  Log* log_;
};

TEST_F(GameTime, AnOverlayDecidesWhetherTheStageBelowRunsAndHears) {
  app.change<WatchingStage>({}, log);
  app.push<Stage>();
  app.input().press(Key::A);
  app.step();
  for (const StagesBelow state : {StagesBelow::Hidden, StagesBelow::Running, StagesBelow::Interactive}) {
    stage().setStagesBelow(state);
    app.step();
    EXPECT_TRUE(app.input().held(Key::A));
  }
  app.push<Stage>();
  app.step();
  app.pop();
  app.pop();
  app.step();
  EXPECT_EQ(log, (Log{"opened", "update", "key", "closed", "key"}));
}

struct GameTimePixels : ScriptedGame {
  GameTimePixels() : ScriptedGame(Output::Offscreen) {}
};

TEST_F(GameTimePixels, AnOverlayHidesTheStageBelow) {
  stage().add<Sprite>(solid(kRed), {.size = {40, 60}})->setPosition(stage().screenSize() / 2);
  app.push<Stage>();
  app.step();
  EXPECT_TRUE(looksLike(app.pixel({32, 22}), kRed));
  stage().setStagesBelow(StagesBelow::Hidden);
  EXPECT_TRUE(looksLike(app.pixel({32, 22}), kBlack));
}

TEST_F(GameTimePixels, TheCameraShakesThroughAHitStopAndComesBack) {
  addSquare(kRed);
  Camera& camera = stage().camera();
  stage().freeze(1s);
  camera.shake(20, 200ms);
  camera.shake(1, 10s);
  int moved = 0;
  for (int i = 0; i < 12; ++i) {
    app.step();
    const Vec2 offset = camera.worldToScreen({50, 50}) - Vec2(50);
    EXPECT_LE(std::max(std::abs(offset.x), std::abs(offset.y)), 20);
    EXPECT_TRUE(looksLike(app.pixel(Vec2(50) + offset), kRed));
    moved += looksLike(app.pixel({50, 50}), kBlack) ? 1 : 0;
  }
  EXPECT_GT(moved, 0);
  EXPECT_EQ(camera.center(), Vec2(50));
  app.step(2);
  EXPECT_EQ(camera.view(), Affine{});
}

}  // namespace
}  // namespace butai::test
