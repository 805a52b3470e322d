// The story: its two cut-scenes, and what the villagers say. The lines are in strings.csv.

#include <cmath>

#include <butai/butai.hpp>

#include "game.hpp"
#include "goods.hpp"
#include "menus.hpp"
#include "village.hpp"
#include "village_screen.hpp"

namespace demo {
namespace {

constexpr int kCubs = 5;
constexpr int kPocketMoney = 60;
constexpr Color kFrostNight = Color::rgb(0xa4b0ea);

std::string giftOf(const std::string& who) { return who == "mother" ? "tea" : who == "carpenter" ? "tofu" : "acorn"; }

}  // namespace

/// The lanterns go out or come on one after another, from the hero outward.
void Village::setLit(bool lit, Seconds duration) {
  map_->run(tintTo(lit ? Color{} : kFrostNight, duration));
  for (const Ref<Node>& glow : glows_) {
    const double delay = duration * glm::distance(glow->position(), hero_->position()) / 1000;
    glow->cancelActions();
    if (duration == 0) glow->setOpacity(lit ? 1 : 0);
    glow->run(sequence(wait(delay), fadeTo(lit ? 1 : 0, duration / 4)));
    glow->run(repeatForever(blink(1.3 + std::fmod(glow->position().x, 7) / 10, {.lowest = 0.8F})));
  }
}

std::vector<Ref<Cub>> Village::addCubs() {
  std::vector<Ref<Cub>> cubs;
  for (int i = 0; i < kCubs; ++i) {
    const auto cub = cubs.emplace_back(things_->add<Cub>());
    const auto side = static_cast<float>(i - 2);
    cub->setScale(0.65F);
    cub->setPosition(mark("square") + Vec2(side * 56, 44 - (side * side * 6)));
    cub->play(0, "cheer", {.loop = true, .time = 0.15 * i});
  }
  return cubs;
}

/// Gives a script black bars, and lets the player skip it.
Script Village::playCutScene(Script script) {
  talk_->setLetterboxed(true);
  skip_->setVisible(true);
  co_await std::move(script);
  skip_->setVisible(false);
  talk_->setLetterboxed(false);
}

Script Village::opening() {
  co_await playCutScene(frostWind(addCubs()));
  const bool brave = co_await talk_->ask("elder", "opening.4", "opening.brave", "opening.afraid") == 0;
  co_await talk_->say("elder", brave ? "opening.brave.reply" : "opening.afraid.reply");
  audio().play("demo/village/coin.ogg");
  story_->coins += kPocketMoney;
  story_->bag["bell"] = 1;
  const std::optional<Placeholder> coins = Placeholder("count", kPocketMoney);
  co_await talk_->say("elder", "opening.5", coins);
  story_->chapter = Chapter::Search;
  hud_->goal->setPhrase(story_->goal());
}

Script Village::frostWind(std::vector<Ref<Cub>> cubs) {
  hero_->lookAt(mark("elder"));
  co_await 1500ms;
  co_await talk_->say("elder", "opening.1");
  co_await talk_->say("hero", "opening.2");

  const auto snow = sky_->add<Particles>("demo/village/frost.json", {.removeWhenFinished = true});
  snow->setPosition(screenSize() / 2.0F);
  audio().play("demo/village/gust.ogg");
  camera().shake(12, 1500ms);
  input().rumble({.duration = 600ms});
  world_->run(sequence(flash(400ms, Color::rgb(0xdcecff)), blurTo(3, 300ms), blurTo(0, 900ms)));
  setLit(false, 1500ms);
  hero_->play(1, "shocked", {.loop = true});
  co_await 900ms;

  const auto flee = [this](const Ref<Node>& runner, float speed) {
    const MapPath path = map_->findPath(runner->position(), mark("gate"), {.nearest = true});
    return runner->run(sequence(map_->walk(path, speed), fadeOut(200ms), removeSelf()));
  };
  std::vector<ActionHandle> runs;
  for (const Ref<Cub>& cub : cubs) {
    runs.push_back(flee(cub, 380));
    const auto frostFox = things_->add<Character>("fox/fox.json");
    frostFox->setSkin("arctic");
    frostFox->setScale(0.28F);
    frostFox->teleport(cub->position() - Vec2(330, 0));
    frostFox->setOpacity(0);
    frostFox->run(fadeIn(300ms));
    frostFox->play(0, "run", {.loop = true, .timeScale = 1.8});
    runs.push_back(flee(frostFox, 440));
  }
  co_await allOf(runs);
  hero_->fadeOut(1, 300ms);
  co_await talk_->say("elder", "opening.3");
}

Script Village::finale() {
  co_await playCutScene(lightTheLanterns());
  run(launchFireworks());
  co_await 2s;
  // It gives no answer, so the player does not steer again.
  co_await app().ask<Ending>({.crossfade = 1s}, story_->name);
}

Script Village::lightTheLanterns() {
  addCubs();
  hero_->lookAt(mark("elder"));
  co_await 1s;
  co_await talk_->say("elder", "finale.1");
  co_await talk_->say("elder", "finale.2");
  co_await talk_->say("hero", "finale.3");
  hero_->play(0, "jump");
  hero_->queue(0, "idle", {.loop = true});
  co_await 500ms;
  audio().play("demo/village/bell.ogg");
  world_->run(flash(600ms, Color::rgb(0xffd9a0)));
  setLit(true, 2s);
  world_->add<Particles>("demo/village/fireflies.json");
  for (const Ref<Node>& target : targets_) {
    if (const Ref<Villager> villager = target.as<Villager>()) villager->play(1, "glad", {.loop = true});
  }
  co_await 2s;
}

Script Village::launchFireworks() {
  const auto fireworks = sky_->add<Particles>("demo/village/fireworks.json", {.emitting = false});
  for (int i = 0;; ++i) {
    const auto turn = static_cast<float>(i);
    fireworks->burst({640 + (480 * std::sin(turn * 2.4F)), 170 + (70 * std::cos(turn * 1.7F))});
    audio().play("demo/burst.ogg", {.volume = 0.3F, .pitch = 0.5F});
    co_await 700ms;
  }
}

Script Village::talkTo(Ref<Villager> villager) {
  villager->stop();
  villager->lookAt(hero_->position());
  if (villager->name() == "keeper") {
    co_await trade();
  } else {
    co_await chat(std::string(villager->name()));
  }
  villager->stroll();
}

Script Village::chat(std::string who) {
  if (who != "elder" && story_->met.insert(who).second) {
    co_await talk_->say(who, who + ".first");
    ++story_->bag[giftOf(who)];
    audio().play("demo/village/coin.ogg");
    const std::optional<Placeholder> gift = Placeholder("item", Phrase{"item." + giftOf(who)});
    co_await talk_->say("", "talk.gift", gift);
    co_return;
  }
  if (who == "child" && !story_->hat.empty()) {
    const std::optional<Placeholder> hat = Placeholder("item", Phrase{"item." + story_->hat});
    co_await talk_->say(who, "talk.hat", hat);
  }
  co_await talk_->say(who, who + ".talk");
}

Script Village::trade() {
  std::optional<bool> bought;
  if (co_await talk_->ask("keeper", "keeper.talk", "keeper.buy", "keeper.leave") == 0) {
    co_await 400ms;  // For the portraits to leave.
    bought = co_await app().ask<Shop>({}, story_);
  }
  co_await talk_->say("keeper", bought == true ? "keeper.thanks" : "keeper.bye");
}

}  // namespace demo
