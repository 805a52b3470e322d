// Screens as a game opens, closes and changes them in the middle of a player's presses.

#include "support/allocations.hpp"
#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

struct Menus : Game {
  /// Three buttons in a column, with the focus on the first, and other objects in front of them.
  Ref<ui::Screen> open(const std::string& inFront = "") {
    std::string layout = layoutWith(object(1, "Button", {10, 10, 40, 20}) + object(2, "Button", {10, 40, 40, 20}) +
                                        object(3, "Button", {10, 70, 40, 20}) + inFront,
                                    "<properties>" + property("firstFocus", "1", "object") + "</properties>");
    save("a.tmx", layout.insert(layout.find("id='1'>"), "draworder='index' "));
    screen = stage().add<ui::Screen>("a.tmx");
    for (int id = 1; id <= 3; ++id) button(id)->onClick([this, id] { log.push_back(std::to_string(id)); });
    return screen;
  }
  [[nodiscard]] Ref<ui::Button> button(int id) const { return screen->widget(id).as<ui::Button>(); }
  [[nodiscard]] int focused() const { return screen->focus() ? screen->focus()->data().id : 0; }
  void pressAndRelease(Control control) {
    app.input().press(control);
    app.step(2);
    app.input().release(control);
    app.step(2);
  }
  Log clickAt(Vec2 point) {
    app.input().click(point);
    app.step();
    return std::exchange(log, {});
  }

  /// A stage whose `update` calls `atPress` for Enter and for Down.
  struct Listening : Stage {
    explicit Listening(std::function<void()>& given) : atPress(&given) {}
    void update(Seconds /*elapsed*/) override {
      if (*atPress && (input().pressed(Key::Enter) || input().pressed(Key::Down))) std::exchange(*atPress, {})();
    }
    std::function<void()>* atPress;
  };
  void listen() {
    app.change<Listening>({}, atPress);
    app.step();
  }

  Ref<ui::Screen> screen;
  std::function<void()> atPress;
};

TEST_F(Menus, ThePressThatOpensAScreenIsNotItsOwn) {
  listen();
  atPress = [&] { open(); };
  pressAndRelease(Key::Enter);
  const std::vector<std::function<void(bool)>> switches = {
      [&](bool on) { screen->setVisible(on); }, [&](bool on) { screen->setOpacity(on ? 1 : 0); },
      [&](bool on) { screen->setNavigation(on); },
      [&](bool on) { screen->setFocus(on ? button(1) : Ref<ui::Button>()); }};
  for (const auto& turn : switches) {
    turn(false);
    atPress = [&] { turn(true); };
    app.input().tap(Key::Enter);
    app.step(2);
  }
  screen->setVisible(false);
  atPress = [&] { screen->setVisible(true); };
  pressAndRelease(Key::Down);
  EXPECT_EQ(log, Log{});
  pressAndRelease(Key::Enter);
  EXPECT_EQ(log, Log{"1"});
}

TEST_F(Menus, APressDoesNotOutlastAnOverlay) {
  open();
  app.input().moveMouse({20, 50});
  for (const Control control : {Control(Key::Enter), Control(Mouse::Left)}) {
    app.input().press(control);
    app.step();
    app.push<Stage>();
    app.input().release(control);
    app.step();
    app.input().press(control);
    app.step();
    app.pop();
    app.step();
    app.input().release(control);
    app.step();
  }
  EXPECT_EQ(log, Log{});
}

TEST_F(Menus, AScreenThatCannotBeSeenTakesNothing) {
  const Ref<Node> group = stage().add();
  open()->setParent(*group);
  for (const Ref<Node>& faded : {Ref<Node>(screen), group, Ref<Node>(button(1))}) {
    faded->setOpacity(0);
    pressAndRelease(Key::Enter);
    EXPECT_EQ(clickAt({20, 20}), Log{});
    faded->setOpacity(1);
  }
  pressAndRelease(Key::Enter);
  EXPECT_EQ(log, Log{"1"});
}

TEST_F(Menus, TheFocusGoesToTheNearestButtonThatCanHaveIt) {
  open()->setFocus(button(2));
  button(2)->onClick([&] { button(2)->setEnabled(false); });
  app.input().tap(Key::Enter);
  app.step();
  EXPECT_EQ(focused(), 3);
  button(3)->remove();
  app.step();
  EXPECT_EQ(focused(), 1);
  button(1)->setVisible(false);
  app.step();
  EXPECT_EQ(focused(), 0);
  button(1)->setVisible(true);
  button(2)->setEnabled(true);
  pressAndRelease(Key::Enter);
  EXPECT_EQ(log, (Log{"2", "1"}));
  screen->setFocus({});
  app.step();
  EXPECT_EQ(focused(), 0);
}

TEST_F(Menus, AButtonThatTheGameDisablesLosesTheFocusInThatFrame) {
  listen();
  open();
  atPress = [&] { button(1)->setEnabled(false); };
  app.input().tap(Key::Enter);
  app.step();
  EXPECT_EQ(focused(), 2);
  EXPECT_EQ(log, Log{});
}

TEST_F(Menus, WaitingForAButtonThatCanHaveTheFocusAllocatesNothing) {
  open();
  for (int id = 1; id <= 3; ++id) button(id)->setEnabled(false);
  app.step(3);
  const std::size_t before = allocations().calls;
  app.step(3);
  EXPECT_EQ(allocations().calls - before, 0U);
}

TEST_F(Menus, AHeldDirectionRepeatsAlikeAtAnyTimeScale) {
  open();
  for (const double scale : {0.0, 1.0, 8.0}) {
    stage().setTimeScale(scale);
    screen->setFocus(button(1));
    app.input().press(Key::Down);
    app.step(22);
    EXPECT_EQ(focused(), 2) << scale;
    app.step(4);
    EXPECT_EQ(focused(), 3) << scale;
    app.input().release(Key::Down);
    app.step();
  }
}

TEST_F(Menus, AnOpaqueFrameKeepsClicksFromWhatIsBehindIt) {
  addSquare(kRed, {80, 20})->onClick([&] { log.emplace_back("world"); });
  open(object(4, "Frame", {0, 0, 100, 35}) +
       object(5, "Frame", {0, 35, 100, 30}, property("color", "#20000000", "color")));
  EXPECT_EQ(clickAt({20, 20}), Log{});
  EXPECT_EQ(clickAt({80, 20}), Log{});
  EXPECT_EQ(button(1)->state(), ui::Button::State::Normal);
  EXPECT_EQ(clickAt({20, 50}), Log{"2"});
  screen->widget(4)->setOpacity(0);
  EXPECT_EQ(clickAt({80, 20}), Log{"world"});
  screen->widget(4)->setOpacity(1);
  stage().root().onClick([&] { log.emplace_back("anywhere"); });
  EXPECT_EQ(clickAt({20, 20}), Log{"anywhere"});
}

TEST_F(Menus, APictureBlocksOnlyWhereItIsOpaqueAndAnIconNeverBlocksItsButton) {
  save("hollow.png", stripOf({kRed, {0, 0, 0, 0}, kRed}, 15));
  save("icon.png", pngOf(kRed));
  open(object(4, "Frame", {0, 0, 100, 35}, property("image", "hollow.png", "file")) +
       object(5, "Image", {0, 35, 90, 30}, property("image", "hollow.png", "file")) +
       object(6, "Image", {12, 72, 16, 16}, property("image", "icon.png", "file")));
  EXPECT_EQ(clickAt({13, 20}), Log{});
  EXPECT_EQ(clickAt({17, 20}), Log{"1"});
  EXPECT_EQ(clickAt({28, 50}), Log{});
  EXPECT_EQ(clickAt({32, 50}), Log{"2"});
  EXPECT_EQ(clickAt({20, 80}), Log{"3"});
}

}  // namespace
}  // namespace butai::test
