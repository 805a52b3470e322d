#pragma once

// What an App asks of the system besides a window. The folders sdl and web each define all of it.

#include <chrono>
#include <string>
#include <vector>

#include "app/window.hpp"

namespace butai {

using FrameClock = std::chrono::steady_clock;

/// In UTF-8, and empty if it is not set.
[[nodiscard]] std::string environmentVariable(const char* name);

/// The player's languages, best first.
[[nodiscard]] std::vector<std::string> systemLanguages();

/// Tells a player, who has no console, why the game cannot start. With `isWatched`, it may wait for an answer.
void reportStartFailure(const std::string& title, const Error& error, bool isWatched);

struct DueFrame {
  Seconds elapsed = 0;     ///< Since the start of the frame before.
  bool mayBeLast = false;  ///< The page is being hidden, and a browser may then close it unannounced.
};

/// Returns when the next frame is to start. `shown` is null if no window is.
[[nodiscard]] DueFrame waitForFrame(const Window* shown, bool vsync, FrameClock::time_point lastStart);

/// Returns at once where `waitForFrame` can wait. Elsewhere it never does: the system calls `runFrame` until the game
/// quits, and then ends the App.
void handOverLoop(App& app);

}  // namespace butai
