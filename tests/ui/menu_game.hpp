#pragma once

#include <string>

#include "support/screen_fixture.hpp"

namespace butai::test {

inline std::string link(const std::string& name, int id) { return property(name, std::to_string(id), "object"); }
inline std::string flag(const std::string& name, bool on = true) {
  return property(name, on ? "true" : "false", "bool");
}

/// A game that shows screens, and plays them as a player would.
class MenuGame : public Game {
 protected:
  explicit MenuGame(Output output = Output::None) : Game(output) {}

  Ref<ui::Screen> open(const std::string& objects, const std::string& properties = "", ui::ScreenOptions options = {}) {
    file = "screen" + std::to_string(++opened_) + ".tmx";
    write(objects, properties);
    screen = stage().add<ui::Screen>(file, std::move(options));
    app.step();
    return screen;
  }
  /// Saves the latest screen's layout.
  void write(const std::string& objects, const std::string& properties = "") {
    save(file, layoutWith(objects, "<properties>" + properties + "</properties>"));
  }
  template <class T>
  [[nodiscard]] Ref<T> get(int id) const {
    return screen->widget(id).as<T>();
  }
  [[nodiscard]] int focused() const { return screen->focus() ? screen->focus()->data().id : 0; }

  void tap(Control control, int times = 1) {
    for (int i = 0; i < times; ++i) {
      app.input().tap(control);
      app.step();
    }
  }
  void click(Vec2 point) {
    app.input().click(point);
    app.step();
  }
  /// In four moves. With `rests`, the finger stays a while before it lifts.
  void swipe(Vec2 from, Vec2 to, bool rests = true) {
    for (int i = 0; i <= 4; ++i) {
      app.input().touch(1, from + (to - from) * (static_cast<float>(i) / 4));
      app.step();
    }
    if (rests) settle();
    app.input().lift(1);
    app.step();
  }
  void settle() { app.step(2, 2.0); }
  Log heard() { return std::exchange(log, {}); }
  /// A handler that logs a name and its number.
  auto logging(const std::string& name) {
    return [this, name](auto... value) { log.push_back((name + ... + std::to_string(static_cast<int>(value)))); };
  }

  Ref<ui::Screen> screen;
  std::string file;

 private:
  int opened_ = 0;
};

struct DrawnMenuGame : MenuGame {
  DrawnMenuGame() : MenuGame(Output::Offscreen) {}
};

}  // namespace butai::test
