#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/gfx/shader.hpp"
#include "butai/gfx/texture.hpp"

namespace butai {
namespace gfx {
class Renderer;
}

namespace detail {
/// What the handles to one asset share.
struct AssetSlot {
  std::shared_ptr<const void> value;
  std::optional<Error> error = {};
  std::string path = {};
  std::uint32_t version = 0;
};
}  // namespace detail

/// A shared, loaded file. It follows hot reloads, so look through it at each use, or compare `version`.
/// Like the Assets that gave it, it belongs to the main thread.
template <class T>
class Asset {
 public:
  Asset() = default;
  /// Wraps a value made in code.
  Asset(std::shared_ptr<const T> value)
      : slot_(std::make_shared<detail::AssetSlot>(detail::AssetSlot{.value = std::move(value), .version = 1})) {}
  Asset(T value) : Asset(std::make_shared<const T>(std::move(value))) {}

  /// The value, or null if no version of the file has loaded.
  [[nodiscard]] const T* get() const { return slot_ ? static_cast<const T*>(slot_->value.get()) : nullptr; }
  explicit operator bool() const { return get() != nullptr; }
  const T* operator->() const { return get(); }
  const T& operator*() const { return *get(); }

  /// The present value, kept alive past any reload.
  [[nodiscard]] std::shared_ptr<const T> share() const {
    return slot_ ? std::static_pointer_cast<const T>(slot_->value) : nullptr;
  }

  /// 0 with no value, and one more after each good load.
  [[nodiscard]] std::uint32_t version() const { return slot_ ? slot_->version : 0; }
  /// Why the latest load failed, or null. After a broken save there is both a value and an error.
  [[nodiscard]] const Error* error() const { return slot_ && slot_->error ? &*slot_->error : nullptr; }
  /// Where the file was found: its path, as `Assets::resolve` gives it.
  [[nodiscard]] std::string_view path() const { return slot_ ? std::string_view(slot_->path) : std::string_view(); }

 private:
  friend class Assets;

  std::shared_ptr<const detail::AssetSlot> slot_;
};

/// What a loader works with. Loaders may run on any thread, and must use nothing else of the game's.
/// Only Butai derives from it, so a release may add functions.
class Loading {
 public:
  virtual ~Loading() = default;

  /// The asset name of the file to load. It starts from an asset folder, so only `files` can open it.
  [[nodiscard]] virtual const std::string& path() const = 0;
  /// Takes asset names, and looks first in the folder that has this asset. Each file that is read or looked for through
  /// it is watched, and a change to one runs the loader again.
  [[nodiscard]] virtual const FileSource& files() const = 0;

  /// Has a texture uploaded, within each frame's budget, before the asset counts as loaded.
  virtual void upload(const Texture& texture) = 0;
  /// Runs a step on the main thread before the asset counts as loaded. If it fails, the load does.
  virtual void onDevice(std::function<Result<>(gfx::Renderer&)> step) = 0;
  /// Reports a problem that does not stop the load.
  virtual void warn(Error warning) = 0;
  /// `AssetOptions::onWarning`, for the asset to keep and call on the main thread when it is misused. May be empty.
  [[nodiscard]] virtual std::function<void(const Error&)> warningHandler() const { return {}; }

  /// Reads and decodes a picture, and calls `upload` for it.
  [[nodiscard]] Result<Texture> texture(std::string_view file, const TextureOptions& options = {});
};

/// Specialise this to make T an asset, with background loading and hot reload. It needs
///
///     static Result<T> load(Loading& loading);   // or Result<std::shared_ptr<const T>>
///
/// and may have a type `Options`, which `load` then takes as a second argument with a default.
template <class T>
struct AssetLoader;

/// Loads any picture that `Image::load` reads.
template <>
struct AssetLoader<Texture> {
  using Options = TextureOptions;
  static Result<Texture> load(Loading& loading, const Options& options = {});
};

/// Loads and compiles GLSL. The error names the line.
template <>
struct AssetLoader<Shader> {
  static Result<Shader> load(Loading& loading);
};

namespace detail {
using ErasedLoader = std::function<Result<std::shared_ptr<const void>>(Loading&)>;

template <class T, class... Options>
ErasedLoader erasedLoader(const Options&... options) {
  return [=](Loading& loading) -> Result<std::shared_ptr<const void>> {
    auto loaded = AssetLoader<T>::load(loading, options...);
    if (!loaded) return failure(std::move(loaded.error()));
    if constexpr (std::is_same_v<typename decltype(loaded)::value_type, T>) {
      return std::make_shared<const T>(std::move(*loaded));
    } else {
      return std::move(*loaded);
    }
  };
}
}  // namespace detail

/// Names an asset of any type, for lists of what to load. Make one with `asset<T>(name)`.
struct AssetRequest {
  std::string name;
  std::type_index type;
  detail::ErasedLoader loader;
};

/// Asks for the T with this name.
template <class T>
[[nodiscard]] AssetRequest asset(std::string_view name) {
  return {std::string(name), typeid(T), detail::erasedLoader<T>()};
}

// The library has those of the commonest types, which spares each of a game's files from compiling them.
extern template AssetRequest asset<Texture>(std::string_view name);

}  // namespace butai
