#include "menus.hpp"

#include <algorithm>

#include <butai/butai.hpp>

#include "cub.hpp"
#include "level.hpp"

// Written by `butai gen`: see CMakeLists.txt.
#include "ending_screen.hpp"
#include "options_screen.hpp"
#include "pause_screen.hpp"
#include "title_screen.hpp"

namespace demo {
namespace {

/// Gives a button its job and a sound. The sound is the App's, so that it outlasts a menu that closes.
void onPress(App& app, const Ref<ui::Button>& button, std::function<void()> job) {
  button->onClick([&app, job = std::move(job)] {
    job();
    app.audio().play("demo/click.ogg", {.volume = 0.5F});
  });
}

/// Every text follows at once, also on the stages that lie under a menu.
void switchLanguage(Strings& strings) { strings.setLanguage(strings.language() == "ja" ? "en" : "ja"); }

void controlVolume(App& app, Bus bus, const Ref<ui::Button>& down, const Ref<ui::Gauge>& gauge,
                   const Ref<ui::Button>& up) {
  const auto change = [&app, bus, gauge](float step) {
    gauge->setValue(std::clamp(gauge->value() + step, 0.0F, 1.0F));
    app.mixer().setVolume(bus, gauge->value());
  };
  gauge->setValue(app.mixer().volume(bus));
  onPress(app, down, [change] { change(-0.1F); });
  onPress(app, up, [change] { change(0.1F); });
}

}  // namespace

void Title::create() {
  const auto backdrop = add<TileMap>("demo/level.tmx", {.filter = Filter::Linear});
  if (const tiled::Object* view = backdrop->map().object("title")) camera().setCenter(view->position);
  add<Layer>()->add<Particles>("demo/petals.json");

  const auto screen = show<TitleScreen>();
  const Action rise = ease(moveBy({0, -8}, 1500ms), Ease::InOutSine);
  const Action sink = ease(moveBy({0, 8}, 1500ms), Ease::InOutSine);
  screen->heading->run(repeatForever(sequence(rise, sink)));
  onPress(app(), screen->start, [this] { app().change<Level>(kFade); });
  onPress(app(), screen->options, [this] { app().push<Options>(); });
  onPress(app(), screen->language, [this] { switchLanguage(strings()); });
  onPress(app(), screen->quit, [this] { app().quit(); });
  app().audio().playMusic("demo/evening.ogg", {.crossfade = 1s});
}

void Options::create() {
  const auto screen = show<OptionsScreen>();
  controlVolume(app(), Bus::Music, screen->musicDown, screen->music, screen->musicUp);
  controlVolume(app(), Bus::Effects, screen->effectsDown, screen->effects, screen->effectsUp);
  onPress(app(), screen->language, [this] { switchLanguage(strings()); });
  onPress(app(), screen->fullscreen, [this] { app().setFullscreen(!app().fullscreen()); });
  onPress(app(), screen->back, [this] { app().pop(); });
}

void Options::update(Seconds /*elapsed*/) {
  if (input().pressed("back")) app().pop();
}

void Pause::create() {
  const auto screen = show<PauseScreen>();
  onPress(app(), screen->resume, [this] { app().pop(); });
  onPress(app(), screen->options, [this] { app().push<Options>(); });
  onPress(app(), screen->leave, [this] { app().change<Title>(kFade); });
}

void Pause::update(Seconds /*elapsed*/) {
  if (input().pressed("pause") || input().pressed("back")) app().pop();
}

void Ending::create() {
  const auto screen = show<EndingScreen>();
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
  const auto fox = screen->cubs->add<Character>("fox/fox.json");
  fox->setPosition({room.x - (gap / 2), room.y});
  fox->setScale({-0.45F, 0.45F});
  fox->play(0, won_ ? "jump" : "idle", {.loop = true});
  if (!won_) fox->setColor(Color::rgb(0x9fa8d8));

  onPress(app(), screen->again, [this] { app().change<Level>(kFade); });
  onPress(app(), screen->leave, [this] { app().change<Title>(kFade); });
  app().audio().playMusic(won_ ? "demo/won.ogg" : "demo/lost.ogg", {.loop = false});
}

}  // namespace demo
