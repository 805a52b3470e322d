#pragma once

#include <memory>
#include <string>

#include "app/window.hpp"
#include "butai/app/app.hpp"

namespace butai {

/// What `App::keepSettings` leaves running.
class SettingsKeeper {
 public:
  virtual ~SettingsKeeper() = default;
  virtual void update(Seconds elapsed) = 0;
  /// Commits what is still waiting.
  virtual void flush() = 0;
};

/// The App's saves and settings, made at first use. They end through pointers, so a game with none links none.
struct Persistence {
  const AppOptions& options;
  Window* window = nullptr;
  const IVec2& windowSize;  ///< In pixels.
  std::shared_ptr<Saves> saves = {};
  std::unique_ptr<SettingsKeeper> settings = {};
};

/// How the game is being run, which decides whether the player's own saves may be touched.
struct RunKind {
  bool hasWindow = false;
  bool isScripted = false;
  std::string savesFolder = {};  ///< BUTAI_SAVES.
};

/// The system's own place for a game that has an `id` or a `folder`.
[[nodiscard]] Result<std::shared_ptr<SaveStorage>> playersStorage(const SaveOptions& options);

[[nodiscard]] std::shared_ptr<SaveStorage> storageFor(const SaveOptions& options, const RunKind& run);

}  // namespace butai
