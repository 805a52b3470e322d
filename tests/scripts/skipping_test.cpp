#include "scripted_game.hpp"

namespace butai::test {
namespace {

struct Skipping : ScriptedGame {
  /// Its end depends on what runs beside it, on how long a sound is, and on root motion.
  Script cutScene(Ref<Character> actor) {
    actor->run(repeatForever(rotateBy(10, 1s)));
    actor->setRootMotion(RootMotion{});
    co_await actor->run(sequence(moveBy({0, 50}, 2s), call([this] { log.emplace_back("arrived"); })));
    stage().freeze(100ms);
    co_await stage().audio().play("one.wav", {.pitch = 2});
    co_await allOf(actor->play(0, "go"), nextEvent(actor, "hit"), logAfter(log, "child", 250ms));
    actor->cancelActions();
  }
};

TEST_F(Skipping, EndsAsPlayingDoesInOneFrameAndUnheard) {
  const Ref<Character> watched = addActor(stage().root());
  const ScriptHandle played = stage().run(cutScene(watched));
  while (played) app.step();
  const Log playedLog = std::exchange(log, {});

  const Ref<Character> skipped = addActor(stage().root());
  const ScriptHandle script = stage().run(cutScene(skipped));
  app.step(10);
  script.skip();
  app.step();
  EXPECT_FALSE(script);
  EXPECT_EQ(log, playedLog);
  EXPECT_GT(watched->position().x, 50);
  EXPECT_TRUE(isAt(skipped->position(), watched->position()));
  EXPECT_NEAR(skipped->rotation(), watched->rotation(), 1e-3);
  EXPECT_EQ(level(), 0);
}

TEST_F(Skipping, PassesLinesWithTheirTagsAndStopsAtAChoice) {
  openBox();
  box->onTag([this](const TextTag& tag) { log.push_back(tag.name); });
  int presses = 0;
  const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
    co_await box->say("", "AA[@first]", {.voice = "one.wav"});
    stage().audio().playMusic("one.wav", {.volume = 0.5F});
    box->say("", "BB[wait=5][@second]");
    co_await anyOf(box->choose({"a", "b"}), 5s);
    co_await logAfter(log, "end", 1s);
  });
  stage().onUpdate([&](Seconds) { presses += app.input().pressed(Key::Q) ? 1 : 0; });
  app.input().tap(Key::Q);
  script.skip();
  app.step();
  EXPECT_EQ(log, (Log{"first", "second"}));
  EXPECT_EQ(presses, 1);
  EXPECT_FALSE(script.skipping());
  EXPECT_EQ(level(), 0.125F);
  EXPECT_TRUE(box->pick(0));
  app.step(30);
  EXPECT_TRUE(script);
}

TEST_F(Skipping, GivesUpOnAConditionThatDoesNotCome) {
  for (const auto& each : {std::pair(WaitNeeds::Player, 0), std::pair(WaitNeeds::Unknown, 30)}) {
    const double start = now();
    const ScriptHandle script =
        stage().run([needs = each.first](KeepCaptures) -> Script { co_await until([] { return false; }, needs); });
    script.skip();
    while (script.skipping()) app.step();
    EXPECT_TRUE(script);
    EXPECT_NEAR(now() - start, each.second, 0.05);
  }
}

TEST_F(Skipping, WaitsUnderAnOverlay) {
  const ScriptHandle script = stage().run(logAfter(log, "end", 5s));
  app.push<Stage>();
  app.step();
  script.skip();
  app.step(2);
  EXPECT_TRUE(script);
  EXPECT_NEAR(now(), 3.0 / 60, 1e-9);
  app.pop();
  app.step();
  EXPECT_FALSE(script);
}

}  // namespace
}  // namespace butai::test
