// Modal screens, cancelling, focus events, bindings and sounds.

#include <algorithm>

#include "support/steady_wav.hpp"
#include "ui/menu_game.hpp"

namespace butai::test {
namespace {

struct Navigation : MenuGame {
  /// Logs what the game itself sees of the player's presses.
  struct Watching : Stage {
    explicit Watching(Log& given) : log(&given) {}
    void update(Seconds /*elapsed*/) override {
      for (const Control each :
           std::initializer_list<Control>{Key::Enter, Key::Down, Key::Escape, Key::F1, Mouse::Left}) {
        if (input().pressed(each)) log->push_back(each.name());
      }
      if (input().wheel() != Vec2(0)) log->emplace_back("wheel");
    }
    Log* log;
  };
  void watch() {
    app.change<Watching>({}, log);
    app.step();
  }

  /// Three buttons in a column, whose clicks are logged after a name.
  Ref<ui::Screen> menu(const std::string& name, const std::string& properties = "", float x = 10,
                       ui::ScreenOptions options = {}) {
    open(object(1, "Button", {x, 10, 30, 20}) + object(2, "Button", {x, 40, 30, 20}) +
             object(3, "Button", {x, 70, 30, 20}),
         link("firstFocus", 1) + properties, std::move(options));
    for (const int id : {1, 2, 3}) get<ui::Button>(id)->onClick(logging(name + std::to_string(id)));
    return screen;
  }
};

TEST_F(Navigation, AModalScreenKeepsItsControlsAndThePointerFromAllElse) {
  watch();
  const Ref<ui::Screen> under = menu("under");
  menu("modal", flag("modalInput") + link("cancelButton", 3), 60);
  get<ui::Button>(3)->onClick([this] { screen->remove(); });
  under->onCancel(logging("under cancelled"));
  click({20, 50});
  app.input().turnWheel({0, 1});
  for (const Key key : {Key::Down, Key::Enter, Key::F1, Key::Escape}) tap(key);
  EXPECT_EQ(heard(), (Log{"modal2", "Key.F1", "modal3"}));
  app.input().loseMouse();
  tap(Gamepad::South);
  tap(Gamepad::East);
  EXPECT_EQ(heard(), (Log{"under1", "under cancelled"}));
}

TEST_F(Navigation, TheModalScreenThatWasShownLastIsOnTop) {
  const Ref<ui::Screen> first = menu("first", flag("modalInput"));
  first->setVisible(false);
  menu("second", flag("modalInput"));
  get<ui::Button>(1)->onClick([&] { first->setVisible(true); });
  first->onCancel([&] { first->setVisible(false); });
  screen->onCancel(logging("second cancelled"));
  tap(Key::Enter, 2);
  tap(Key::Escape, 2);
  EXPECT_EQ(heard(), (Log{"second1", "first1", "second cancelled"}));
}

TEST_F(Navigation, APressThatAWidgetTakesGoesNoFurther) {
  watch();
  menu("old");
  menu("new", "", 60);
  click({70, 20});
  tap(Gamepad::South);
  click({50, 5});
  tap(Key::Escape);
  EXPECT_EQ(heard(), (Log{"new1", "new1", "Mouse.Left", "Key.Escape"}));
}

TEST_F(Navigation, AWidgetMayTakeTheCancelAndHoldTheFocus) {
  struct Greedy : ui::Button {
    using Button::Button;
    bool takeCancel() override { return std::exchange(holds, false); }
    [[nodiscard]] bool holdsFocus() const override { return holds; }
    bool holds = true;
  };
  watch();
  ui::ScreenOptions options;
  options.kinds.add<Greedy>("Button");
  menu("", "", 10, options)->onCancel(logging("cancelled"));
  for (const Key key : {Key::Down, Key::Enter, Key::Escape}) tap(key);
  tap(Gamepad::East);
  tap(Gamepad::Down);
  EXPECT_EQ(heard(), (Log{"1", "cancelled"}));
  EXPECT_EQ(focused(), 2);
}

TEST_F(Navigation, EachMoveOfTheFocusIsToldOnce) {
  menu("")->onFocusChange([this](const Ref<ui::Widget>& now) { log.emplace_back(now ? now->name() : "none"); });
  screen->widget(2)->onFocus(logging("2 is "));
  tap(Key::Down);
  screen->widget(2)->setEnabled(false);
  app.step();
  screen->setFocus({});
  EXPECT_EQ(heard(), (Log{"2 is 1", "Button2", "2 is 0", "Button3", "none"}));
}

TEST_F(Navigation, TheFocusWrapsAroundAtAPressAndNotWhileAnArrowIsHeld) {
  menu("", flag("wrapAround"));
  tap(Key::Up);
  EXPECT_EQ(focused(), 3);
  tap(Key::Right);
  EXPECT_EQ(focused(), 3);
  app.input().press(Key::Down);
  app.step();
  EXPECT_EQ(focused(), 1);
  app.step(20, 0.1);
  EXPECT_EQ(focused(), 3);
}

TEST_F(Navigation, ScreensObeyNamedBindingsUnlessTheyHaveControlsOfTheirOwn) {
  app.input().bind("ui.down", {Key::S});
  menu("");
  app.input().rebind("ui.confirm", Key::Z);
  for (const Key key : {Key::Down, Key::S, Key::Enter, Key::Z}) tap(key);
  tap(Gamepad::South);
  EXPECT_EQ(heard(), (Log{"2", "2"}));
  screen->remove();
  menu("own", "", 10, {.controls = {.confirm = {Key::X}}});
  for (const Key key : {Key::Z, Key::X}) tap(key);
  EXPECT_EQ(heard(), Log{"own1"});
}

TEST_F(Navigation, SoundsAreSetOnceAndOutlastTheStage) {
  save("move.wav", steadyWav(0.1F, 0.04));
  save("accept.wav", steadyWav(0.2F, 0.04));
  save("cancel.wav", steadyWav(0.4F, 0.04));
  app.audio().setMenuSounds({.move = "move.wav", .accept = "accept.wav", .cancel = "cancel.wav"});
  watch();
  menu("", link("cancelButton", 3));
  const auto levelAfter = [&](Control control) {
    app.step(4);
    tap(control);
    app.step();
    return *std::ranges::max_element(app.mixedSamples());
  };
  EXPECT_EQ(levelAfter(Key::Up), 0);
  const float move = levelAfter(Key::Down);
  ASSERT_GT(move, 0);
  EXPECT_NEAR(levelAfter(Key::Escape) / move, 4, 0.1);
  get<ui::Button>(2)->onClick([this] { app.change<Stage>(); });
  EXPECT_NEAR(levelAfter(Key::Enter) / move, 2, 0.1);
}

TEST(ModalScreen, DimsWhatIsBehindIt) {
  App app({.size = {10, 10}, .background = {}, .output = Output::Offscreen});
  const auto screen = app.stage().add<ui::Screen>(tiled::Layout{.properties = {{"modalInput", true}}});
  EXPECT_TRUE(looksLike(app.pixel({0, 9}), {128, 128, 128, 255}));
  screen->setModal(false);
  EXPECT_EQ(app.pixel({0, 9}), kWhite);
}

using OwnClasses = MenuGame;

TEST_F(OwnClasses, AProjectDecidesWhetherANewKindIsBuiltIn) {
  const std::string objects = object(1, "Slider", {0, 0, 9, 9}) + object(2, "Slider", {0, 0, 9, 9}, flag("builtIn"));
  save("game.tiled-project", R"({"propertyTypes":[]})");
  open(objects);
  EXPECT_EQ(screen->widget(1)->data().kind, tiled::WidgetKind::Area);
  EXPECT_TRUE(get<ui::Slider>(2));
}

TEST_F(OwnClasses, AGamesOwnListKeepsItsKindAndWhatLiesOnIt) {
  struct Mine : ui::Widget {
    using Widget::Widget;
  };
  ui::ScreenOptions options;
  options.kinds.add<Mine>("List");
  open(object(1, "List", {0, 0, 99, 99}, property("image", "not a file")) + object(2, "Button", {0, 0, 9, 9}), "",
       options);
  EXPECT_EQ(get<Mine>(1)->data().kind, tiled::WidgetKind::Area);
  EXPECT_TRUE(get<ui::Button>(2));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(OwnClasses, AHeaderOfTheFirstReleaseFollowsItsFileAsItWasMeant) {
  struct Old : ui::Screen {
    explicit Old(Scene& scene) : Screen(scene, ui::ScreenOptions()) {
      watch("none.hpp", "old.tmx", "old.tmx");
      build({.widgets = {{.id = 1, .name = "Toggle1", .className = "Toggle"}}});
      bind(mark, 1);
    }
    Ref<ui::Area> mark;
  };
  save("old.tmx", layoutWith(object(1, "Toggle", {5, 5, 9, 9})));
  const Ref<Old> old = stage().add<Old>();
  EXPECT_EQ(old->mark->position(), Vec2(5, 5));
  EXPECT_FALSE(old->find<ui::Toggle>("Toggle1"));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(OwnClasses, TheShippedProjectAsksForTheBuiltInKinds) {
  std::string objects;
  for (int kind = 0; kind <= static_cast<int>(tiled::WidgetKind::Grid); ++kind) {
    objects += object(kind + 1, std::string(tiled::nameOf(static_cast<tiled::WidgetKind>(kind))), {0, 0, 90, 90});
  }
  save("butai.tiled-project", readText(sourcePath("templates/layout/butai.tiled-project")));
  for (const tiled::WidgetData& data : open(objects)->layout().widgets) {
    EXPECT_EQ(static_cast<int>(data.kind), data.id - 1);
    EXPECT_TRUE(data.properties["anchor"].exists()) << data.className;
  }
  EXPECT_EQ(screen->find<ui::List>("List13")->viewport(), (Rect{12, 12, 66, 66}));
}

}  // namespace
}  // namespace butai::test
