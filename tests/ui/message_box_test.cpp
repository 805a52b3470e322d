#include "butai/ui/message_box.hpp"

#include "support/allocations.hpp"
#include "support/screen_fixture.hpp"
#include "support/small_app.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

// What windows.h would make of the name.
static_assert(std::is_same_v<ui::MessageBoxA, ui::MessageBox>);
static_assert(std::is_same_v<ui::MessageBoxW, ui::MessageBox>);

/// A screen of 200 x 200, with a focused button, and a box along its bottom that holds one line of eight letters.
struct Dialogue : Game {
  explicit Dialogue(Output output = Output::None) : Game(output, nullptr, {200, 200}) {
    save("squares.ttf", readText(sourcePath("tests/text/data/squares.ttf")));
  }

  void write(const std::string& properties = "", const std::string& others = "",
             const Rect& area = {10, 150, 180, 40}) {
    const std::string usual = property("font", "squares.ttf", "file") + property("fontSize", "20") +
                              property("padding", "8") + property("speed", "10") + property("markup", "true");
    save("a.tmx", "<map width='1' height='1' tilewidth='200' tileheight='200'><properties>" +
                      property("firstFocus", "1", "object") + "</properties><objectgroup id='1' draworder='index'>" +
                      object(1, "Button", {0, 0, 40, 20}) + object(2, "MessageBox", area, usual + properties) + others +
                      "</objectgroup></map>");
  }
  void open(const std::string& properties = "", const std::string& others = "") {
    write(properties, others);
    screen = stage().add<ui::Screen>("a.tmx");
    box = screen->widget(2).as<ui::MessageBox>();
    screen->widget(1).as<ui::Button>()->onClick([this] { log.emplace_back("button"); });
    box->onTag([this](const TextTag& tag) { log.push_back(tag.name); });
    app.step();
  }
  void tap(Control control) {
    app.input().tap(control);
    app.step();
  }
  void click(Vec2 point) {
    app.input().click(point);
    app.step();
  }
  [[nodiscard]] std::string said() const { return box->label()->text(); }
  [[nodiscard]] std::string focused() const { return screen->focus().as<ui::Button>()->text(); }

  Ref<ui::Screen> screen;
  Ref<ui::MessageBox> box;
};

TEST_F(Dialogue, EachDeviceHurriesTurnsPagesAndFinishes) {
  open();
  const auto touch = [this] {
    app.input().touch(1, {10, 10});
    app.input().lift(1);
    app.step();
  };
  for (const std::function<void()>& press : std::initializer_list<std::function<void()>>{
           [this] { tap(Key::Enter); }, [this] { tap(Gamepad::South); }, [this] { click({100, 170}); }, touch}) {
    const ui::Reply reply = box->say("狐", "舞舞舞舞舞舞舞舞台");
    app.step();
    press();
    EXPECT_EQ(box->label()->revealed(), 8);
    press();
    press();
    EXPECT_EQ(box->label()->page(), 1);
    EXPECT_FALSE(reply.finished());
    press();
    EXPECT_TRUE(reply.finished() && !reply.cancelled());
    app.step(2);
    EXPECT_EQ(screen->focus(), screen->widget(1));
  }
  EXPECT_EQ(log, Log{});
  click({10, 10});
  EXPECT_EQ(log, Log{"button"});
}

TEST_F(Dialogue, ThePressThatStartsItDoesNotHurryItAndTheGameSeesNoneMeanwhile) {
  open();
  screen->setFocus({});
  int presses = 0;
  stage().root().onUpdate([&](Seconds /*elapsed*/) {
    if (app.input().pressed(Key::Enter) && ++presses == 1) box->say("", "AAAA");
  });
  tap(Key::Enter);
  app.step(2);
  EXPECT_EQ(box->label()->typing(), Typing::Running);
  tap(Key::Enter);
  tap(Key::Enter);
  app.step(2);
  EXPECT_FALSE(box->talking());
  EXPECT_EQ(presses, 1);
  EXPECT_FALSE(screen->focus());
}

TEST_F(Dialogue, ChoicesFollowTheirQuestionWithNoClick) {
  open();
  const ui::Reply question = box->say("", "A");
  const ui::Reply answer = box->choose({"a", "b", "c"}, {.disabled = {1}});
  app.step(10);
  EXPECT_TRUE(question.finished());
  EXPECT_EQ(said(), "A");
  tap(Key::Up);
  EXPECT_EQ(focused(), "a");
  click({10, 10});
  EXPECT_FALSE(box->pick(1));
  tap(Gamepad::Down);
  tap(Key::Escape);
  EXPECT_FALSE(answer.finished());
  tap(Key::Enter);
  EXPECT_EQ(answer.choice(), 2U);

  const ui::Reply cancelled = box->choose(std::vector<std::string>{"a", "b"}, {.cancel = 1});
  app.step();
  tap(Gamepad::East);
  EXPECT_EQ(cancelled.choice(), 1U);
  const ui::Reply clicked = box->choose({"a", "b"}, {.firstFocus = 1});
  app.step();
  click(screen->focus()->worldBounds().center());
  EXPECT_EQ(clicked.choice(), 1U);
  app.step(2);
  EXPECT_EQ(screen->focus(), screen->widget(1));
  EXPECT_EQ(log, Log{});
}

TEST_F(Dialogue, ManyChoicesScrollAndNoneIsAWarning) {
  open();
  const ui::Reply reply = box->choose(std::vector<std::string>(30, "A"));
  app.step();
  for (int i = 0; i < 29; ++i) tap(Key::Down);
  app.step(30);
  EXPECT_TRUE((Rect{0, 0, 200, 150}).contains(screen->focus()->worldBounds().center()));
  tap(Key::Enter);
  EXPECT_EQ(reply.choice(), 29U);
  EXPECT_TRUE(box->choose({"a"}, {.disabled = {0}}).cancelled());
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Dialogue, AHandlerMayGoOnCloseItOrRemoveIt) {
  open();
  const auto note = [this](const ui::Reply& reply) { log.emplace_back(reply.cancelled() ? "cancelled" : "done"); };
  box->say("", "").onFinish([this](const ui::Reply& /*reply*/) { box->say("", "B"); });
  box->advance();
  box->advance();
  EXPECT_EQ(said(), "B");
  const ui::Reply queued = box->choose({"a"});
  queued.onFinish(note);
  box->close();
  queued.onFinish(note);
  EXPECT_EQ(log, (Log{"cancelled", "cancelled"}));
  EXPECT_EQ(screen->focus(), screen->widget(1));

  box->choose({"a"}).onFinish([this](const ui::Reply& /*reply*/) { screen->remove(); });
  const ui::Reply never = box->say("", "[@never]");
  never.onFinish(note);
  app.step();
  tap(Key::Enter);
  EXPECT_TRUE(never.cancelled());
  EXPECT_TRUE(box->say("", "A").cancelled());
  EXPECT_EQ(log.size(), 2U);
}

TEST_F(Dialogue, AutoWaitsForTheVoiceAndThenItsDelay) {
  save("voice.wav", steadyWav(0.5F, 0.5));
  open(property("autoDelay", "0.25"));
  const ui::Reply reply = box->say("", "A", {.voice = "voice.wav"});
  box->say("", "B", {.voice = "voice.wav"});
  app.step();
  tap(Key::A);
  app.step(38);
  EXPECT_FALSE(reply.finished());
  app.step(10);
  EXPECT_TRUE(reply.finished());
  EXPECT_EQ(app.mixer().playingCount(), 1);
  box->advance();
  box->advance();
  app.step(3);
  EXPECT_EQ(app.mixer().playingCount(), 0);
}

TEST_F(Dialogue, SkippingGivesEveryTagAndStopsAtAChoice) {
  open();
  box->say("", "A[wait=60][@one][wait]A[page]A");
  box->say("", "[@two]B");
  const ui::Reply answer = box->choose({"a"});
  const ui::Reply last = box->say("", "AAAAAAAA");
  app.step();
  click({148, 136});
  app.step(30);
  EXPECT_EQ(log, (Log{"one", "two"}));
  EXPECT_FALSE(box->skipping() || answer.finished());
  box->pick(0);
  app.input().press(Key::LeftControl);
  app.step(8);
  EXPECT_TRUE(last.finished());
}

TEST_F(Dialogue, TheBacklogHaltsTypingAndPlaysVoicesAgain) {
  save("voice.wav", steadyWav(0.5F, 5));
  open();
  box->say("狐", "A", {.voice = "voice.wav", .waits = false});
  box->choose({"a"});
  box->say("", "AAAA");
  app.step(10);
  tap(Key::L);
  tap(Key::Escape);
  tap(Key::Enter);
  ASSERT_EQ(box->backlog().size(), 3U);
  EXPECT_TRUE(box->backlog()[1].isChoice);
  app.input().moveMouse({100, 170});
  app.input().turnWheel({0, 1});
  app.step(30);
  EXPECT_TRUE(box->showsBacklog());
  EXPECT_EQ(box->label()->revealed(), 0);
  tap(Key::Up);
  tap(Key::Up);
  EXPECT_EQ(app.mixer().playingCount(), 0);
  tap(Key::Enter);
  EXPECT_EQ(app.mixer().playingCount(), 1);
  click({100, 170});
  app.step(6);
  EXPECT_EQ(box->label()->revealed(), 1);
  EXPECT_TRUE(box->focused());

  box->setBacklog(std::vector<ui::BacklogLine>(300));
  EXPECT_EQ(box->backlog().size(), 200U);
}

TEST_F(Dialogue, ItStandsStillUnderAModalScreenAndWhileHidden) {
  open();
  box->say("", "AAAA");
  const Ref<ui::Screen> pause = stage().add<ui::Screen>(tiled::Layout{});
  pause->setModal(true);
  app.step(20);
  pause->remove();
  box->setVisible(false);
  app.step(20);
  EXPECT_EQ(box->label()->revealed(), 0);
  box->setVisible(true);
  app.step(2);
  tap(Key::Enter);
  EXPECT_EQ(box->label()->typing(), Typing::Finished);
}

TEST_F(Dialogue, PhrasesFollowTheLanguageAndNamesStayText) {
  save("lines.csv", "key,en,ja\nhello,{name}!,舞舞舞舞舞舞舞舞{name}\nyes,Yes,はい\n");
  app.strings().add("lines.csv");
  app.strings().setLanguage("en");
  open();
  box->say("[b]", Phrase{"hello", {{"name", "[@x]"}}});
  app.step(40);
  EXPECT_EQ(box->speakerLabel()->length(), 3);
  app.strings().setLanguage("ja");
  app.step();
  EXPECT_EQ(box->label()->typing(), Typing::Running);
  box->close();
  box->choose({Phrase{"yes"}});
  app.strings().setLanguage("en");
  EXPECT_EQ(focused(), "Yes");
  EXPECT_EQ(log, Log{});
}

TEST_F(Dialogue, ALineOrChoiceIsTakenBackWhetherShownOrQueued) {
  open();
  box->onLetter([this](int letter) { log.push_back(std::to_string(letter)); });
  const ui::Reply shown = box->say("AAAA[@never]");
  const ui::Reply queued = box->choose({"a"});
  box->say("BB");
  queued.onFinish([this](const ui::Reply& reply) { log.emplace_back(reply.cancelled() ? "cancelled" : "picked"); });
  queued.cancel();
  EXPECT_EQ(said(), "AAAA[@never]");
  shown.cancel();
  shown.cancel();
  EXPECT_TRUE(shown.cancelled());
  EXPECT_EQ(said(), "BB");
  EXPECT_EQ(box->speakerLabel()->text(), "");
  app.step(40);
  box->advance();
  box->choose({"a"}).cancel();
  app.step(2);
  tap(Key::Enter);
  EXPECT_EQ(log, (Log{"cancelled", "0", "1", "button"}));
}

TEST_F(Dialogue, AStoredBacklogKeepsItsVoicesAndFollowsTheLanguage) {
  save("lines.csv", "key,en,ja\ngot[one],{who}: a {item},\ngot,{who}: {n} {item}s,{item}{n}{who}\nbell,bell,鈴\n");
  save("voice.wav", steadyWav(0.25F, 1));
  app.strings().add("lines.csv");
  open();
  box->say("Ann", Phrase{"got", {{"who", "[b]"}, {"n", 1}, {"item", Phrase{"bell"}}}}, {.voice = "voice.wav"});
  box->close();
  box->choose({"Yes"});
  box->pick(0);
  const Store slot = app.store("slot");
  slot.set("backlog", box->backlog());
  ASSERT_TRUE(slot.commit());
  slot.reload();

  box->setBacklog(slot.get<std::vector<ui::BacklogLine>>("backlog"));
  ASSERT_EQ(box->backlog().size(), 2U);
  const ui::BacklogLine& line = box->backlog()[0];
  EXPECT_EQ(app.strings().plain(line.speaker), "Ann");
  EXPECT_EQ(line.voice.value().name(), "voice.wav");
  EXPECT_FALSE(line.isChoice || box->backlog()[1].voice);
  EXPECT_TRUE(box->backlog()[1].isChoice);
  const Ref<Text> text = stage().add<Text>(line.text, {.markup = true});
  EXPECT_EQ(stripMarkup(text->text()), "[b]: a bell");
  app.strings().setLanguage("ja");
  EXPECT_EQ(stripMarkup(text->text()), "鈴1[b]");
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Dialogue, AReloadKeepsTheLineAndTheChoiceAndFollowsThePrototype) {
  const std::string named = property("choice", "3", "object");
  open(named, object(3, "Button", {50, 50, 100, 20}));
  box->say("", "AB");
  const ui::Reply reply = box->choose({"a", "b", "c"});
  app.step(20);
  EXPECT_FALSE(screen->widget(3)->visible());
  tap(Key::Down);
  EXPECT_EQ(screen->focus()->worldBounds(), (Rect{50, 50, 100, 20}));
  write(named + property("textColor", "#ffff0000", "color"), object(3, "Button", {20, 60, 80, 20}), {10, 140, 100, 50});
  reload();
  EXPECT_EQ(screen->focus()->worldBounds(), (Rect{20, 60, 80, 20}));
  EXPECT_EQ(said(), "AB");
  EXPECT_EQ(box->label()->options().color, Color::rgb(0xff0000));
  tap(Key::Enter);
  EXPECT_EQ(reply.choice(), 1U);
}

struct DrawnDialogue : Dialogue {
  DrawnDialogue() : Dialogue(Output::Offscreen) {}
  Rect boxOf(Rgba8 color) {
    return test::boxOf(app.screenshot(), [=](Rgba8 pixel) { return pixel == color; });
  }
};

TEST_F(DrawnDialogue, ItShowsItsSpeakerLineAndCursorOnlyWhileItTalks) {
  save("cursor.png", pngOf(kGreen, {6, 6}));
  open(property("color", "#ff0000ff", "color") + property("speakerColor", "#ffff0000", "color") +
       property("cursorImage", "cursor.png", "file") + property("buttons", "false"));
  EXPECT_EQ(app.pixel({100, 170}), kBlack);
  box->say("台", "舞舞");
  app.step(7);
  EXPECT_EQ(app.pixel({100, 170}), kBlue);
  EXPECT_TRUE((Rect{10, 122, 32, 28}).contains(boxOf(kRed).center()));
  EXPECT_EQ(boxOf(kWhite).width, 16);
  EXPECT_TRUE(boxOf(kGreen).empty());
  app.step(7);
  EXPECT_EQ(boxOf(kWhite).width, 36);
  EXPECT_TRUE(isAt(boxOf(kGreen).center(), {182, 183}, 2));

  app.step();
  const std::size_t before = allocations().calls;
  app.step(3);
  EXPECT_EQ(allocations().calls, before);
  box->advance();
  app.step();
  EXPECT_EQ(app.pixel({100, 170}), kBlue);
  app.step();
  EXPECT_EQ(app.pixel({100, 170}), kBlack);
}

TEST_F(DrawnDialogue, OneThatStaysOpenLetsGoOfTheControls) {
  open(property("staysOpen", "true"));
  box->say("", "舞", {.waits = false});
  app.step(12);
  click({10, 10});
  EXPECT_EQ(log, Log{"button"});
  EXPECT_EQ(app.pixel({28, 178}), kWhite);
}

}  // namespace
}  // namespace butai::test
