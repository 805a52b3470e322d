// Editing a TextField with the keyboard and an input method.

#include "text_field_fixture.hpp"

namespace butai::test {
namespace {

using FieldKeys = FieldGame;

TEST_F(FieldKeys, EditsByLettersInTheOrderOfTyping) {
  open();
  input.type("aか\u3099👨‍👩‍👧z");
  for (const Key key : {Key::Left, Key::Backspace, Key::Left}) input.tap(key);
  type("!");
  EXPECT_EQ(field->text(), "a!か\u3099z");
  chord({Key::LeftShift, Key::Right});
  EXPECT_EQ(field->selection(), "か\u3099");
  taps({Key::Delete, Key::Home, Key::Delete, Key::Enter});
  EXPECT_EQ(log, Log{"!z"});
}

TEST_F(FieldKeys, MovesByWordsAlsoInJapanese) {
  open(property("text", "red fox 今日はキツネ"));
  for (const char* word : {"キツネ", "は", "今日", "fox "}) {
    chord({Key::LeftControl, Key::LeftShift, Key::Left});
    EXPECT_EQ(field->selection(), word);
    taps({Key::Left});
  }
  chord({Key::LeftControl, Key::Delete});
  EXPECT_EQ(field->text(), "red 今日はキツネ");
}

TEST_F(FieldKeys, TheLimitCountsWhatAReaderSees) {
  open(property("maxLength", "3", "int"));
  type("🇯🇵👍🏽かき");
  type("\u3099");
  type("x");
  EXPECT_EQ(field->text(), "🇯🇵👍🏽か\u3099");
  field->setMaxLength(2);
  field->select(0, 1);
  type("ab");
  EXPECT_EQ(field->text(), "a👍🏽");
}

TEST_F(FieldKeys, CutsPastesUndoesAndKeepsToOneCleanLine) {
  open();
  for (const char* letter : {"f", "o", "x"}) type(letter);
  chord({Key::LeftControl, Key::A});
  chord({Key::LeftSystem, Key::X});
  EXPECT_EQ(input.clipboard(), "fox");
  input.setClipboard("a\r\nb\x01\xFF\xE2\x80\xAE\tc\n");
  chord({Key::LeftControl, Key::V});
  for (const Key key : {Key::Z, Key::Z, Key::Z, Key::Y, Key::Y, Key::Y}) {
    chord({Key::LeftControl, key});
    log.push_back(field->text());
  }
  EXPECT_EQ(log, (Log{"", "fox", "", "fox", "", "a b c"}));
}

TEST_F(FieldKeys, AFilterAndAPasswordHoldForEveryWayIn) {
  open(property("password", "true", "bool"));
  field->setFilter([](std::string_view letter) { return letter >= "0" && letter <= "9"; });
  input.setClipboard("1a2");
  chord({Key::LeftShift, Key::Insert});
  type("b3");
  field->selectAll();
  chord({Key::LeftControl, Key::C});
  EXPECT_EQ(field->text(), "123");
  EXPECT_EQ(input.clipboard(), "1a2");
}

TEST_F(FieldKeys, AHeldKeyRepeatsWhileTimeStandsStillButEnterDoesNot) {
  open(property("text", "abcdef"));
  stage().setTimeScale(0);
  input.press(Key::Backspace);
  input.press(Key::Enter);
  app.step(6, 0.1);
  EXPECT_EQ(field->text(), "abc");
  EXPECT_EQ(log, Log{"abcde"});
}

TEST_F(FieldKeys, WhatItOrTheInputMethodTakesReachesNeitherTheFocusNorTheGame) {
  open();
  screen->onCancel([this] { log.emplace_back("cancel"); });
  stage().onUpdate([this](Seconds /*elapsed*/) {
    if (const auto control = input.pressedControl()) log.push_back(control->name());
  });
  taps({Key::Space, Key::Right, Key::W});
  input.compose({"ねこ"});
  taps({Key::Down, Key::Tab, Key::Escape});
  EXPECT_EQ(field->text(), "");
  input.type("猫");
  taps({Key::Enter});
  EXPECT_TRUE(field->focused());
  EXPECT_EQ(field->text(), "猫");
  EXPECT_EQ(log, Log{});

  taps({Key::Escape, Key::W, Key::Escape});
  EXPECT_EQ(log, (Log{"Key.W", "Key.Escape", "cancel"}));  // Only the second Escape.
  taps({Key::Enter});
  EXPECT_TRUE(field->editing());
}

TEST_F(FieldKeys, EscapeIsHiddenFromTheStagesUpdateToo) {
  struct Watching : Stage {
    void update(Seconds /*elapsed*/) override { escapes += input().pressed(Key::Escape) ? 1 : 0; }
    int escapes = 0;
  };
  app.change<Watching>();
  app.step();
  open();
  taps({Key::Escape, Key::Escape});
  EXPECT_EQ(dynamic_cast<Watching&>(stage()).escapes, 1);
}

TEST_F(FieldKeys, LeavingEntersTheCompositionAndTheNextFieldStartsClean) {
  open("", object(3, "TextField", {0, 40, 100, 20}));
  const auto second = screen->find<ui::TextField>("TextField3");
  input.type("a");
  taps({Key::Tab});
  input.compose({"ね"});
  app.step();
  screen->setFocus(field);
  type("b");
  EXPECT_EQ(field->text(), "ab");
  EXPECT_EQ(second->text(), "ね");
  EXPECT_EQ(input.composition().text, "");
}

TEST_F(FieldKeys, RestsUnderAnOverlayOrAModalScreenAndThenGoesOn) {
  open();
  app.push<Stage>();
  app.step();
  EXPECT_FALSE(input.textCaret());
  app.pop();
  app.step();
  type("a");

  const auto modal = stage().add<ui::Screen>("name.tmx");
  modal->setModal(true);
  app.step();
  type("b");
  EXPECT_EQ(modal->find<ui::TextField>("TextField1")->text(), "b");
  modal->remove();
  app.step();
  type("c");
  EXPECT_EQ(field->text(), "ac");
}

TEST_F(FieldKeys, AHandlerMayRewriteTheTextOrRemoveTheScreen) {
  open();
  field->onChange([this](const std::string& text) {
    if (text == "ab") field->setText("AB");
  });
  field->onSubmit([this](const std::string& /*text*/) { screen->remove(); });
  input.type("a");
  input.type("b");
  input.tap(Key::Enter);
  type("c");
  EXPECT_EQ(log, Log{"AB"});
  EXPECT_EQ(field->text(), "AB");
  EXPECT_FALSE(input.textCaret());
}

TEST_F(FieldKeys, AReloadAndALanguageChangeOnlyWhatThePlayerHasNot) {
  save("a.csv", "key,en,ja\nhero,Fox,きつね");
  app.strings().add("a.csv");
  open(property("textKey", "hero"));
  app.strings().setLanguage("ja");
  type("丸!");
  app.strings().setLanguage("en");
  saveLayout(property("textKey", "hero") + property("maxLength", "4", "int"));
  app.step();
  EXPECT_EQ(field->text(), "きつね丸");
  EXPECT_TRUE(field->editing());
  EXPECT_EQ(warnings, Log{});
}

}  // namespace
}  // namespace butai::test
