#include <butai/butai.hpp>

int main() {
  butai::App app({.title = "Hello"});
  auto fox = app.stage().add<butai::Character>("fox/fox.json");  // Any version; the atlas is found beside it.
  fox->setPosition({640, 600});
  fox->play(0, "walk", {.loop = true});
  fox->run(butai::sequence(butai::moveBy({200, 0}, 1s), butai::fadeOut(300ms)));
  return app.run();
}
