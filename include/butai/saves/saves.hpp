#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/saves/storage.hpp"
#include "butai/saves/store.hpp"

namespace butai {

/// Where a game's stores are, and how old ones are brought up to date.
struct SaveOptions {
  /// Names the player's folder, so it must be no other game's and must never change. It has letters, digits, kana and
  /// kanji, with '-', '_', '.' or spaces between them. With no `id`, `folder` or `storage`, a player's commits fail.
  std::string id = {};
  /// Of what the game puts in its stores. Raise it when old saves need `migrate`, or old games would misread new ones.
  int version = 1;
  /// Turns a store of version `from` into one of `from + 1`, as often as it takes. It fails by throwing, or by a `get`
  /// of the wrong type. The store "settings" has no versions.
  std::function<void(Store& store, int from)> migrate = {};
  /// The player's folder, in place of the system's choice: for saves beside the program. It is used only with a window.
  std::string folder = {};
  /// Takes the place of the player's folder, also with no window. BUTAI_FRAMES and BUTAI_SAVES override it.
  std::shared_ptr<SaveStorage> storage = {};
  /// Gives the time of a commit, in place of the system's clock.
  std::function<std::chrono::system_clock::time_point()> clock = {};
};

/// A game's stores.
class Saves {
 public:
  /// The store of `App::keepSettings`.
  static constexpr std::string_view kSettings = "settings";

  /// App makes a game's, and turns `id` or `folder` into a `storage`. With no `storage`, stores are in memory.
  explicit Saves(SaveOptions options, std::function<void(const Error&)> onWarning = {});
  ~Saves();
  Saves(const Saves&) = delete;
  Saves& operator=(const Saves&) = delete;

  /// Loads a store at the first call; a failure is a warning, and its `status`. Any short text is a safe name, and the
  /// case of A to Z is ignored.
  [[nodiscard]] Store store(std::string_view name);
  /// The stores that have a file and whose names begin so, but for the settings: the latest first, and those that
  /// failed to load last.
  [[nodiscard]] std::vector<Store> list(std::string_view prefix = {});
  /// Where the files are. Empty if they are in memory.
  [[nodiscard]] std::string folder() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai
