// A name is entered by keyboard, input method, touch or gamepad, and put into a line in English or Japanese.
// While this runs, edit assets/name/strings.csv and save.

#include <butai/butai.hpp>
#include <butai/text/letters.hpp>

#include "name.hpp"  // Written by `butai gen`: see butai_add_layout in CMakeLists.txt.

int main() {
  butai::App app({.title = "Name entry", .size = {800, 560}});
  app.strings().add("name/strings.csv");
  const auto screen = app.stage().add<Name>();

  screen->hero->onSubmit([&app, screen](const std::string& name) {
    if (name.empty()) return;
    // The line is markup, and the name stays text whatever it holds.
    screen->line->setPhrase({"welcome", {{"name", name}, {"count", butai::countLetters(name)}}});
    app.setTitle(name);
  });
  screen->language->onClick([&app] { app.strings().setLanguage(app.strings().language() == "ja" ? "en" : "ja"); });
  return app.run();
}
