#include "scripted_game.hpp"

namespace butai::test {
namespace {

using Waiting = ScriptedGame;

TEST_F(Waiting, DelaysKeepTimeAtAnyFrameRate) {
  for (const int rate : {1, 60, 144}) {
    int passes = 0;
    const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
      for (;; ++passes) co_await allOf(10ms, 20ms);
    });
    app.step(rate, 1.0 / rate);
    EXPECT_EQ(passes, 50) << rate;
    script.cancel();
  }
}

TEST_F(Waiting, ForActionsAnimationsEventsVoicesAndConditions) {
  const Ref<Character> actor = addActor(stage().root());
  std::vector<double> times;
  stage().run([&](KeepCaptures) -> Script {
    co_await actor->run(moveTo({10, 0}, 1s));
    times.push_back(now());
    const TrackEntry entry = actor->play(0, "go");
    const bool hit = co_await nextEvent(actor, "hit");
    EXPECT_TRUE(hit);
    times.push_back(now());
    co_await entry;
    times.push_back(now());
    co_await stage().audio().play("one.wav");
    times.push_back(now());
    co_await until([&] { return now() > 3.99; });
    co_await stage().run(logAfter(log, "other", 1s));
    times.push_back(now());
    actor->run(sequence(wait(1s), removeSelf()));
    const bool again = co_await nextEvent(actor, "hit");
    EXPECT_FALSE(again);
    times.push_back(now());
  });
  app.step(370);
  const std::vector<double> expected = {1, 1.5, 2, 3, 5, 6};
  ASSERT_EQ(times.size(), expected.size());
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_NEAR(times[i], expected[i], 0.04) << i;
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Waiting, ForALoad) {
  stage().run([&](KeepCaptures) -> Script {
    for (const char* name : {"one.wav", "missing.wav"}) {
      const Load load = app.assets().loadInBackground({asset<Sound>(name)});
      const bool loaded = co_await load;
      log.emplace_back(loaded ? "loaded" : "failed");
    }
  });
  reload();
  reload();
  EXPECT_EQ(log, (Log{"loaded", "failed"}));
}

TEST_F(Waiting, OnePressOrClickEndsOneWait) {
  openBox();
  app.input().bind("jump", {Key::Z});
  int passed = 0;
  stage().run([&](KeepCaptures) -> Script {
    for (; passed < 2; ++passed) co_await nextPress("jump");
    for (; passed < 4; ++passed) co_await nextClick(button);
  });
  for (int i = 1; i <= 4; ++i) {
    if (i <= 2) app.input().tap(Key::Z);
    if (i == 3) app.input().click({10, 10});
    if (i == 4) button->click();
    app.step(2);
    EXPECT_EQ(passed, i);
  }
}

TEST_F(Waiting, ForThePlaceOfAClickOrTapInTheNodesOwnSpace) {
  const Ref<Sprite> board = addSquare(kRed);
  board->setScale(2);
  std::vector<Vec2> places;
  const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
    for (;;) {
      const std::optional<Vec2> place = co_await nextClickPosition(board);
      if (!place) break;
      places.push_back(*place);
    }
  });
  app.input().click({60, 50});
  app.step();
  app.input().touch(1, {50, 42});
  app.input().lift(1);
  app.step(2);
  board->remove();
  app.step();
  ASSERT_EQ(places.size(), 2U);
  EXPECT_TRUE(isAt(places[0], {5, 0}));
  EXPECT_TRUE(isAt(places[1], {0, -4}));
  EXPECT_FALSE(script.running());
}

TEST_F(Waiting, ForAnyPressWhichAModalScreenDoesNotSee) {
  openBox();
  button->screen()->setModal(true);
  button->screen()->setFocus(button);
  button->screen()->onCancel([this] { log.emplace_back("cancelled"); });
  ScriptHandle asking;
  button->onClick([&] {
    log.emplace_back("asked");
    asking = stage().run([&](KeepCaptures) -> Script {
      const Control control = co_await nextPress();
      log.push_back(control.name());
    });
  });
  app.input().moveMouse({10, 10});
  app.step();
  const auto hold = [this](Control control) {
    app.input().press(control);
    app.step();
    app.input().release(control);
    app.step();
  };
  for (const Control control : std::vector<Control>{Key::Enter, Key::Escape, Key::Down, Mouse::Left, Gamepad::South}) {
    app.input().tap(Key::Enter);
    app.step();
    hold(control);
    EXPECT_EQ(std::exchange(log, {}), (Log{"asked", control.name()}));
  }
  hold(Key::Enter);
  asking.cancel();
  app.step();
  hold(Key::Escape);
  EXPECT_EQ(log, (Log{"asked", "cancelled"}));
}

TEST_F(Waiting, AChoiceGoesWithItsWaitUnlessItIsKept) {
  openBox();
  const auto offer = [this](KeepCaptures) -> Script { co_await box->choose({"a", "b"}); };
  stage().run(offer).cancel();
  EXPECT_FALSE(box->talking());

  stage().run([&](KeepCaptures) -> Script {
    co_await anyOf(box->choose({"a", "b"}), 1s);
    log.emplace_back(box->talking() ? "still offered" : "too late");
    const std::vector<ui::Reply> kept = {box->choose({"a", "b"})};
    co_await anyOf(kept, kept[0], 1s);
    const int picked = co_await kept[0];
    log.push_back(std::to_string(picked));
  });
  app.step(12, 0.25);
  EXPECT_TRUE(box->pick(1));
  app.step();
  EXPECT_EQ(log, (Log{"too late", "1"}));

  const ScriptHandle last = stage().run(offer);
  app.change<Stage>();
  app.step();
  EXPECT_FALSE(last.running());
}

// g++ 12.2 miscompiles each of these arguments unless its type takes care.
TEST_F(Waiting, ForLinesAndChoicesWrittenInBraces) {
  openBox();
  const std::vector<std::size_t> closed = {0};
  std::vector<int> picked;
  stage().run([&](KeepCaptures) -> Script {
    co_await box->say("A", Phrase{.fallback = "B"}, {.voice = "one.wav"});
    if (co_await box->choose({"a", "b"}) == 1) picked.push_back(1);
    picked.push_back(co_await box->choose({"a", "b", "c"}, {.cancel = 2, .disabled = {0, 1}}));
    picked.push_back(co_await box->choose({Phrase{.fallback = "a"}, "b"}, {.disabled = closed}));
  });
  app.step(30);
  EXPECT_EQ(level(), 0.25F);
  box->advance();
  app.step();
  EXPECT_TRUE(box->pick(1));
  app.step();
  EXPECT_FALSE(box->pick(1));
  EXPECT_TRUE(box->pick(2));
  app.step();
  box->close();
  app.step();
  EXPECT_EQ(picked, (std::vector{1, 2, -1}));
}

TEST_F(Waiting, AnyCancelsTheScriptsAndOwnActionsThatLose) {
  const Ref<Node> node = stage().add();
  int first = -1;
  node->run([&](KeepCaptures) -> Script {
    std::vector<Script> both;
    both.push_back(logAfter(log, "a", 1s));
    both.push_back(logAfter(log, "b", 2s));
    const Action move = moveBy({100, 0}, 10s);
    first = co_await anyOf(logAfter(log, "slow", 3s), allOf(std::move(both)), move);
  });
  app.step(16, 0.25);
  EXPECT_EQ(first, 1);
  EXPECT_EQ(log, (Log{"a", "~a", "b", "~b", "~slow"}));
  EXPECT_TRUE(isAt(node->position(), {20, 0}));
}

class NamePrompt : public Prompt<std::string> {
  void update(Seconds /*elapsed*/) override {
    if (input().held(Key::Y)) finish("yes", {.fade = 0.1});
    if (input().pressed(Key::Escape)) app().pop();
  }
};

TEST_F(Waiting, ForAnOverlaysAnswerOrItsClosing) {
  stage().run([&](KeepCaptures) -> Script {
    for (int i = 0; i < 2; ++i) {
      const std::optional<std::string> name = co_await app.ask<NamePrompt>();
      log.push_back(name.value_or("none"));
    }
  });
  app.step(3);
  app.input().tap(Key::Escape);
  app.step(4);
  app.input().press(Key::Y);
  app.step(20);
  EXPECT_EQ(log, (Log{"none", "yes"}));
}

}  // namespace
}  // namespace butai::test
