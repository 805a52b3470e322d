#include "game.hpp"

#include <butai/butai.hpp>

#include "title.hpp"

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

void bindControls(Input& input) {
  input.bind("up", {Key::Up, Key::W, Gamepad::Up, Gamepad::LeftStickUp});
  input.bind("down", {Key::Down, Key::S, Gamepad::Down, Gamepad::LeftStickDown});
  input.bind("left", {Key::Left, Key::A, Gamepad::Left, Gamepad::LeftStickLeft});
  input.bind("right", {Key::Right, Key::D, Gamepad::Right, Gamepad::LeftStickRight});
  input.bind("jump", {Key::Space, Key::Z, Mouse::Right, Gamepad::South});
  input.bind("attack", {Key::X, Key::J, Mouse::Middle, Mouse::WheelUp, Mouse::WheelDown, Gamepad::West});
  input.bind("pause", {Key::Escape, Key::P, Gamepad::Start});
}

void startGame(App& app) {
  bindControls(app.input());
  app.strings().add("demo/strings.csv");
  app.mixer().setVolume(Bus::Music, 0.6F);
  app.mixer().setVolume(Bus::Effects, 0.8F);
  app.keepSettings();
  app.setWaitingStage<Waiting>();
  app.change<Title>();
}

}  // namespace demo
