// What the App tells a game of its window, and its part in typing.

#include "support/small_app.hpp"

namespace butai::test {
namespace {

using WindowHooks = Game;

TEST_F(WindowHooks, LosingTheFocusReleasesKeysAndTellsTheGameAndTheTopStage) {
  struct Listening : Stage {
    explicit Listening(Log& all) : log(&all) {}
    void windowFocusChanged(bool focused) override { log->emplace_back(focused ? "stage in" : "stage out"); }
    Log* log;
  };
  app.change<Listening>({}, log);
  app.onWindowFocus([this](bool focused) { log.emplace_back(focused ? "app in" : "app out"); });
  app.input().press(Key::Right);
  app.step();
  app.input().setWindowFocused(false);
  EXPECT_TRUE(app.input().released(Key::Right));
  app.step(2);
  app.input().setWindowFocused(true);
  app.step();
  EXPECT_EQ(log, (Log{"app out", "stage out", "app in", "stage in"}));
}

TEST_F(WindowHooks, AHandlerCanRefuseToCloseAndRemoveItself) {
  app.setCloseHandler([this] {
    app.setCloseHandler({});
    log.emplace_back("asked");
    return false;
  });
  app.input().requestClose();
  EXPECT_TRUE(app.step(3));
  app.input().requestClose();
  EXPECT_FALSE(app.step());
  EXPECT_EQ(log, Log{"asked"});
}

TEST_F(WindowHooks, AConsumedClickReachesNoNode) {
  addSquare(kRed)->onClick([this] { log.emplace_back("click"); });
  app.input().click({50, 50});
  app.input().consume(Mouse::Left);
  app.step();
  EXPECT_EQ(log, Log{});
  app.input().click({50, 50});
  app.step();
  EXPECT_EQ(log, Log{"click"});
}

TEST_F(WindowHooks, AMissingCursorImageIsAWarning) {
  app.setCursorImage(CursorShape::Arrow, "paw.png");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "paw.png"));
}

using TextInput = SmallApp;

TEST_F(TextInput, WithNoEditorTheCompositionIsShownInACorner) {
  app.setTextInput(true);
  app.input().compose({"abc"});
  app.step();
  EXPECT_EQ(inked().x, 0);
  EXPECT_EQ(inked().high().y, 100);
  EXPECT_FALSE(boxOf(kWhite).empty());
  app.setTextInput(false);
  EXPECT_TRUE(inked().empty());
  app.input().tap(Key::Space);
  EXPECT_TRUE(app.input().pressed(Key::Space));
}

}  // namespace
}  // namespace butai::test
