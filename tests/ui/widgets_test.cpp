#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

using State = ui::Button::State;

class Widgets : public DrawnGame {
 protected:
  void show(const std::string& layout, ui::ScreenOptions options = {}) {
    save("a.tmx", layout);
    screen = stage().add<ui::Screen>("a.tmx", std::move(options));
    for (const Ref<Node>& child : screen->children()) {
      if (const Ref<ui::Button> each = child.as<ui::Button>()) {
        each->onClick([this, name = std::string(each->name())] { log.push_back(name); });
      }
    }
  }
  [[nodiscard]] Ref<ui::Button> button(int id) const { return screen->widget(id).as<ui::Button>(); }
  /// The id of the widget that has the focus after a tap.
  int focusAfter(Control control) {
    app.input().tap(control);
    app.step();
    return screen->focus() ? screen->focus()->data().id : 0;
  }

  Ref<ui::Screen> screen;
};

TEST_F(Widgets, AButtonShowsEachStateAndIsClickedOnlyWhenReleasedOnIt) {
  std::string pictures;
  for (const auto& [name, color] : {std::pair("image", kRed), std::pair("hoverImage", kGreen),
                                    std::pair("pressedImage", kBlue), std::pair("disabledImage", kWhite)}) {
    save(name + std::string(".png"), pngOf(color));
    pictures += property(name, name + std::string(".png"), "file");
  }
  show(layoutWith(object(1, "Button", {10, 10, 30, 20}, pictures)));
  const auto seen = [&] {
    app.step();
    return std::pair(button(1)->state(), app.pixel({20, 20}));
  };
  EXPECT_EQ(seen(), std::pair(State::Normal, kRed));
  app.input().moveMouse({20, 20});
  EXPECT_EQ(seen(), std::pair(State::Hovered, kGreen));
  app.input().press(Mouse::Left);
  EXPECT_EQ(seen(), std::pair(State::Pressed, kBlue));
  app.input().moveMouse({80, 80});
  app.input().release(Mouse::Left);
  EXPECT_EQ(seen(), std::pair(State::Normal, kRed));
  EXPECT_EQ(log, Log{});
  app.input().click({20, 20});
  app.step();
  button(1)->setEnabled(false);
  app.input().click({20, 20});
  EXPECT_EQ(seen(), std::pair(State::Disabled, kWhite));
  EXPECT_EQ(log, Log{"Button1"});
}

TEST_F(Widgets, KeysAndGamepadsMoveTheFocusAndConfirm) {
  show(layoutWith(object(1, "Button", {10, 10, 20, 10}, property("focusUp", "3", "object")) +
                  object(2, "Button", {10, 30, 20, 10}, property("enabled", "false", "bool")) +
                  object(3, "Button", {10, 50, 20, 10}) + object(4, "Button", {60, 48, 20, 10})));
  EXPECT_EQ(focusAfter(Key::Enter), 0);
  EXPECT_EQ(focusAfter(Key::Down), 1);
  EXPECT_NE(app.pixel({9, 15}), kBlack);
  EXPECT_EQ(focusAfter(Gamepad::Down), 3);
  EXPECT_EQ(focusAfter(Key::Down), 3);
  EXPECT_EQ(focusAfter(Gamepad::LeftStickRight), 4);
  focusAfter(Gamepad::South);
  EXPECT_EQ(focusAfter(Key::Tab), 3);
  EXPECT_EQ(focusAfter(Key::Tab), 1);
  EXPECT_EQ(focusAfter(Key::Up), 3);
  app.input().press(Key::Space);
  app.step();
  EXPECT_EQ(button(3)->state(), State::Pressed);
  app.input().release(Key::Space);
  app.step();
  screen->setNavigation(false);
  focusAfter(Key::Enter);
  EXPECT_EQ(log, (Log{"Button4", "Button3"}));
}

TEST_F(Widgets, AMovingMouseTakesTheFocusAndARestingOneLightsNothing) {
  show(layoutWith(object(1, "Button", {10, 10, 20, 10}) + object(2, "Button", {10, 30, 20, 10}),
                  "<properties>" + property("firstFocus", "1", "object") + "</properties>"));
  for (const float x : {15.0F, 16.0F}) {
    app.input().moveMouse({x, 35});
    app.step();
  }
  EXPECT_TRUE(button(2)->focused());
  EXPECT_EQ(button(2)->state(), State::Hovered);
  EXPECT_EQ(focusAfter(Key::Up), 1);
  app.step();
  EXPECT_TRUE(button(1)->focused());
  EXPECT_EQ(button(2)->state(), State::Normal);
}

TEST_F(Widgets, AHandlerMayRemoveTheScreen) {
  show(layoutWith(object(1, "Button", {0, 0, 9, 9}),
                  "<properties>" + property("firstFocus", "1", "object") + "</properties>"));
  button(1)->onClick([this] { screen->remove(); });
  button(1)->onClick([this] { log.emplace_back("too late"); });
  focusAfter(Key::Enter);
  EXPECT_EQ(log, Log{"Button1"});
  EXPECT_FALSE(screen);
}

TEST_F(Widgets, AFrameKeepsItsBordersAndAGaugeFills) {
  save("frame.png", stripOf({kRed, kGreen, kBlue}, 4));
  show(layoutWith(object(1, "Frame", {0, 0, 100, 30}, property("image", "frame.png", "file")) +
                  object(2, "Gauge", {0, 50, 100, 10},
                         property("value", "30") + property("maximum", "120") + property("color", "#ff0000") +
                             property("direction", "Left"))));
  EXPECT_EQ((std::array{app.pixel({3, 15}), app.pixel({4, 15}), app.pixel({95, 15}), app.pixel({96, 15})}),
            (std::array{kRed, kGreen, kGreen, kBlue}));
  EXPECT_EQ(app.pixel({75, 55}), kRed);
  EXPECT_EQ(app.pixel({74, 55}), kBlack);
  screen->find<ui::Gauge>("Gauge2")->setValue(999);
  EXPECT_EQ(app.pixel({0, 55}), kRed);
}

TEST_F(Widgets, AStretchedTileTakesNothingFromItsNeighbours) {
  save("tiles.png", stripOf({kRed, kGreen, kBlue}, 4));
  show(layoutWith("<object id='1' gid='2' y='100' width='100' height='100'/>",
                  "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='tiles.png'/></tileset>"));
  EXPECT_EQ(app.screenshot(), Image::filled({100, 100}, kGreen));
}

TEST_F(Widgets, AnchorsFollowTheSizeAndKeepTheGamesOwnMoves) {
  show(layoutWith(object(1, "Button", {70, 80, 20, 10}, property("anchor", "Right,Bottom")) +
                  object(2, "Area", {5, 5, 90, 10}, property("anchor", "Left,Top,Right")) +
                  object(3, "Area", {40, 40, 20, 20})));
  screen->widget(3)->setPosition(Vec2(41, 40));
  screen->setSize(Vec2(60, 80));
  EXPECT_EQ(screen->widget(2)->worldBounds(), (Rect{5, 5, 50, 10}));
  EXPECT_EQ(screen->widget(3)->worldBounds(), (Rect{21, 30, 20, 20}));
  app.input().click({40, 65});
  app.step();
  EXPECT_EQ(log, Log{"Button1"});
}

TEST(WidgetsInAWindow, AnchorsFollowAResize) {
  App app({.size = {100, 100}, .scaling = Scaling::Expand, .output = Output::None});
  const tiled::WidgetData corner{.id = 1, .box = {90, 0, 10, 10}, .anchor = {.top = true, .right = true}};
  const auto screen = app.stage().add<ui::Screen>(tiled::Layout{.size = {100, 100}, .widgets = {corner}});
  app.setWindowSize({600, 200});
  app.step();
  EXPECT_EQ(screen->widget(1)->position(), Vec2(290, 0));
}

TEST_F(Widgets, AGameAddsKindsByClassAndVariant) {
  struct Toggle : ui::Button {
    using Button::Button;
  };
  ui::ScreenOptions options;
  options.kinds.add<Toggle>("Toggle").add<Toggle>("Font[B]");
  show(layoutWith(object(1, "Toggle", {}) + object(2, "Font[A]", {}, property("text", "舞台")) +
                  object(3, "Font[B]", {})),
       options);
  EXPECT_TRUE(screen->widget(1).as<Toggle>());
  EXPECT_FALSE(screen->widget(2).as<Toggle>());
  EXPECT_EQ(screen->widget(2).as<ui::Text>()->text(), "舞台");
  EXPECT_TRUE(screen->widget(3).as<Toggle>());
}

TEST_F(Widgets, ACharacterFitsItsBoxAndFollowsASave) {
  const auto withAnimation = [](const char* animation, float height) {
    return layoutWith(
        object(1, "Character", {0, 90 - height, 100, height},
               property("file", sourcePath("assets/fox/fox.json"), "file") + property("animation", animation)));
  };
  show(withAnimation("idle", 60));
  const Ref<Character> fox = screen->widget(1).as<ui::Character>()->character();
  EXPECT_NEAR(fox->worldBounds().height, 60, 2);
  EXPECT_NEAR(fox->worldBounds().high().y, 90, 2);
  app.step(30);
  EXPECT_NE(app.pixel({50, 60}), kBlack);

  save("a.tmx", withAnimation("idle", 30));
  reload();
  EXPECT_NEAR(fox->worldBounds().height, 30, 2);
  EXPECT_GT(fox->current(0).trackTime(), 0.5);
  save("a.tmx", withAnimation("run", 30));
  reload();
  EXPECT_EQ(fox->current(0).animation(), "run");
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Widgets, ACharacterWhoseFileComesLaterFitsItsBoxToo) {
  show(layoutWith(object(1, "Character", {0, 30, 100, 60}, property("file", "fox.json", "file"))));
  app.step();
  for (const std::string name : {"fox.atlas", "fox.json", "fox.png"})
    save(name, readText(sourcePath("assets/fox/" + name)));
  reload();
  app.step();
  const Ref<Character> fox = screen->widget(1).as<ui::Character>()->character();
  EXPECT_NEAR(fox->worldBounds().height, 60, 2);
  EXPECT_NEAR(fox->worldBounds().high().y, 90, 2);
}

TEST_F(Widgets, AnEffectPlaysAtTheMiddleOfItsBox) {
  show(layoutWith(
      object(1, "Particles", {20, 60, 20, 20}, property("file", sourcePath("assets/effects/fire.json"), "file"))));
  app.step(1, 0.5);
  const Ref<Particles> fire = screen->widget(1).as<ui::Particles>()->particles();
  EXPECT_EQ(fire->worldPosition(), Vec2(30, 70));
  EXPECT_GT(fire->count(), 0U);
  EXPECT_NE(app.pixel({30, 60}), kBlack);
}

TEST_F(Widgets, TheShippedProjectsDefaultsChangeNoPicture) {
  std::string objects;
  int id = 0;
  for (const char* kind : {"Area", "Image", "Text", "Frame", "Button", "Gauge"}) {
    objects += object(id + 1, kind, {10, 16.0F * static_cast<float>(id), 80, 14}, property("text", kind));
    ++id;
  }
  show(layoutWith(objects));
  const Image bare = app.screenshot();
  screen->remove();
  save("butai.tiled-project", readText(sourcePath("templates/layout/butai.tiled-project")));
  show(layoutWith(objects + ' '));  // Some disks cannot tell a save that changes nothing within a second.
  reload();
  EXPECT_TRUE(button(5)->properties()["enabled"].flag());
  EXPECT_EQ(app.screenshot(), bare);
  EXPECT_EQ(warnings, Log{});
}

}  // namespace
}  // namespace butai::test
