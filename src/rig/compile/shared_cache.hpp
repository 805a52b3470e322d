#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>

namespace butai::rig {

/// Finds items by a hash for as long as someone else holds them, and itself holds the latest few that were used, so
/// that going back and forth between those builds nothing. It needs a lock around it.
template <class T, std::size_t Held>
class SharedCache {
 public:
  /// Null if no item of that hash `matches`.
  template <class Matches>
  [[nodiscard]] std::shared_ptr<const T> find(std::uint64_t hash, const Matches& matches) {
    for (auto [each, end] = items_.equal_range(hash); each != end; ++each) {
      std::shared_ptr<const T> item = each->second.lock();
      if (!item || !matches(*item)) continue;
      hold(item);
      return item;
    }
    return nullptr;
  }

  void add(std::uint64_t hash, const std::shared_ptr<const T>& item) {
    if (items_.size() >= nextSweep_) {
      std::erase_if(items_, [](const auto& each) { return each.second.expired(); });
      nextSweep_ = (2 * items_.size()) + Held;
    }
    items_.emplace(hash, item);
    hold(item);
  }

 private:
  void hold(const std::shared_ptr<const T>& item) {
    const auto place = std::find(latest_.begin(), latest_.end() - 1, item);
    *place = item;
    std::rotate(latest_.begin(), place, place + 1);
  }

  std::unordered_multimap<std::uint64_t, std::weak_ptr<const T>> items_;
  std::size_t nextSweep_ = Held;
  std::array<std::shared_ptr<const T>, Held> latest_;  ///< The most recent first.
};

}  // namespace butai::rig
