#include "game.hpp"

#include <butai/butai.hpp>

#include "menus.hpp"

namespace demo {
namespace {

/// Runs while a stage's needs load on other threads.
class Waiting final : public Stage {
  void create() override {
    add<Flipbook>("demo/flame.png", {.grid = FlipbookGrid{.count = {8, 1}}})->setPosition({640, 290});

    const auto words = add<Text>("", {.size = 32, .bold = true});
    words->setPhrase({"loading"});
    words->setPosition({640, 400});
    words->run(repeatForever(blink(1s, {.lowest = 0.3F})));

    add<Shape>(Figure::rectangle({500, 450, 280, 8}), {.fill = Color::rgb(0x3f3372)});
    const auto bar = add<Shape>(Figure::rectangle({0, 0, 280, 8}), {.fill = Color::rgb(0xffc45a)});
    bar->setPosition({500, 450});
    onUpdate([this, bar](Seconds) { bar->setScale({app().loading().progress(), 1}); });
  }
};

}  // namespace

void startGame(App& app) {
  Input& input = app.input();
  input.bind("left", {Key::Left, Key::A, Gamepad::Left, Gamepad::LeftStickLeft});
  input.bind("right", {Key::Right, Key::D, Gamepad::Right, Gamepad::LeftStickRight});
  input.bind("jump", {Key::Space, Key::Up, Key::W, Key::Z, Gamepad::South});
  input.bind("attack", {Key::X, Key::J, Gamepad::West});
  input.bind("pause", {Key::Escape, Key::P, Gamepad::Start});
  input.bind("back", {Key::Escape, Gamepad::East});

  app.strings().add("demo/strings.csv");
  app.mixer().setVolume(Bus::Music, 0.6F);
  app.mixer().setVolume(Bus::Effects, 0.8F);
  app.setWaitingStage<Waiting>();
  app.change<Title>();
}

std::vector<AssetRequest> GameStage::needs() const {
  return {asset<TexturedMap>("demo/level.tmx"),
          asset<TexturedRig>("fox/fox.json"),
          asset<ParticleEffect>("demo/petals.json"),
          asset<Texture>("demo/button.png"),
          asset<Texture>("demo/button-lit.png"),
          asset<Texture>("demo/panel.png"),
          asset<Sound>("demo/click.ogg"),
          asset<Sound>("demo/evening.ogg")};
}

}  // namespace demo
