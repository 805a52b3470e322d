#pragma once

#include "player.hpp"

// The whole story, in two runs of the game that share their saves. Each throws at the first thing that is wrong.

namespace demo::test {

/// From a first title screen, by the options, the opening and the shop, to a save.
void playToSave(Player& player, bool japanese);
/// From the title screen and that save, by the level, to the end.
void playToEnd(Player& player, bool japanese);

}  // namespace demo::test
