// A screen that is laid out in Tiled. While this runs, open assets/title/title.tmx there, drag something and save.

#include <butai/butai.hpp>

#include "title.hpp"  // Written by `butai gen`: see butai_add_layout in CMakeLists.txt.

int main() {
  butai::App app({.title = "A Tiled layout", .scaling = butai::Scaling::Expand});
  const auto title = app.stage().add<Title>();

  title->jump->onClick([title] {
    // `->` reaches a widget, and `.` its custom properties.
    title->energy->setValue(title->energy->value() - static_cast<float>(title->jump.cost));
    title->jump->setEnabled(title->energy->value() > 0);
    title->fox->character()->play(0, "jump");
    title->fox->character()->queue(0, "idle", {.loop = true});
  });
  title->rest->onClick([title] {
    title->energy->setValue(title->energy->maximum());
    title->jump->setEnabled(true);
  });
  title->quit->onClick([&app] { app.quit(); });
  return app.run();
}
