#pragma once

#include <string>
#include <vector>

#include "butai/space/model_loaders.hpp"

namespace butai {

class Scene;

/// A ClipFile, loaded.
struct ClipSource {
  Asset<model::Prototype> file;
  std::string name;
  std::uint32_t version = 0;  ///< That of the file when its clips were taken.
};

/// Joins models with further clips once for a scene, however many nodes show them.
class ClipCache {
 public:
  /// A file that does not fit is left out, with a warning.
  [[nodiscard]] model::Prototype joined(const Asset<TexturedModel>& asset, const std::vector<ClipSource>& sources,
                                        Scene& scene);

 private:
  struct Entry {
    Asset<TexturedModel> asset;
    std::uint32_t version;
    std::vector<ClipSource> sources;
    model::Prototype result;
  };

  std::vector<Entry> entries_;  // The latest used is last.
};

}  // namespace butai
