#include "menus.hpp"

#include <butai/butai.hpp>

#include "cub.hpp"
#include "ending_screen.hpp"
#include "game.hpp"
#include "goods.hpp"
#include "level.hpp"
#include "options.hpp"
#include "outcome_screen.hpp"
#include "pause_screen.hpp"
#include "question_screen.hpp"
#include "slots.hpp"
#include "title.hpp"
#include "village.hpp"

namespace demo {

void Question::create() {
  const auto screen = add<QuestionScreen>();
  screen->question->setPhrase(question_);
  screen->yes->onClick([this] { finish(true); });
  screen->no->onClick([this] { finish(false); });
}

void Pause::create() {
  const auto screen = add<PauseScreen>();
  screen->resume->onClick([this] { app().pop(); });
  screen->bag->onClick([this] { app().push<Bag>({}, story_); });
  screen->save->setEnabled(village_ != nullptr);
  screen->save->onClick([this] { app().push<SaveSlots>({}, story_, *village_); });
  screen->options->onClick([this] { app().push<Options>(); });
  screen->leave->onClick([this] { run(leave()); });
}

void Pause::update(Seconds /*elapsed*/) {
  // What the menu itself uses stays the menu's, whatever the player has bound.
  if (!input().pressed("pause") || input().pressed("ui.confirm")) return;
  input().consume("pause");
  app().pop();
}

Script Pause::leave() {
  const Phrase question{"ask.leave"};
  if (co_await app().ask<Question>({}, question) == true) app().change<Title>(kFade);
}

void Outcome::create() {
  const auto screen = add<OutcomeScreen>();
  screen->won->setVisible(won_);
  screen->lost->setVisible(!won_);

  // An Area of the layout marks a place for nodes: here the fox and the cubs that it found.
  const Vec2 room = screen->cubs->size();
  const float gap = room.x / static_cast<float>(cubs_ + 1);
  for (int i = 0; i < cubs_; ++i) {
    const auto cub = screen->cubs->add<Cub>();
    cub->setPosition({gap * (static_cast<float>(i) + 0.5F), room.y});
    if (won_) cub->play(0, "cheer", {.loop = true, .time = 0.15 * i});
  }
  const auto fox = screen->cubs->add<Character>("demo/village/folk.json");
  fox->setSkin("hero");
  wearHat(*fox, story_->hat);
  fox->setPosition({room.x - (gap / 2), room.y});
  fox->setScale({-0.45F, 0.45F});
  fox->play(0, won_ ? "jump" : "idle", {.loop = true});
  if (!won_) fox->setColor(Color::rgb(0x9fa8d8));

  if (won_) story_->chapter = Chapter::Festival;
  screen->again->setVisible(!won_);
  screen->again->onClick([this] { app().change<Level>(kFade, story_); });
  screen->home->onClick([this] { app().change<Village>(kFade, story_, won_ ? "start" : "from-woods"); });
  app().audio().playMusic(won_ ? "demo/won.ogg" : "demo/lost.ogg", {.loop = false});
}

void Ending::create() {
  setStagesBelow(StagesBelow::Running);
  const auto screen = add<EndingScreen>();
  screen->thanks->setPhrase({"ending.thanks", {{"name", hero_}}});
  screen->leave->onClick([this] { app().change<Title>(kFade); });
}

}  // namespace demo
