#pragma once

#include <vector>

#include "butai/assets/asset.hpp"
#include "butai/rig/rig.hpp"

namespace butai {

/// A rig with the pictures of its atlas: the asset that a Character shows.
struct TexturedRig {
  Rig rig;
  std::vector<Texture> pages;  ///< One for each of `Rig::pages()`.
  /// Whether the pictures were read as premultiplied already: by the options, the atlas, or else their pixels.
  bool premultiplied = false;
};

/// Loads a skeleton, its atlas and its pages. A change to any of them reloads it.
template <>
struct AssetLoader<TexturedRig> {
  /// `files` is ignored. `atlas` may be relative to the skeleton. With `allowMissingRegions`, regions and pages that
  /// are missing are drawn as magenta checks.
  using Options = RigOptions;
  static Result<TexturedRig> load(Loading& loading, const Options& options = {});

  /// Loads the pictures of a rig that was read another way. Only `premultiplied` and `allowMissingRegions` count.
  static Result<TexturedRig> withPages(Loading& loading, const Rig& rig, const Options& options = {});
};
extern template AssetRequest asset<TexturedRig>(std::string_view name);

}  // namespace butai
