#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/assets/asset.hpp"
#include "butai/core/time.hpp"

namespace butai {

/// Whether the program is with its players: it has been installed, or does not run from a CMake build folder.
[[nodiscard]] bool isShipped();

namespace detail {
[[nodiscard]] bool reloadsByDefault(bool debugBuild);
}  // namespace detail

/// Where assets come from, and how they are kept.
struct AssetOptions {
  /// Where a relative path is looked for, in order. With none, it is taken as it is; App then gives the working
  /// directory and the program's folder, each followed by its `assets`. A shipped game's own folder comes first.
  std::vector<std::string> folders = {};
  /// Null is the disk.
  std::shared_ptr<const FileSource> files = {};
  /// Whether a file on disk that changes is loaded again. It is on in a CMake build folder, and in a debug build that
  /// has not been installed.
#ifdef NDEBUG
  bool hotReload = detail::reloadsByDefault(false);
#else
  bool hotReload = detail::reloadsByDefault(true);
#endif
  /// How long a frame may spend on giving the device what was loaded in the background.
  Seconds uploadBudget = 0.0015;
  /// How long an asset that nothing holds stays, in case it is wanted again.
  Seconds keepUnused = 10;
  /// Hears of each problem that the game survives. The default prints it to stderr.
  std::function<void(const Error&)> onWarning = {};
};

/// A group of assets that load in the background. It keeps them loaded; dropping it cancels those not yet done.
class Load {
 public:
  /// Nothing to load, and so finished.
  Load() = default;

  /// Whether each asset has loaded or failed.
  [[nodiscard]] bool finished() const;
  /// From 0 to 1.
  [[nodiscard]] float progress() const;
  /// The failures so far, in the order of the requests.
  [[nodiscard]] std::vector<Error> errors() const;

 private:
  friend class Assets;
  struct Group;

  std::shared_ptr<const Group> group_;
};

/// Loads each file once, shares it, reloads it when it is saved, and frees it when it is unused.
/// A name is one given to `define`, or else a path.
class Assets {
 public:
  /// The renderer must outlive this.
  explicit Assets(gfx::Renderer& renderer, AssetOptions options = {});
  /// Cancels background loads, and waits only for the files being decoded.
  ~Assets();
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  /// The asset, loaded now if need be.
  template <class T>
  [[nodiscard]] Result<Asset<T>> load(std::string_view name) {
    Asset<T> loaded = handle<T>(name, false);
    if (!loaded) return failure(*loaded.error());
    return loaded;
  }

  /// The same, but a failure is a warning and an empty handle, which fills once the file is fixed.
  template <class T>
  [[nodiscard]] Asset<T> get(std::string_view name) {
    return handle<T>(name, true);
  }

  /// Starts loading on worker threads, or with BUTAI_THREADS=0 within each frame's budget. Failures are warnings too.
  [[nodiscard]] Load loadInBackground(const std::vector<AssetRequest>& requests);

  /// Gives a path a name.
  void define(std::string_view name, std::string_view path);
  /// Gives a name to a path loaded with options. If that name is loaded already, it is loaded again with them.
  template <class T>
  void define(std::string_view name, std::string_view path, const typename AssetLoader<T>::Options& options) {
    define({std::string(name), typeid(T), detail::erasedLoader<T>(options)}, path);
  }

  /// Frees at once what nothing holds.
  void freeUnused();
  /// How many assets are loaded, loading or failed.
  [[nodiscard]] std::size_t size() const;

  /// Where a name leads: the first of the folders that has the file, or else the first folder.
  [[nodiscard]] std::string resolve(std::string_view name) const;
  /// The source, which takes paths such as `resolve` gives.
  [[nodiscard]] const FileSource& files() const;
  /// Passes a problem to `AssetOptions::onWarning`.
  void warn(const Error& warning) const;

  /// Takes in finished loads and reloads, within the budget. App calls it at the start of each frame.
  void update(Seconds elapsed);
  /// Waits for every background load, and reloads what has changed on disk. For tests, and runs that must repeat.
  void finish();

 private:
  class Impl;

  template <class T>
  Asset<T> handle(std::string_view name, bool warns) {
    Asset<T> result;
    result.slot_ = acquire(asset<T>(name), warns);
    return result;
  }
  std::shared_ptr<const detail::AssetSlot> acquire(const AssetRequest& request, bool warns);
  void define(AssetRequest request, std::string_view path);

  std::unique_ptr<Impl> impl_;
};

/// An argument that is an asset's name, the asset, or a value made in code.
template <class T>
class AssetArg {
 public:
  AssetArg() = default;
  /// Each converts implicitly. An empty name is no asset.
  AssetArg(std::string_view name) : name_(name), load_(&Assets::get<T>) {}
  AssetArg(const std::string& name) : AssetArg(std::string_view(name)) {}
  AssetArg(const char* name) : AssetArg(std::string_view(name)) {}
  AssetArg(Asset<T> loaded) : asset_(std::move(loaded)) {}
  AssetArg(T value) : asset_(std::move(value)) {}

  /// Empty unless it was given by name.
  [[nodiscard]] std::string_view name() const { return name_; }
  /// The asset, loaded as by `Assets::get` if it was given by name.
  [[nodiscard]] Asset<T> get(Assets& assets) const { return name_.empty() ? asset_ : (assets.*load_)(name_); }

 private:
  std::string name_;
  Asset<T> (Assets::*load_)(std::string_view) = nullptr;  // So that only a program that gives a name links the loader.
  Asset<T> asset_;
};

}  // namespace butai
