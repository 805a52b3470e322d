#include "saves/open_store.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/thrown.hpp"

namespace butai::saves {

int OpenStore::version() const { return name == Saves::kSettings ? 1 : std::max(game->options.version, 0); }

StoreFiles OpenStore::files() const { return {*game->options.storage, name, version()}; }

void OpenStore::warn(const Error& warning) {
  if (isMigrating) {
    if (status) status = failure(warning);
  } else if (game->onWarning) {
    game->onWarning(warning);
  }
}

void OpenStore::fail(StoreState failed, Error error) {
  state = failed;
  status = failure(std::move(error));
}

void OpenStore::load(const Result<std::optional<StoreFiles::File>>& file) {
  *this = {.game = game, .name = name, .ownsFiles = ownsFiles};
  if (!file) fail(StoreState::Unreadable, file.error());
  if (!file || !*file) return;
  Result<StoreContent> parsed = files().parse(**file);
  if (!parsed) {
    return fail(parsed.error().code == ErrorCode::Unsupported ? StoreState::TooNew : StoreState::Damaged,
                parsed.error());
  }
  // The migration may reach this store by its name, and must not commit it empty.
  fail(StoreState::NotMigrated,
       {.code = ErrorCode::InvalidArgument, .file = files().currentPath(), .cause = "it is being migrated"});
  parsed = migrated(std::move(*parsed));
  if (!parsed) return fail(StoreState::NotMigrated, parsed.error());
  content = std::move(*parsed);
  state = StoreState::Saved;
  status = {};
}

Result<StoreContent> OpenStore::migrated(StoreContent old) const {
  if (!game->options.migrate || name == Saves::kSettings) return old;
  const int first = old.version;
  const auto copy = std::make_shared<OpenStore>(OpenStore{
      .game = game, .name = name, .state = StoreState::Saved, .content = std::move(old), .isMigrating = true});
  for (int from = first; from < version(); ++from) {
    try {
      Store store(copy);
      game->options.migrate(store, from);
    } catch (...) {
      copy->warn(thrownError());
    }
    if (copy->status) continue;
    Error error = copy->status.error();
    error.file = files().currentPath();
    error.cause = fmt::format("cannot migrate from version {}: {}", from, error.cause);
    return failure(std::move(error));
  }
  return std::move(copy->content);
}

}  // namespace butai::saves
