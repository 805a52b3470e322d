#include "butai/saves/saves.hpp"

#include <map>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "butai/saves/internal/file_name.hpp"
#include "saves/open_store.hpp"

namespace butai {

struct Saves::Impl {
  std::shared_ptr<saves::Game> game;
  /// They stay open, so that what one handle set is there for the next.
  std::map<std::string, Store> stores;
};

Saves::Saves(SaveOptions options, std::function<void(const Error&)> onWarning) : impl_(std::make_unique<Impl>()) {
  if (!options.storage) options.storage = SaveStorage::inMemory();
  impl_->game = std::make_shared<saves::Game>(saves::Game{std::move(options), std::move(onWarning)});
}

// A handle may outlive what the warnings go to.
Saves::~Saves() { impl_->game->onWarning = {}; }

Store Saves::store(std::string_view name) {
  const std::string lower = lowerAscii(name);
  if (const auto found = impl_->stores.find(lower); found != impl_->stores.end()) return found->second;
  const Store opened(
      std::make_shared<saves::OpenStore>(saves::OpenStore{.game = impl_->game, .name = lower, .ownsFiles = true}));
  impl_->stores.emplace(lower, opened);
  opened.reload();
  return opened;
}

std::vector<Store> Saves::list(std::string_view prefix) {
  std::map<std::pair<std::chrono::system_clock::duration, std::string>, Store> latestFirst;
  for (const std::string& file : impl_->game->options.storage->list()) {
    const std::optional<std::string> name = saves::storeNameOf(file);
    if (!name || *name == kSettings || !name->starts_with(lowerAscii(prefix))) continue;
    const Store found = store(*name);
    // The file has come since the store was opened.
    if (found.state() == StoreState::Empty && !found.changed()) found.reload();
    latestFirst.emplace(std::pair(-found.time().time_since_epoch(), *name), found);
  }
  std::vector<Store> stores;
  stores.reserve(latestFirst.size());
  for (const auto& entry : latestFirst) stores.push_back(entry.second);
  return stores;
}

std::string Saves::folder() const { return impl_->game->options.storage->folder(); }

}  // namespace butai
