#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/image/image.hpp"
#include "butai/saves/fields.hpp"

namespace butai {

namespace saves {
struct OpenStore;
}

/// What was found when a store was read. In the last four it has no values, and `Store::status` says why.
enum class StoreState : std::uint8_t {
  Empty,        ///< There is no save yet.
  Saved,        ///< The save was loaded, or has been committed.
  Damaged,      ///< A commit keeps the file under another name. Offer `previous` first.
  TooNew,       ///< A later version of the game wrote it. A commit fails.
  NotMigrated,  ///< `SaveOptions::migrate` failed. A commit fails.
  Unreadable,   ///< The system refused to read it, or the name is empty or too long. A commit fails.
};

/// Named values that last from run to run: a save slot, or the settings. All handles to one store share its values,
/// which are in memory until `commit`. A handle still works after its App has ended. Use it from one thread.
///
/// A value is a bool, number, enum, string, Seconds, vector, Color or Rect, a struct with `storeFields`, or an
/// optional, list, set, array or map of those.
class Store {
 public:
  /// A store of no game, which cannot be committed.
  Store();
  Store(const Store& other);
  Store& operator=(const Store& other);
  ~Store();

  /// With A to Z in lower case.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] StoreState state() const;
  /// Whether the state is Saved.
  [[nodiscard]] bool exists() const;
  /// Why the save could not be loaded.
  [[nodiscard]] Result<> status() const;

  /// Members that the stored struct has and T does not know are kept. To drop them, `erase` first.
  template <class T>
  void set(std::string_view key, const T& value) const {
    write(key, [&](saves::ValueWriter out) { saves::writeValue(out, value); });
  }
  /// `fallback` gives whatever the store lacks. It also stands in for a value of another type, which is a warning.
  template <class T>
  [[nodiscard]] T get(std::string_view key, T fallback = T()) const {
    readOrWarn(key, [&](saves::ValueReader in) { saves::readValue(in, fallback); });
    return fallback;
  }
  [[nodiscard]] std::string get(std::string_view key, const char* fallback) const;
  /// The same, but a missing key or another type is an error.
  template <class T>
  [[nodiscard]] Result<T> read(std::string_view key) const {
    T value = T();
    Result<> done = readExactly(key, [&](saves::ValueReader in) { saves::readValue(in, value); });
    if (!done) return failure(std::move(done.error()));
    return value;
  }

  [[nodiscard]] bool has(std::string_view key) const;
  /// Sorted.
  [[nodiscard]] std::vector<std::string> keys() const;
  void erase(std::string_view key) const;
  /// Gives a value another key, if it is there.
  void rename(std::string_view key, std::string_view newKey) const;
  /// Drops all values and the thumbnail, as for a new game.
  void clear() const;
  /// Replaces all values and the thumbnail with those of another store. One that failed to load is a warning.
  void copyFrom(const Store& other) const;

  /// Keeps a picture, such as `App::screenshot()`, shrunk to fit `largest`. An empty one removes it.
  void setThumbnail(const Image& picture, IVec2 largest = {320, 180}) const;
  /// Empty if there is none.
  [[nodiscard]] Image thumbnail() const;
  /// When it was committed, and the same in the player's time zone as "2030-01-31 18:05". Zero and empty if never.
  [[nodiscard]] std::chrono::system_clock::time_point time() const;
  [[nodiscard]] std::string timeText() const;

  /// Whether there is something to commit.
  [[nodiscard]] bool changed() const;
  /// Writes everything, atomically and synced. The save that was there becomes `previous`. A failure changes neither.
  [[nodiscard]] Result<> commit() const;
  /// Drops what was not committed, and reads the save again.
  void reload() const;
  /// Deletes the save in any state, and empties the store. The save becomes `previous`.
  [[nodiscard]] Result<> remove() const;

  /// A copy of the save before the last commit, to look at.
  [[nodiscard]] Store previous() const;
  /// Takes its values in place of these. The files change at the next commit.
  [[nodiscard]] Result<> restorePrevious() const;

 private:
  friend class Saves;
  friend struct saves::OpenStore;

  explicit Store(std::shared_ptr<saves::OpenStore> open);
  void write(std::string_view key, const std::function<void(saves::ValueWriter)>& fill) const;
  void readOrWarn(std::string_view key, const std::function<void(saves::ValueReader)>& take) const;
  [[nodiscard]] Result<> readExactly(std::string_view key, const std::function<void(saves::ValueReader)>& take) const;

  std::shared_ptr<saves::OpenStore> open_;
};

}  // namespace butai
