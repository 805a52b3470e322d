#include "tilemap/box_index.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace butai::tilemap {
namespace {

constexpr float kSquareSide = 512;

IVec2 squareAt(Vec2 point) { return glm::clamp(glm::floor(point / kSquareSide), -1e8F, 1e8F); }

std::uint64_t squareKey(IVec2 square) {
  return (std::uint64_t{static_cast<std::uint32_t>(square.y)} << 32) | static_cast<std::uint32_t>(square.x);
}

}  // namespace

void BoxIndex::add(const Rect& box, std::uint32_t item) {
  const bool fits = box.width <= kSquareSide && box.height <= kSquareSide;
  (fits ? squares_[squareKey(squareAt(box.low()))] : large_).push_back({box, item});
}

void BoxIndex::find(const Rect& area, std::vector<std::uint32_t>& items) const {
  items.clear();
  const auto take = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (entry.box.overlaps(area)) items.push_back(entry.item);
    }
  };
  take(large_);
  const IVec2 low = squareAt(area.low()) - 1;
  const IVec2 end = squareAt(area.high()) + 1;
  if (std::int64_t{end.x - low.x} * (end.y - low.y) > static_cast<std::int64_t>(squares_.size())) {
    for (const auto& [key, entries] : squares_) take(entries);
  } else {
    for (int y = low.y; y < end.y; ++y) {
      for (int x = low.x; x < end.x; ++x) {
        if (const auto found = squares_.find(squareKey({x, y})); found != squares_.end()) take(found->second);
      }
    }
  }
  std::ranges::sort(items);
}

}  // namespace butai::tilemap
