// Where an App's stores are kept.

#include <chrono>
#include <memory>
#include <utility>

#include "app/persistence.hpp"
#include "app/system.hpp"
#include "butai/saves/internal/file_name.hpp"

namespace butai {
namespace {

/// Stands in for a folder that there cannot be. Memory would let a player believe that the game was saved.
class RefusingStorage final : public SaveStorage {
 public:
  explicit RefusingStorage(Error reason) : reason_(std::move(reason)) {}

  [[nodiscard]] Result<std::string> read(const std::string& /*file*/) const override { return failure(reason_); }
  [[nodiscard]] std::vector<std::string> list() const override { return {}; }
  [[nodiscard]] Result<> write(const std::string& file, std::string_view /*text*/) override { return remove(file); }
  [[nodiscard]] Result<> rename(const std::string& file, const std::string& /*newName*/) override {
    return remove(file);
  }
  [[nodiscard]] Result<> remove(const std::string& /*file*/) override { return failure(reason_); }

 private:
  Error reason_;
};

std::shared_ptr<SaveStorage> refusing(ErrorCode code, std::string cause, std::string remedy = {}) {
  return std::make_shared<RefusingStorage>(Error{.code = code, .cause = std::move(cause), .remedy = std::move(remedy)});
}

}  // namespace

std::shared_ptr<SaveStorage> storageFor(const SaveOptions& options, const RunKind& run) {
  // Checked in every kind of run, so that a game's tests find it.
  if (!options.id.empty() && !saves::isGameId(options.id)) {
    return refusing(ErrorCode::InvalidArgument, "\"" + options.id + "\" cannot name a folder for saves on every system",
                    "make AppOptions::saves.id of letters and digits, with '-' or '.' between them");
  }
  if (!run.savesFolder.empty()) return SaveStorage::inFolder(run.savesFolder);
  if (options.storage && !run.isScripted) return options.storage;
  if (run.isScripted || !run.hasWindow) return SaveStorage::inMemory();
  if (options.id.empty() && options.folder.empty()) {
    return refusing(ErrorCode::InvalidArgument, "the game has no folder for saves",
                    "give AppOptions::saves.id a name that no other game has");
  }
  Result<std::shared_ptr<SaveStorage>> storage = playersStorage(options);
  return storage ? std::move(*storage) : std::make_shared<RefusingStorage>(std::move(storage.error()));
}

Saves& App::saves() {
  Persistence& self = persistence();
  if (self.saves) return *self.saves;
  SaveOptions options = self.options.saves;
  options.storage = storageFor(
      options, {.hasWindow = hasWindow(), .isScripted = scripted(), .savesFolder = environmentVariable("BUTAI_SAVES")});
  if (scripted() && !options.clock) {
    // A scripted run must repeat, and a list of slots shows their times.
    constexpr std::chrono::sys_days kStart = std::chrono::year(2000) / 1 / 1;
    options.clock = [time = std::chrono::system_clock::time_point(kStart)]() mutable {
      return time += std::chrono::minutes(1);
    };
  }
  self.saves = std::make_shared<Saves>(std::move(options), [this](const Error& warning) { assets().warn(warning); });
  return *self.saves;
}

Store App::store(std::string_view name) { return saves().store(name); }

}  // namespace butai
