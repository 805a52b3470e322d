#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "butai/saves/saves.hpp"
#include "saves/store_files.hpp"

namespace butai::saves {

/// What a game's stores share. It lasts as long as any handle.
struct Game {
  SaveOptions options = {};
  std::function<void(const Error&)> onWarning = {};
};

/// What all handles to one store share.
struct OpenStore {
  std::shared_ptr<const Game> game;
  std::string name = {};
  /// Whether it stands for the files. A previous save, and a store that is being migrated, are only copies.
  bool ownsFiles = false;
  StoreState state = StoreState::Empty;
  Result<> status = {};
  StoreContent content = {};
  bool changed = false;
  /// In a migration, a warning means that something would be lost. It goes into `status`.
  bool isMigrating = false;

  [[nodiscard]] int version() const;
  [[nodiscard]] StoreFiles files() const;
  void warn(const Error& warning);
  /// Replaces all that it holds with a file's content, brought up to the game's version.
  void load(const Result<std::optional<StoreFiles::File>>& file);

 private:
  void fail(StoreState failed, Error error);
  [[nodiscard]] Result<StoreContent> migrated(StoreContent old) const;
};

}  // namespace butai::saves
