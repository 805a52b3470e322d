#pragma once

#include "butai/scripts/script.hpp"
#include "support/game.hpp"
#include "support/screen_fixture.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {

/// Logs its name when it is destroyed.
class Witness {
 public:
  Witness(Log& log, std::string name) : log_(&log), name_(std::move(name)) {}
  ~Witness() { log_->push_back(name_); }
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;

 private:
  Log* log_;
  std::string name_;
};

/// Logs "~name" when it ends, and before that "name" if it got through its delay.
inline Script logAfter(Log& log, std::string name, Seconds delay) {
  const Witness witness(log, "~" + name);
  co_await delay;
  log.push_back(name);
}

struct ScriptedGame : Game {
  explicit ScriptedGame(Output output = Output::None) : Game(output) { save("one.wav", steadyWav(0.25F, 1)); }

  /// Its animation "go" takes a second to move 100 units, with the event "hit" half way.
  Ref<Character> addActor(Node& parent) {
    save("a.png", pngOf(kWhite));
    save("a.atlas", "a.png\nsize: 20, 20\n");
    save("a.json", R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}], "events": {"hit": {}},
      "animations": {"go": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 100}]}},
                            "events": [{"time": 0.5, "name": "hit"}]}}})");
    return parent.add<Character>("a.json");
  }

  void openBox() {
    save("squares.ttf", readText(sourcePath("tests/text/data/squares.ttf")));
    const std::string look = property("font", "squares.ttf", "file") + property("fontSize", "10") +
                             property("padding", "4") + property("markup", "true");
    save("a.tmx", "<map width='1' height='1' tilewidth='100' tileheight='100'><objectgroup id='1'>" +
                      object(1, "Button", {0, 0, 40, 20}) + object(2, "MessageBox", {0, 70, 100, 30}, look) +
                      "</objectgroup></map>");
    const Ref<ui::Screen> screen = stage().add<ui::Screen>("a.tmx");
    button = screen->widget(1).as<ui::Button>();
    box = screen->widget(2).as<ui::MessageBox>();
  }

  [[nodiscard]] double now() const { return stage().scene().time(); }
  [[nodiscard]] float level() const { return app.mixedSamples().last(2).front(); }

  Ref<ui::Button> button;
  Ref<ui::MessageBox> box;
};

}  // namespace butai::test
