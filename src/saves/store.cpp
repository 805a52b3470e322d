#include "butai/saves/store.hpp"

#include <utility>

#include "butai/core/internal/text.hpp"
#include "saves/open_store.hpp"
#include "saves/timestamp.hpp"

namespace butai {
namespace {

Result<> checkOwnsFiles(const saves::OpenStore& store) {
  if (store.ownsFiles) return {};
  return failure({.code = ErrorCode::InvalidArgument,
                  .cause = "this store has no file: it is a previous save, is being migrated, or belongs to no game",
                  .remedy = "use the one that App::store gives"});
}

}  // namespace

Store::Store() : open_(std::make_shared<saves::OpenStore>()) {
  open_->game = std::make_shared<saves::Game>(saves::Game{.options = {.storage = SaveStorage::inMemory()}});
}

Store::Store(std::shared_ptr<saves::OpenStore> open) : open_(std::move(open)) {}
Store::Store(const Store& other) = default;
Store& Store::operator=(const Store& other) = default;
Store::~Store() = default;

const std::string& Store::name() const { return open_->name; }
StoreState Store::state() const { return open_->state; }
bool Store::exists() const { return open_->state == StoreState::Saved; }
Result<> Store::status() const { return open_->status; }
bool Store::changed() const { return open_->changed; }
bool Store::has(std::string_view key) const { return open_->content.values.find(key) != nullptr; }
std::chrono::system_clock::time_point Store::time() const { return saves::parseTimestamp(open_->content.time); }
std::string Store::timeText() const { return time() == saves::TimePoint() ? "" : saves::localTimeText(time()); }

void Store::write(std::string_view key, const std::function<void(saves::ValueWriter)>& fill) const {
  saves::Value fresh;
  fill(saves::ValueWriter(fresh));
  if (const saves::Value* old = open_->content.values.find(key)) {
    keepUnknownMembers(*old, fresh);
    if (old->sameAs(fresh)) return;
  }
  open_->content.values.members[std::string(key)] = std::move(fresh);
  open_->changed = true;
}

Result<> Store::readExactly(std::string_view key, const std::function<void(saves::ValueReader)>& take) const {
  const saves::Value& values = open_->content.values;
  if (!has(key)) {
    if (!open_->status && !open_->isMigrating) return open_->status;
    const std::vector<std::string> names = keys();
    Error error = unknownName("value", key, std::vector<std::string_view>(names.begin(), names.end()));
    error.file = open_->files().currentPath();
    return failure(std::move(error));
  }
  saves::Mismatch mismatch;
  take(saves::ValueReader(values.find(key), mismatch));
  if (mismatch.value == nullptr) return {};
  return failure(
      {.file = open_->files().currentPath(), .place = values.pathTo(*mismatch.value), .cause = mismatch.cause});
}

void Store::readOrWarn(std::string_view key, const std::function<void(saves::ValueReader)>& take) const {
  if (!has(key)) return;
  if (const Result<> done = readExactly(key, take); !done) open_->warn(done.error());
}

std::string Store::get(std::string_view key, const char* fallback) const { return get<std::string>(key, fallback); }

std::vector<std::string> Store::keys() const {
  std::vector<std::string> names;
  names.reserve(open_->content.values.members.size());
  for (const auto& member : open_->content.values.members) names.push_back(member.first);
  return names;
}

void Store::erase(std::string_view key) const {
  if (!has(key)) return;
  open_->content.values.members.erase(std::string(key));
  open_->changed = true;
}

void Store::rename(std::string_view key, std::string_view newKey) const {
  auto taken = open_->content.values.members.extract(std::string(key));
  if (!taken) return;
  open_->content.values.members[std::string(newKey)] = std::move(taken.mapped());
  open_->changed = true;
}

void Store::clear() const {
  open_->content = {.time = open_->content.time};
  open_->changed = true;
}

void Store::copyFrom(const Store& other) const {
  if (!other.open_->status) {
    open_->warn(other.open_->status.error());
    return;
  }
  const std::string time = open_->content.time;
  open_->content = other.open_->content;
  open_->content.time = time;
  open_->changed = true;
}

Result<> Store::commit() const {
  saves::OpenStore& self = *open_;
  if (Result<> owns = checkOwnsFiles(self); !owns) return owns;
  if (!self.status && self.state != StoreState::Damaged) return self.status;
  const auto& clock = self.game->options.clock;
  const std::string before =
      std::exchange(self.content.time, saves::timestampOf(clock ? clock() : std::chrono::system_clock::now()));
  self.content.version = self.version();
  const saves::StoreFiles files = self.files();
  Result<> done = storeText(self.content, files.currentPath()).and_then([&](const std::string& text) {
    return files.commit(text);
  });
  if (done) {
    self.state = StoreState::Saved;
    self.status = {};
    self.changed = false;
  } else {
    self.content.time = before;
  }
  return done;
}

void Store::reload() const {
  if (const Result<> owns = checkOwnsFiles(*open_); !owns) {
    open_->warn(owns.error());
    return;
  }
  open_->load(open_->files().current());
  if (const Result<> loaded = status(); !loaded) open_->warn(loaded.error());
}

Result<> Store::remove() const {
  return checkOwnsFiles(*open_).and_then([&] { return open_->files().remove(); }).map([&] {
    open_->load(std::nullopt);
  });
}

Store Store::previous() const {
  const auto copy = std::make_shared<saves::OpenStore>(saves::OpenStore{.game = open_->game, .name = name()});
  if (open_->ownsFiles) copy->load(open_->files().previous());
  return Store(copy);
}

Result<> Store::restorePrevious() const {
  const Store earlier = previous();
  if (!earlier.status()) return earlier.status();
  if (!earlier.exists()) {
    return failure(
        {.code = ErrorCode::NotFound, .file = open_->files().currentPath(), .cause = "there is no previous save"});
  }
  open_->content = std::move(earlier.open_->content);
  open_->state = StoreState::Saved;
  open_->status = {};
  open_->changed = true;
  return {};
}

}  // namespace butai
