#pragma once

#include <string>

#include "butai/core/error.hpp"

namespace butai {

/// Tells a player, who has no console, why the game cannot start: in `error.log`, and if asked in a message box, which
/// waits to be closed.
void reportStartFailure(const std::string& title, const Error& error, bool withBox);

}  // namespace butai
