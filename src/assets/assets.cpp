#include "butai/assets/assets.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <map>

#include "assets/asset_entry.hpp"
#include "butai/core/internal/thread_priority.hpp"
#include "butai/core/internal/threads.hpp"
#include "butai/core/path.hpp"
#include "butai/core/workers.hpp"

namespace butai {
namespace {

/// Small enough that a budget is overrun by little.
constexpr std::size_t kUploadStepBytes = std::size_t{256} << 10;
constexpr std::size_t kWholeUpload = (std::numeric_limits<std::size_t>::max)();
constexpr double kSweepInterval = 0.5;

/// What a loader does about a file that has yet to be downloaded.
enum class IfAbsent : std::uint8_t { Block, RunAgainLater };

}  // namespace

class Assets::Impl {
 public:
  /// An asset's type, with its path or with the name under which it was given options.
  struct Key {
    std::type_index type;
    bool hasOptions;
    std::string text;

    auto operator<=>(const Key&) const = default;
  };

  Impl(gfx::Renderer& device, AssetOptions given)
      : renderer(&device), options(std::move(given)), folders(options.folders, options.files) {
    if (options.hotReload && !options.files) watcher.emplace(hasThreads);
    if (options.onWarning) return;
    options.onWarning = [](const Error& warning) {
      std::fprintf(stderr, "butai: warning: %s\n", warning.message().c_str());
    };
  }
  ~Impl() {
    for (const std::shared_ptr<AssetEntry>& entry : pending) {
      if (!entry->isSettled()) entry->error = {.code = ErrorCode::Cancelled, .file = entry->path, .cause = "cancelled"};
      entry->cancelJob();
    }
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  void warn(const Error& warning) const { options.onWarning(warning); }

  void warnOnce(AssetEntry& entry) const {
    if (entry.error && !std::exchange(entry.warned, true)) warn(Error(*entry.error));
  }

  [[nodiscard]] AssetLocation locate(std::string_view name) const {
    const auto alias = aliases.find(name);
    return folders.locate(alias != aliases.end() ? alias->second : name);
  }

  std::shared_ptr<AssetEntry> entryFor(const AssetRequest& request) {
    auto place = located.find(request.name);
    if (place == located.end()) place = located.emplace(request.name, locate(request.name)).first;
    const Key named{request.type, true, request.name};
    const auto special = loaders.find(named);
    std::shared_ptr<AssetEntry>& entry =
        entries[special != loaders.end() ? named : Key{request.type, false, place->second.path}];
    if (!entry) {
      entry = std::make_shared<AssetEntry>();
      entry->name = request.name;
      entry->moveTo(place->second);
      entry->loader = special != loaders.end() ? special->second : request.loader;
    }
    entry->lastUsed = now;
    return entry;
  }

  [[nodiscard]] std::shared_ptr<LoadJob> newJob(AssetEntry& entry) const {
    // A file that was missing may have turned up in any of the folders.
    if (entry.neverLoaded) entry.moveTo(locate(entry.name));
    return std::make_shared<LoadJob>(entry.location, entry.loader, folders, watcher.has_value(), options.onWarning);
  }

  void loadNow(AssetEntry& entry) {
    entry.cancelJob();
    const std::shared_ptr<LoadJob> job = newJob(entry);
    job->run();
    while (job->advanceOnDevice(*renderer, kWholeUpload) != gfx::Upload::Done) {
    }
    publish(entry, *job);
  }

  void loadLater(const std::shared_ptr<AssetEntry>& entry) {
    entry->cancelJob();
    entry->job = newJob(*entry);
    pending.push_back(entry);
    if (downloads != nullptr) {
      entry->awaited = {entry->path};
      entry->requestAwaited(*downloads);
    }
    if (!hasThreads) return;
    if (!workers) workers.emplace();
    workers->submit([job = entry->job] {
      runInBackground();
      job->run();
    });
  }

  /// Runs a background job on this thread, unless its files are still on their way. Only a run tells which it needs.
  bool tryToRun(AssetEntry& entry, IfAbsent ifAbsent) const {
    const bool runsAgain = downloads != nullptr && ifAbsent == IfAbsent::RunAgainLater;
    if (runsAgain && !entry.requestAwaited(*downloads)) return false;
    if (runsAgain) entry.job->neverBlock();
    entry.job->run();
    if (runsAgain) entry.awaited = entry.job->takeAbsentFiles();
    if (runsAgain && !entry.awaited.empty()) entry.job = newJob(entry);
    return true;
  }

  /// Those whose download failed under a load that could not wait for the player to try again.
  void resumeInterrupted() {
    for (const auto& [key, entry] : entries) {
      if (!entry->job && entry->isSettled() && !entry->awaited.empty() && entry->requestAwaited(*downloads))
        loadLater(entry);
    }
  }

  void publish(AssetEntry& entry, LoadJob& job) {
    entry.awaited = job.takeAbsentFiles();
    entry.warned = false;
    if (job.result) {
      entry.value = std::move(*job.result);
      entry.error.reset();
      ++entry.version;
    } else {
      entry.error = job.result.error();
    }
    entry.neverLoaded = !entry.value;
    if (watcher) entry.watch = watcher->watch(job.takeSeenFiles(), entry.edited);
    for (const Error& warning : job.warnings) warn(warning);
  }

  void startReloads() {
    if (!watcher || !watcher->takeChanges()) return;
    for (const auto& [key, entry] : entries) {
      if (!entry->watch || !entry->watch->changed) continue;
      entry->watch.reset();
      entry->edited = true;
      loadLater(entry);
    }
  }

  /// Giving megabytes back to the system takes milliseconds. In the loaders' queue they would wait for every decoding.
  void freeInBackground(Image image) {
    if (image.pixels.size() * sizeof(Rgba8) <= kUploadStepBytes) return;
    if (!freeingThread) freeingThread.emplace(1);
    freeingThread->submit([spent = std::move(image)]() mutable { spent = {}; });
  }

  /// Gives the device what has been decoded, step by step until `mayGoOn` says no. With no threads, running a loader is
  /// such a step too. A warning handler may start further loads.
  template <class MayGoOn>
  void advanceLoads(std::size_t stepBytes, IfAbsent ifAbsent, const MayGoOn& mayGoOn) {
    bool goesOn = true;
    for (std::size_t i = 0; goesOn && i < pending.size(); ++i) {
      const std::shared_ptr<AssetEntry> entry = pending[i];
      while (goesOn && entry->job && (entry->job->hasRun() || !hasThreads)) {
        Image spent;
        if (!entry->job->hasRun()) {
          if (!tryToRun(*entry, ifAbsent)) break;
        } else if (entry->job->advanceOnDevice(*renderer, stepBytes, &spent) == gfx::Upload::Done) {
          publish(*entry, *std::exchange(entry->job, nullptr));
          warnOnce(*entry);
        }
        freeInBackground(std::move(spent));
        goesOn = mayGoOn();
      }
    }
    std::erase_if(pending, [](const std::shared_ptr<AssetEntry>& entry) { return !entry->job; });
  }

  void freeUnusedSince(double time) {
    const std::size_t freed = std::erase_if(entries, [&](const auto& keyed) {
      if (keyed.second.use_count() == 1) return keyed.second->lastUsed <= time;
      keyed.second->lastUsed = now;
      return false;
    });
    if (freed > 0) located.clear();
  }

  gfx::Renderer* renderer;
  AssetOptions options;
  AssetFolders folders;
  const Downloads* downloads = folders.downloads();
  const bool hasThreads = threadsAllowed() && downloads == nullptr;
  std::map<std::string, std::string, std::less<>> aliases;
  std::map<std::string, AssetLocation, std::less<>> located;  ///< Spares the disk a question for each `get`.
  std::map<Key, detail::ErasedLoader> loaders;
  std::map<Key, std::shared_ptr<AssetEntry>> entries;
  std::vector<std::shared_ptr<AssetEntry>> pending;
  double now = 0;
  double lastSweep = 0;
  std::optional<FileWatcher> watcher;
  std::optional<Workers> freeingThread;
  std::optional<Workers> workers;  ///< Last, so that its tasks end before the file source does.
};

Assets::Assets(gfx::Renderer& renderer, AssetOptions options)
    : impl_(std::make_unique<Impl>(renderer, std::move(options))) {}
Assets::~Assets() = default;

std::shared_ptr<const detail::AssetSlot> Assets::acquire(const AssetRequest& request, bool warns) {
  const std::shared_ptr<AssetEntry> entry = impl_->entryFor(request);
  // `load` tries a failed file again; `get` does not, since a game may ask for it in every frame.
  if (warns ? !entry->isSettled() : !entry->value) impl_->loadNow(*entry);
  if (warns) impl_->warnOnce(*entry);
  return entry;
}

Load Assets::loadInBackground(const std::vector<AssetRequest>& requests) {
  auto group = std::make_shared<Load::Group>();
  for (const AssetRequest& request : requests) {
    const std::shared_ptr<AssetEntry> entry = impl_->entryFor(request);
    group->entries.push_back(entry);
    ++entry->waitingGroups;
    if (entry->value || entry->job) continue;
    entry->error.reset();  // What failed before is tried again.
    impl_->loadLater(entry);
  }
  Load load;
  load.group_ = std::move(group);
  return load;
}

void Assets::define(std::string_view name, std::string_view path) {
  impl_->aliases.insert_or_assign(std::string(name), std::string(path));
  impl_->located.erase(std::string(name));
}

void Assets::define(AssetRequest request, std::string_view path) {
  define(request.name, path);
  const Impl::Key key{request.type, true, request.name};
  impl_->loaders.insert_or_assign(key, request.loader);
  const auto loaded = impl_->entries.find(key);
  if (loaded == impl_->entries.end()) return;
  const std::shared_ptr<AssetEntry> entry = loaded->second;
  entry->moveTo(impl_->locate(request.name));
  entry->loader = std::move(request.loader);
  impl_->loadNow(*entry);
  impl_->warnOnce(*entry);
}

void Assets::freeUnused() {
  std::erase_if(impl_->pending, [](const std::shared_ptr<AssetEntry>& entry) { return !entry->job; });
  impl_->freeUnusedSince(impl_->now);
}

std::size_t Assets::size() const { return impl_->entries.size(); }
std::string Assets::resolve(std::string_view name) const { return impl_->locate(name).path; }
const FileSource& Assets::files() const { return impl_->folders.source(); }
void Assets::warn(const Error& warning) const { impl_->warn(warning); }

void Assets::update(Seconds elapsed) {
  using Clock = std::chrono::steady_clock;
  Impl& self = *impl_;
  const Clock::time_point start = Clock::now();
  self.now += elapsed;
  if (self.watcher) self.watcher->update(elapsed);
  self.startReloads();
  self.advanceLoads(kUploadStepBytes, IfAbsent::RunAgainLater,
                    [&] { return Seconds(Clock::now() - start) < self.options.uploadBudget; });
  if (self.now - self.lastSweep >= kSweepInterval) {
    self.lastSweep = self.now;
    self.freeUnusedSince(self.now - self.options.keepUnused);
    if (self.downloads != nullptr) self.resumeInterrupted();
    if (self.downloads != nullptr && self.pending.empty()) self.downloads->fetchAhead();
  }
}

void Assets::finish() {
  Impl& self = *impl_;
  if (self.watcher) self.watcher->pollNow();
  self.startReloads();
  while (!self.pending.empty()) {
    if (const std::shared_ptr<LoadJob> job = self.pending.front()->job; job && self.hasThreads) job->wait();
    self.advanceLoads(kWholeUpload, IfAbsent::Block, [] { return true; });
  }
}

}  // namespace butai
