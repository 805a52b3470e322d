#include "title.hpp"

#include <butai/butai.hpp>

#include "game.hpp"
#include "options.hpp"
#include "slots.hpp"
#include "village.hpp"

// Written by `butai gen`: see CMakeLists.txt.
#include "name_screen.hpp"
#include "title_screen.hpp"

namespace demo {

std::vector<AssetRequest> Title::needs() const {
  std::vector all = {asset<TexturedMap>("demo/level.tmx"), asset<ParticleEffect>("demo/petals.json")};
  need<Texture>(all, {"button.png", "button-lit.png", "panel.png"});
  need<Sound>(all, {"click.ogg"});
  return all;
}

void Title::create() {
  const auto backdrop = add<TileMap>("demo/level.tmx", {.filter = Filter::Linear});
  if (const tiled::Object* view = backdrop->map().object("title")) camera().setCenter(view->position);
  const auto front = add<Layer>();  // It stays put when the camera moves.
  front->add<Particles>("demo/petals.json");
  app().audio().setMenuSounds({.accept = "demo/click.ogg", .cancel = "demo/click.ogg"});

  const auto screen = front->add<TitleScreen>();
  const Action rise = ease(moveBy({0, -8}, 1500ms), Ease::InOutSine);
  const Action sink = ease(moveBy({0, 8}, 1500ms), Ease::InOutSine);
  screen->heading->run(repeatForever(sequence(rise, sink)));
  screen->start->onClick([this] { run(startStory()); });
  screen->load->onClick([this] { app().push<LoadSlots>(); });
  screen->options->onClick([this] { app().push<Options>(); });
  // Every text follows at once.
  screen->language->onClick([this] { strings().setLanguage(strings().language() == "ja" ? "en" : "ja"); });
  screen->quit->onClick([this] { app().quit(); });
  screen->load->setEnabled(!app().saves().list("slot").empty());
  screen->setFocus(screen->load);  // Not while it is disabled.
  run(bringInFox(screen->spot));
}

/// The menu works without the fox and the music, so a player in a browser does not wait for their download.
Script Title::bringInFox(Ref<Node> spot) {
  const std::vector files = {asset<TexturedRig>("fox/fox.json"), asset<Sound>("demo/evening.ogg")};
  later_ = assets().loadInBackground(files);
  co_await later_;
  app().audio().playMusic("demo/evening.ogg", {.crossfade = 1s});
  const auto fox = spot->add<Character>("fox/fox.json");
  fox->setScale(0.85F);
  fox->setDefaultMix(200ms);
  fox->teleport({-330, 294});
  fox->play(0, "run", {.loop = true, .timeScale = 1.6});
  co_await fox->run(ease(moveTo({150, 294}, 900ms), Ease::OutSine));
  fox->play(0, "idle", {.loop = true});
}

Script Title::startStory() {
  const std::optional<std::string> name = co_await app().ask<Naming>();
  if (!name) co_return;
  const auto story = std::make_shared<Story>();
  story->name = *name;
  app().change<Village>(kFade, story, "start");
}

std::vector<AssetRequest> Naming::needs() const {
  return {asset<TexturedRig>("demo/village/folk.json"), asset<Texture>("demo/village/field.png")};
}

void Naming::create() {
  const auto screen = add<NameScreen>();
  const auto accept = [this, screen] {
    const std::string& typed = screen->field->text();
    finish(typed.empty() ? strings().plain({"name.default"}) : typed);
  };
  screen->field->onSubmit([accept](const std::string&) { accept(); });
  screen->field->onChange([screen](const std::string&) { screen->portrait->character()->play(1, "nod"); });
  screen->accept->onClick(accept);
  screen->back->onClick([this] { app().pop(); });
}

}  // namespace demo
