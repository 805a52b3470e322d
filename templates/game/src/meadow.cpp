#include "meadow.hpp"

#include <string>

#include "menu.hpp"

void Meadow::create() {
  const auto menu = add<Menu>();

  const auto fox = add<butai::Character>("fox/fox.json");
  fox->setName("fox");
  fox->setPosition({420, 600});
  fox->setDefaultMix(150ms);
  fox->play(0, "idle", {.loop = true});
  fox->playEventAudio();  // The animator keyed a footstep where it lands.

  menu->jump->onClick([this, menu, fox] {
    audio().play("fox/footstep.wav");
    fox->play(0, "jump");
    fox->queue(0, "idle", {.loop = true});
    menu->score->setText("Jumps: " + std::to_string(++jumps_));
  });
  menu->quit->onClick([this] { app().quit(); });
}
