#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "butai/core/math.hpp"

namespace butai::tilemap {

/// Finds the boxes in an area without looking at the others.
class BoxIndex {
 public:
  void add(const Rect& box, std::uint32_t item);

  /// Replaces `items` with those whose boxes overlap an area, in ascending order.
  void find(const Rect& area, std::vector<std::uint32_t>& items) const;

 private:
  struct Entry {
    Rect box;
    std::uint32_t item;
  };

  std::unordered_map<std::uint64_t, std::vector<Entry>> squares_;  // By the square of each box's low corner.
  std::vector<Entry> large_;                                       // Those that are larger than a square.
};

}  // namespace butai::tilemap
