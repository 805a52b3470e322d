// A Spine character walks across the window and fades away.

#include <butai/butai.hpp>

int main() {
  butai::App app({.title = "Hello"});
  auto fox = app.stage().add<butai::Character>("fox/fox.json");  // Any version; the atlas is found beside it.
  fox->setPosition({440, 520});
  fox->play(0, "walk", {.loop = true});
  fox->setFadesAsGroup(true);
  fox->run(butai::sequence(butai::moveBy({400, 0}, 4s), butai::fadeOut(300ms), butai::moveBy({-400, 0}, 0s),
                           butai::fadeIn(300ms)));
  return app.run();
}
