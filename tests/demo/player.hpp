#pragma once

#include <functional>
#include <string>
#include <vector>

#include <butai/ui/widgets.hpp>

#include "demo/fox.hpp"
#include "demo/game.hpp"
#include "support/files.hpp"

namespace demo::test {

struct Hands {
  Control right, jump, attack, confirm, down, pause;
};
inline constexpr Hands kKeyboard{Key::Right, Key::Space, Key::X, Key::Enter, Key::Down, Key::Escape};
inline constexpr Hands kGamepad{Gamepad::LeftStickRight, Gamepad::South, Gamepad::West,
                                Gamepad::South,          Gamepad::Down,  Gamepad::Start};

/// Plays the demo as a person does: it works the controls, and looks only at what is on the stage.
class Player {
 public:
  explicit Player(Hands hands = kKeyboard, Output output = Output::None,
                  const std::string& assets = butai::test::sourcePath("assets"))
      : app({.output = output,
             .assets = {.folders = {assets},
                        .onWarning = [this](const Error& error) { warnings.push_back(error.message()); }}}),
        hands_(hands) {
    startGame(app);
  }

  void step(int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      app.step();
      if (afterFrame) afterFrame();
    }
  }

  /// Waits out loading and fades.
  void settle() {
    step();
    app.assets().finish();
    step(40);
  }

  template <class T>
  [[nodiscard]] bool isAt() const {
    return dynamic_cast<T*>(&app.stage()) != nullptr;
  }
  [[nodiscard]] Ref<Fox> fox() const { return app.stage().find<Fox>("fox"); }
  [[nodiscard]] Ref<ui::Text> label(std::string_view name) const { return app.stage().find<ui::Text>(name); }

  void tap(Control control) {
    app.input().tap(control);
    step(2);
  }

  /// Presses the button that is so many below the one with the focus.
  void choose(int below = 0) {
    for (int i = 0; i < below; ++i) tap(hands_.down);
    tap(hands_.confirm);
    settle();
  }

  void click(std::string_view button) {
    const Ref<ui::Text> widget = label(button);
    app.input().click(widget->localToScreen(widget->size() / 2.0F));
    settle();
  }

  void pause() { tap(hands_.pause); }

  /// Runs to the right as far as `goal`, jumping at these places and attacking what is near.
  void run(float goal, const std::vector<float>& jumps, bool fights = true) {
    const Ref<Fox> hero = fox();
    Input& input = app.input();
    auto jump = jumps.begin();
    input.press(hands_.right);
    for (int frame = 0; frame < 1500 && fox() && hero->position().x < goal; ++frame) {
      if (hero->grounded()) input.release(hands_.jump);
      if (jump != jumps.end() && hero->position().x >= *jump && hero->grounded()) {
        input.press(hands_.jump);
        ++jump;
      }
      if (fights && seesChaser(*hero)) input.tap(hands_.attack);
      step();
    }
    input.release(hands_.right);
    input.release(hands_.jump);
  }

  /// The route that touches each cub.
  void win() {
    run(5470, {480, 1020, 1660, 1885, 2440, 2730, 3140, 3560, 3970, 4240});
    step(90);
  }

  /// Wakes the first pack, and stands still.
  void lose() {
    run(900, {}, false);
    for (int frame = 0; frame < 1800 && fox() && app.stage().find("hearts"); ++frame) step();
  }

  std::vector<std::string> warnings;
  std::function<void()> afterFrame;
  App app;

 private:
  static bool seesChaser(const Fox& hero) {
    for (const Ref<Node>& other : hero.parent()->children()) {
      const float ahead = other->position().x - hero.position().x;
      if (other->name() == "chaser" && ahead > 0 && ahead < 480) return true;
    }
    return false;
  }

  Hands hands_;
};

}  // namespace demo::test
