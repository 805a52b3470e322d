#include "support/allocations.hpp"
#include "support/process.hpp"
#include "ui/menu_game.hpp"

namespace butai::test {
namespace {

/// Five rows of 20 fill it. The prototype is beside the canvas: a button with a caption on it.
std::string listWith(const std::string& properties = "", const std::string& kind = "List") {
  return object(1, kind, {0, 0, 100, 100},
                link("row", 2) + property("padding", "0") + property("spacing", "0") + properties) +
         object(2, "Button", {200, 0, 30, 20}) + object(3, "Text", {202, 0, 20, 20});
}

template <class Base>
struct WithList : Base {
  void show(std::size_t count, const std::string& objects = listWith()) {
    list = this->open(objects, link("firstFocus", 1))->widget(1).template as<ui::List>();
    list->onActivate(this->logging("use "));
    list->setRows(count, [this](ui::Row& /*row*/, std::size_t /*index*/) { ++fills; });
  }
  Ref<ui::List> list;
  int fills = 0;
};
using Lists = WithList<MenuGame>;
using DrawnLists = WithList<DrawnMenuGame>;

TEST_F(Lists, OnlyTheRowsInViewExistAndTheLastOfMillionsIsExact) {
  show(50'000'000);
  EXPECT_EQ(fills, 5);
  EXPECT_FALSE(screen->widget(2));
  EXPECT_EQ(list->row(4)->find("Text3")->worldPosition(), Vec2(2, 80));
  EXPECT_EQ(list->row(4)->base()->size(), Vec2(100, 20));
  list->setSelected(49'999'998);
  EXPECT_EQ(list->row(49'999'997)->position(), Vec2(0, 60));
  EXPECT_EQ(list->content()->children().size(), 5U);
  app.step(2);
  const std::size_t before = allocations().calls;
  app.step(2);
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(fills, 10);
}

TEST_F(Lists, KeysAndGamepadMoveTheCursorAndScrollAfterIt) {
  show(100);
  list->onSelect(logging("at "));
  tap(Key::Up);
  tap(Gamepad::Down);
  tap(Key::PageDown);
  tap(Gamepad::South);
  EXPECT_EQ(heard(), (Log{"at 1", "at 6", "use 6"}));
  tap(Key::Down, 4);
  settle();
  EXPECT_EQ(list->scroll().y, 120);
  EXPECT_TRUE(list->row(10)->base()->focused());
  list->setScroll({0, 1000});
  tap(Key::Enter);
  EXPECT_EQ(heard().back(), "use 10");
  EXPECT_TRUE(list->row(10));
}

TEST_F(Lists, ALoopingListWrapsAtAPressAndStopsAHeldArrow) {
  show(3, listWith(flag("loop")));
  tap(Key::Up);
  EXPECT_EQ(list->selected(), 2U);
  app.input().press(Key::Down);
  app.step(20, 0.1);
  EXPECT_EQ(list->selected(), 2U);
}

TEST_F(Lists, TheWheelADragAndTheBarScrollAndATapActivates) {
  show(100);
  app.input().moveMouse({50, 50});
  app.input().turnWheel({0, -2});
  settle();
  EXPECT_EQ(list->scroll().y, 100);
  swipe({10, 90}, {10, 30});
  settle();
  EXPECT_EQ(list->scroll().y, 160);
  EXPECT_EQ(heard(), Log{});
  swipe({10, 30}, {12, 32});
  EXPECT_EQ(heard(), Log{"use 9"});
  EXPECT_EQ(list->selected(), 9U);
  swipe({10, 90}, {10, 30}, false);
  settle();
  EXPECT_GT(list->scroll().y, 300) << "it coasts";
  swipe({94, 50}, {94, 200});
  EXPECT_EQ(list->scroll(), list->scrollLimit());
  EXPECT_EQ(heard(), Log{});
}

TEST_F(Lists, HandlersOfARowAreItsOwnAndMayChangeTheList) {
  show(3, listWith() + object(4, "Button", {222, 2, 8, 16}));
  std::size_t count = 3;
  list->setRows(count, [&](ui::Row& row, std::size_t index) {
    row.find<ui::Button>("Button4")->onClick([&, index] {
      log.push_back("drop " + std::to_string(index));
      list->setCount(--count);
    });
  });
  click({25, 50});
  EXPECT_EQ(list->selected(), 1U);
  tap(Key::Enter);
  tap(Key::Left);
  tap(Key::Enter);
  EXPECT_EQ(heard(), (Log{"drop 2", "drop 1", "use 0"}));
  list->onActivate([&](std::size_t /*index*/) { screen->remove(); });
  click({50, 10});
  EXPECT_FALSE(list);
}

TEST_F(Lists, ARowThatIsRefreshedInEachFrameCanStillBeDraggedAndClicked) {
  show(3, listWith() + object(4, "Slider", {200, 0, 30, 20}, property("maximum", "10")));
  int value = 0;
  list->setRows(3, [&](ui::Row& row, std::size_t /*index*/) {
    row.find<ui::Slider>("Slider4")->onChange([&](float now) { value = static_cast<int>(now); });
  });
  stage().onUpdate([&](Seconds /*elapsed*/) { list->refresh(); });
  swipe({10, 30}, {60, 30});
  EXPECT_EQ(value, 10);
  swipe({60, 50}, {60, 50});
  EXPECT_EQ(heard(), Log{"use 2"});
}

TEST_F(Lists, FillMayCallTheListOrRemoveIt) {
  show(0);
  list->setRows(9, [&](ui::Row& /*row*/, std::size_t index) {
    if (index == 2) list->setRows(2, [&](ui::Row& row, std::size_t /*index*/) { row.setText("new"); });
  });
  app.step();
  EXPECT_EQ(list->content()->children().size(), 2U);
  EXPECT_EQ(list->row(0)->base().as<ui::Text>()->text(), "new");
  list->setRows(9, [&](ui::Row& /*row*/, std::size_t /*index*/) { list->remove(); });
  app.step();
  EXPECT_FALSE(screen->focus());
}

TEST_F(Lists, AGridFillsLinesAndItsEdgesLetTheFocusOut) {
  show(8, listWith("", "Grid") + object(5, "Button", {100, 0, 50, 100}));
  EXPECT_EQ(list->row(4)->position(), Vec2(30, 20));
  tap(Key::Right, 2);
  tap(Key::Down, 3);
  EXPECT_EQ(list->selected(), 7U);
  tap(Key::Right);
  EXPECT_EQ(focused(), 5);
  tap(Key::Left);
  EXPECT_EQ(focused(), 1);
  EXPECT_EQ(list->selected(), 7U);
}

TEST_F(Lists, AHorizontalListWithNoPrototypeHasPlainButtons) {
  show(9, object(1, "List", {0, 0, 100, 50}, flag("horizontal")));
  app.input().moveMouse({50, 20});
  app.input().turnWheel({0, -1});
  settle();
  EXPECT_EQ(list->scroll(), Vec2(38, 0));
  tap(Key::Right);
  tap(Key::Enter);
  EXPECT_EQ(heard(), Log{"use 1"});
}

TEST_F(DrawnLists, RowsAreClippedAndFollowASavedPrototype) {
  const auto layout = [](const char* color, float height) {
    return object(1, "List", {10, 10, 80, 60}, link("row", 2) + property("padding", "0") + property("spacing", "0")) +
           "<object id='2' name='a_prototype' type='Frame' x='200' width='9' height='" + std::to_string(height) +
           "' visible='0'><properties>" + property("color", color) + "</properties></object>";
  };
  show(100, layout("#ff0000", 25));
  list->setSelected(1);
  EXPECT_EQ(app.pixel({40, 68}), kRed);
  EXPECT_EQ(app.pixel({40, 72}), kBlack);
  EXPECT_EQ(app.pixel({40, 34}), Color::rgb(0xffd866).bytes());
  write(layout("#0000ff", 10), link("firstFocus", 1));
  reload();
  EXPECT_EQ(app.pixel({40, 65}), kBlue);
  EXPECT_EQ(list->row(5)->position(), Vec2(0, 50));
  EXPECT_EQ(list->selected(), 1U);
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Lists, APreviewShowsSampleRows) {
  save("a.tmx", layoutWith(listWith()));
  ASSERT_EQ(runProgram({programPath("butai"), "render", folder.path("a.tmx"), "-o", folder.path("a.png")}).status, 0);
  EXPECT_EQ(Image::load(folder.path("a.png"))->at(50, 70), Color::rgb(0x3d5a8a).bytes());
}

using ScrollAreas = MenuGame;

/// A page of 300 with buttons at 0, 100 and 200, and another button below the area.
std::string page(const std::string& more = "") {
  return object(1, "ScrollArea", {0, 0, 100, 80}, link("content", 2) + property("padding", "0")) +
         object(2, "Frame", {200, 0, 100, 300}) + object(3, "Button", {200, 0, 80, 20}) +
         object(4, "Button", {200, 100, 80, 20}) + object(5, "Button", {200, 200, 80, 20}) +
         object(6, "Button", {0, 80, 80, 20}) + more;
}

TEST_F(ScrollAreas, TheFocusScrollsThroughToTheEndBeforeItLeaves) {
  open(page(), link("firstFocus", 3));
  tap(Key::Down);
  settle();
  EXPECT_EQ(get<ui::Button>(4)->worldBounds(), (Rect{0, 60, 80, 20}));
  tap(Key::Down, 3);
  settle();
  EXPECT_EQ(std::pair(focused(), get<ui::ScrollArea>(1)->scroll().y), std::pair(5, 220.0F));
  tap(Key::Down);
  EXPECT_EQ(focused(), 6);
  tap(Key::Tab);
  settle();
  EXPECT_EQ(std::pair(focused(), get<ui::ScrollArea>(1)->scroll().y), std::pair(3, 0.0F));
}

TEST_F(ScrollAreas, AFingerScrollsFromAnywhereAndOnlyWhatShowsIsClicked) {
  open(page(object(7, "Slider", {200, 50, 80, 20}) + object(8, "Text", {200, 101, 40, 18})));
  for (const int id : {4, 6}) get<ui::Button>(id)->onClick(logging(std::to_string(id)));
  swipe({60, 60}, {60, 50});
  swipe({60, 25}, {60, 15});
  EXPECT_EQ(get<ui::ScrollArea>(1)->scroll(), Vec2(0, 20));
  EXPECT_EQ(get<ui::Slider>(7)->value(), 0);
  click({10, 90});
  swipe({10, 40}, {80, 45});
  EXPECT_EQ(get<ui::Slider>(7)->value(), 1);
  get<ui::ScrollArea>(1)->setScroll({0, 100});
  click({10, 10});
  EXPECT_EQ(heard(), (Log{"6", "4"}));
}

TEST_F(ScrollAreas, ASaveMovesWidgetsInAndOutAndKeepsTheScroll) {
  open(page(object(7, "Image", {0, 0, 9, 9})));
  get<ui::ScrollArea>(1)->setScroll({0, 50});
  write(page(object(7, "Image", {210, 60, 9, 9})));
  reload();
  EXPECT_EQ(screen->widget(7)->worldPosition(), Vec2(10, 10));
  write(page(object(7, "Image", {5, 5, 9, 9})));
  reload();
  EXPECT_EQ(screen->widget(7)->worldPosition(), Vec2(5, 5));
}

TEST_F(ScrollAreas, OneWithNothingToFocusScrollsByKeysAndAreasThatHoldEachOtherDoNoHarm) {
  open(object(1, "ScrollArea", {0, 0, 100, 100}, link("content", 2)) + object(2, "Text", {200, 0, 76, 300}) +
           object(3, "ScrollArea", {400, 0, 9, 9}, link("content", 4)) +
           object(4, "ScrollArea", {400, 0, 9, 9}, link("content", 3)),
       link("firstFocus", 1));
  tap(Gamepad::Down);
  settle();
  EXPECT_EQ(get<ui::ScrollArea>(1)->scroll(), Vec2(0, 38));
  EXPECT_EQ(screen->widget(4)->parent(), screen.get());
  EXPECT_EQ(screen->widget(3)->parent(), get<ui::ScrollArea>(4)->content().get());
}

}  // namespace
}  // namespace butai::test
