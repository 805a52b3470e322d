// Sliders, toggles, choices and captions.

#include "butai/strings/strings.hpp"
#include "ui/menu_game.hpp"

namespace butai::test {
namespace {

using Controls = MenuGame;
using DrawnControls = DrawnMenuGame;

TEST_F(Controls, ASliderFollowsKeysPointerAndWheelInSteps) {
  open(object(1, "Slider", {0, 0, 100, 20},
              property("maximum", "80") + property("step", "10") + property("value", "33")) +
           object(2, "Slider", {0, 20, 20, 80}, property("direction", "Up")),
       link("firstFocus", 1));
  const Ref<ui::Slider> slider = get<ui::Slider>(1);
  slider->onChange(logging(""));
  tap(Gamepad::Right);
  click({20, 10});
  swipe({20, 10}, {20, 90});
  app.input().turnWheel({0, -1});
  tap(Key::Left);
  slider->setValue(999);
  EXPECT_EQ(slider->value(), 80);
  slider->setEnabled(false);
  click({20, 10});
  EXPECT_EQ(heard(), (Log{"40", "10", "0"}));
  EXPECT_EQ(focused(), 2);
  tap(Key::Up, 7);
  EXPECT_EQ(get<ui::Slider>(2)->value(), 0.35F);
}

TEST_F(Controls, AnImageIsATouchButtonWhileItIsShown) {
  app.input().bind("jump", {Key::Space});
  open(object(1, "Image", {20, 20, 40, 40}, property("touchBinding", "jump")));
  app.input().touch(1, {62, 40});
  app.step();
  EXPECT_TRUE(app.input().held("jump"));
  screen->setVisible(false);
  app.step();
  EXPECT_FALSE(app.input().held("jump"));
}

TEST_F(Controls, TogglesFlipAndAGroupKeepsOneOn) {
  open(object(1, "Toggle", {0, 0, 100, 20}) +
           object(2, "Toggle", {0, 20, 100, 20}, property("group", "a") + flag("on")) +
           object(3, "Toggle", {0, 40, 100, 20}, property("group", "a")),
       link("firstFocus", 1));
  for (const int id : {1, 2, 3}) get<ui::Toggle>(id)->onChange(logging(std::to_string(id) + " is "));
  tap(Key::Space);
  swipe({90, 10}, {90, 10});
  click({50, 50});
  click({50, 50});
  get<ui::Toggle>(2)->setOn(true);
  EXPECT_EQ(heard(), (Log{"1 is 1", "1 is 0", "2 is 0", "3 is 1"}));
  EXPECT_FALSE(get<ui::Toggle>(3)->isOn());
}

TEST_F(Controls, AChoiceIsMadeByArrowsTabsOrRadioButtons) {
  const std::string options = property("options", "a | b|c");
  open(object(1, "Choice", {0, 0, 90, 20}, options) +
           object(2, "Choice", {0, 20, 90, 60}, options + property("style", "Radio")) +
           object(3, "Choice", {0, 80, 90, 20}, options + property("style", "Tabs") + flag("loop", false)),
       link("firstFocus", 1));
  EXPECT_EQ(get<ui::Choice>(1)->options(), (Log{"a", "b", "c"}));
  for (const int id : {1, 2, 3}) get<ui::Choice>(id)->onChange(logging(std::to_string(id) + ":"));
  tap(Key::Left);
  click({85, 10});
  tap(Gamepad::RightShoulder, 3);
  EXPECT_EQ(heard(), (Log{"1:2", "1:0", "3:1", "3:2"}));
  tap(Key::Down, 2);
  tap(Key::Enter);
  tap(Key::Down, 2);
  tap(Key::Left);
  click({10, 70});
  click({10, 90});
  EXPECT_EQ(heard(), (Log{"2:1", "3:1", "2:2", "3:0"}));
  get<ui::Choice>(2)->setOptions({});
  click({10, 70});
  EXPECT_EQ(get<ui::Choice>(2)->selected(), 0U);
}

TEST_F(Controls, ASaveKeepsWhatThePlayerChose) {
  const auto layout = [](float width, const char* options) {
    return object(1, "Slider", {0, 0, width, 20}, property("value", "0.5")) + object(2, "Toggle", {0, 20, width, 20}) +
           object(3, "Choice", {0, 40, width, 20}, property("options", options));
  };
  open(layout(100, "a|b"));
  for (const float y : {10.0F, 30.0F, 50.0F}) click({95, y});
  write(layout(80, "x|y|z"));
  reload();
  EXPECT_EQ(get<ui::Slider>(1)->value(), 1);
  EXPECT_TRUE(get<ui::Toggle>(2)->isOn());
  EXPECT_EQ(get<ui::Choice>(3)->options().at(get<ui::Choice>(3)->selected()), "y");
}

TEST_F(Controls, OptionsAndRowsFromCodeFollowTheLanguage) {
  save("words.csv", "key,en,ja\nslow,Slow,遅い\n");
  app.strings().add("words.csv");
  open(object(1, "Choice", {0, 0, 90, 20}, property("options", "a|b|c")) + object(2, "List", {0, 20, 90, 80}));
  get<ui::Choice>(1)->setOptions({"x|2", Phrase{"slow"}});
  get<ui::List>(2)->setRows(1, [](ui::Row& row, std::size_t /*index*/) { row.setPhrase({"slow"}); });
  app.step();
  EXPECT_EQ(get<ui::Choice>(1)->options(), (Log{"x|2", "Slow"}));
  app.strings().setLanguage("ja");
  EXPECT_EQ(get<ui::Choice>(1)->options(), (Log{"x|2", "遅い"}));
  EXPECT_EQ(get<ui::List>(2)->row(0)->base().as<ui::Button>()->text(), "遅い");
  get<ui::Choice>(1)->setOptions(Log{"mine"});
  app.strings().setLanguage("en");
  EXPECT_EQ(get<ui::Choice>(1)->options(), Log{"mine"});
}

TEST_F(Controls, CaptionsFollowTheLanguageAtOnceUntilTheGameSetsOne) {
  save("words.csv", "key,en,ja\nok,OK,決定\nspeeds,Slow|Fast,遅い|速い\n");
  Strings& strings = stage().scene().strings();
  strings.add("words.csv");
  const std::string key = property("textKey", "ok");
  open(object(1, "Button", {0, 0, 90, 20}, key) + object(2, "", {}, key) +
       object(3, "Choice", {0, 40, 90, 20}, property("optionsKey", "speeds") + property("selected", "1")));
  EXPECT_EQ(get<ui::Text>(2)->text(), "OK");
  get<ui::Text>(2)->setText("mine");
  strings.setLanguage("ja");
  EXPECT_EQ(get<ui::Button>(1)->text(), "決定");
  EXPECT_EQ(get<ui::Text>(2)->text(), "mine");
  EXPECT_EQ(get<ui::Choice>(3)->options().at(get<ui::Choice>(3)->selected()), "速い");
}

TEST_F(Controls, APlainRectangleOfTextWrapsAndTakesTheTextOptions) {
  const std::string text = property("text", "[b]one[/b] two three four five") + property("fontSize", "20");
  open(object(1, "Text", {0, 0, 90, 20}, text) + object(2, "Text", {0, 0, 90, 20}, text + flag("wrap", false)) +
       object(3, "Text", {0, 0, 20, 90}, text + flag("markup") + flag("vertical") + flag("shrink")));
  EXPECT_GT(get<ui::Text>(1)->label()->lineCount(), 1);
  EXPECT_EQ(get<ui::Text>(2)->label()->lineCount(), 1);
  const Ref<Text> label = get<ui::Text>(3)->label();
  EXPECT_EQ(label->length(), 23);
  EXPECT_GT(label->letter(1).box.y, label->letter(0).box.y);
  EXPECT_LT(label->fittedScale(), 1);
}

TEST_F(DrawnControls, WithNoArtEachShowsItsValue) {
  const std::string red = property("color", "#ff0000");
  open(object(1, "Slider", {0, 0, 100, 20}, red + property("value", "0.5")) +
       object(2, "Toggle", {0, 20, 100, 30}, red) +
       object(3, "Choice", {0, 50, 100, 50}, red + property("options", " | ") + property("style", "Radio")));
  get<ui::Choice>(3)->setOptions({"", ""});
  EXPECT_EQ((std::array{app.pixel({20, 10}), app.pixel({50, 6}), app.pixel({12, 62})}),
            (std::array{kRed, kWhite, kRed}));
  EXPECT_NE(app.pixel({80, 10}), kRed);
  EXPECT_NE(app.pixel({10, 29}), kRed);
  click({10, 29});
  click({10, 90});
  app.input().loseMouse();
  app.step();
  EXPECT_EQ((std::array{app.pixel({10, 29}), app.pixel({12, 87})}), (std::array{kRed, kRed}));
  EXPECT_NE(app.pixel({12, 62}), kRed);
}

TEST_F(DrawnControls, AScrollBarIsOfOneColourAllAlong) {
  open(object(1, "ScrollArea", {0, 0, 100, 100}));
  get<ui::ScrollArea>(1)->setContentSize({1, 80});
  const Image picture = app.screenshot();
  for (int y = 16; y < 80; ++y) {
    for (int x = 91; x < 97; ++x) ASSERT_TRUE(looksLike(picture.at(x, y), picture.at(94, 40), 8)) << x << ", " << y;
  }
}

TEST_F(DrawnControls, PicturesSkinEachPart) {
  for (const auto& [name, color] : {std::pair("r.png", kRed), std::pair("g.png", kGreen), std::pair("b.png", kBlue)}) {
    save(name, pngOf(color));
  }
  const auto skin = [](const std::string& second, const std::string& third) {
    return property("image", "r.png", "file") + property(second + "Image", "g.png", "file") +
           property(third + "Image", "b.png", "file");
  };
  open(object(1, "Slider", {0, 0, 100, 20}, skin("fill", "knob") + property("value", "0.5")) +
       object(2, "Toggle", {0, 20, 20, 20}, skin("on", "no")) +
       object(3, "Toggle", {20, 20, 20, 20}, skin("on", "no") + flag("on")) +
       object(4, "Choice", {0, 40, 50, 10},
              skin("selected", "no") + property("options", ".|.") + property("style", "Tabs")) +
       object(5, "Choice", {0, 60, 50, 10}, skin("no", "arrow") + property("options", ".|.")) +
       object(6, "ScrollArea", {60, 40, 40, 60}, skin("bar", "thumb")));
  get<ui::ScrollArea>(6)->setContentSize({1, 100});
  const Image picture = app.screenshot();
  const auto at = [&](int x, int y) { return picture.at(x, y); };
  EXPECT_EQ((std::array{at(90, 10), at(10, 10), at(50, 10)}), (std::array{kRed, kGreen, kBlue}));
  EXPECT_EQ((std::array{at(10, 30), at(30, 30), at(48, 41), at(1, 41)}), (std::array{kRed, kGreen, kRed, kGreen}));
  EXPECT_EQ((std::array{at(15, 61), at(5, 65), at(45, 65)}), (std::array{kRed, kBlue, kBlue}));
  EXPECT_EQ((std::array{at(70, 70), at(94, 85), at(94, 55)}), (std::array{kRed, kGreen, kBlue}));
  EXPECT_EQ(warnings, Log{});
}

}  // namespace
}  // namespace butai::test
