#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "assets/job.hpp"
#include "butai/assets/assets.hpp"

namespace butai {

/// All that Assets knows of one asset.
struct AssetEntry : detail::AssetSlot {
  [[nodiscard]] bool isSettled() const { return value || error; }
  void moveTo(AssetLocation found) {
    location = std::move(found);
    path = location.path;
  }
  void cancelJob() {
    if (job) std::exchange(job, nullptr)->cancel();
  }
  /// Has the `awaited` files downloaded, and tells whether all are here.
  bool requestAwaited(const Downloads& downloads);

  std::string name;  ///< By which it was first asked for.
  AssetLocation location;
  detail::ErasedLoader loader;
  std::shared_ptr<LoadJob> job;  ///< The load or reload under way.
  std::shared_ptr<Watch> watch;
  std::vector<std::string> awaited;  ///< The paths that the loader is known to need, while they are downloaded.
  float downloaded = 0;              ///< How much of them is here. It never falls, though more may come to light.
  std::size_t waitingGroups = 0;
  double lastUsed = 0;
  bool neverLoaded = false;  ///< It has been tried, and each try has failed.
  bool edited = false;       ///< Whether a save has had it loaded again.
  bool warned = false;       ///< Whether `error` has been reported.
};

struct Load::Group {
  Group() = default;
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group();

  std::vector<std::shared_ptr<AssetEntry>> entries;
};

}  // namespace butai
