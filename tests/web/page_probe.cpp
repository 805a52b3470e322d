// Prints what reaches a game in a browser, a line for each event. Digits are commands, and PROBE chooses the loop.

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <butai/butai.hpp>

namespace {

using namespace butai;

void say(const std::string& line) { std::puts(line.c_str()); }

std::string spelt(Vec2 point) {
  return std::to_string(std::lround(point.x)) + "," + std::to_string(std::lround(point.y));
}

class Probe final : public Stage {
  void update(Seconds elapsed) override {
    time_ += elapsed;
    if (std::exchange(tellsTime_, false)) say("time " + std::to_string(time_));
    if (std::exchange(size_, screenSize()) != screenSize()) say("size " + spelt(size_));
    if (std::exchange(fullscreen_, app().fullscreen()) != app().fullscreen()) say(fullscreen_ ? "full" : "windowed");
    tellControls();
    tellPointers();
    tellTyping();
    obey();
  }

  void windowFocusChanged(bool focused) override {
    say(focused ? "focus" : "blur");
    tellsTime_ = true;
  }
  void destroy() override { say("destroyed"); }

  void tellControl(Control control) const {
    if (input().pressed(control)) say("press " + control.name() + " " + input().label(control));
    if (input().released(control)) say("release " + control.name());
  }

  void tellControls() {
    for (int key = 0; key <= static_cast<int>(Key::RightSystem); ++key) tellControl(static_cast<Key>(key));
    for (int button = 0; button <= static_cast<int>(Mouse::WheelRight); ++button)
      tellControl(static_cast<Mouse>(button));
    for (int pad = 0; pad < 2; ++pad) {
      const bool isThere = input().hasGamepad(pad);
      if (std::exchange(pads_[static_cast<std::size_t>(pad)], isThere) != isThere) {
        say((isThere ? "plug " : "unplug ") + std::to_string(pad));
      }
      for (int control = 0; control <= static_cast<int>(Gamepad::RightStickDown); ++control) {
        tellControl({static_cast<Gamepad>(control), pad});
      }
    }
  }

  void tellPointers() const {
    constexpr std::array kTypes = {"down ", "move ", "up "};
    for (const PointerChange& change : input().pointerChanges()) {
      say(kTypes[static_cast<std::size_t>(change.type)] + std::to_string(change.pointer) + " " +
          spelt(change.position));
    }
    if (input().wheel() != Vec2(0)) say("wheel " + spelt(input().wheel()));
    for (const std::string& file : input().droppedFiles()) {
      say("drop " + file + " " + std::to_string(diskFiles().read(file).value().size()));
    }
  }

  void tellTyping() {
    for (const TypingEvent& event : input().typingEvents()) {
      say(event.key ? "edit " + Control(*event.key).name() : "type " + event.text);
      if (event.key == Key::V && event.modifiers.control) say("paste " + input().clipboard());
    }
    const TextComposition& now = input().composition();
    if (std::exchange(composed_, now.text) == now.text) return;
    say(now.text.empty() ? "composed" : "compose " + now.text + " " + std::to_string(now.clauseStart));
  }

  void obey() {
    if (input().pressed(Key::Digit0)) app().quit();
    if (input().pressed(Key::Digit1)) app().setFullscreen(!app().fullscreen());
    if (input().pressed(Key::Digit2)) typing_ = true;
    if (input().pressed(Key::Escape)) typing_ = false;
    if (typing_) input().captureText({100, 50, 1, 20});
    if (input().pressed(Key::Digit3)) input().setClipboard("狐 <b>");
    if (input().pressed(Key::Digit4)) {
      app().setCursorImage(CursorShape::Hand, "demo/petal.png", {2, 3});
      input().setCursor(CursorShape::Hand);
    }
    if (input().pressed(Key::Digit5)) input().rumble({.low = 1, .high = 0.5F, .duration = 250ms}, 0);
    if (input().pressed(Key::Digit6)) app().mixer().setVolume(0.25F);
    if (input().pressed(Key::Digit7)) throw std::runtime_error("no <b>luck</b>");
    if (input().pressed(Key::Digit8)) std::abort();
    if (input().pressed(Key::Digit9)) app().quit(3);
  }

  double time_ = 0;
  bool tellsTime_ = false;
  Vec2 size_{0, 0};
  bool fullscreen_ = false;
  bool typing_ = false;
  std::array<bool, 2> pads_{};
  std::string composed_;
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): the page reports it.
int main(int /*count*/, char** /*arguments*/) {
  const char* variable = std::getenv("PROBE");
  const std::string_view mode = variable != nullptr ? variable : "";
  App app({.title = "Probe <&>",
           .size = {320, 180},
           .scaling = Scaling::Expand,
           .background = Color::rgb(0x204080),
           .icon = "demo/petal.png",
           .saves = {.id = "butai-page-probe"}});
  app.keepSettings();
  say("volume " + std::to_string(std::lround(100 * app.mixer().volume())));
  app.change<Probe>();
  if (mode != "own-loop") return app.run();
  while (app.runFrame()) {
  }
  say("after the loop");
  return 0;
}
