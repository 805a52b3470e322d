#include "rig/play/likeness_sort.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace butai::rig {

std::span<PuppetState* const> LikenessSort::sorted() {
  if (added_.size() <= kMostLanes) return added_;
  // A counting sort through a hash table. Once that is half full, a new kind joins some other.
  constexpr int kTableBits = 8;
  constexpr std::size_t kTableSize = std::size_t{1} << kTableBits, kMostKinds = kTableSize / 2;
  struct Kind {
    std::uint32_t likeness, count;
  };
  std::array<Kind, kTableSize> table = {};
  std::array<std::uint8_t, kMostKinds> used = {};
  std::size_t kinds = 0;
  for (std::uint32_t& key : keys_) {
    auto place = static_cast<std::uint8_t>((key * 0x9E3779B1U) >> (32 - kTableBits));
    while (table[place].count != 0 && table[place].likeness != key) ++place;
    if (table[place].count == 0 && kinds == kMostKinds) {
      place = used[place % kMostKinds];
    } else if (table[place].count == 0) {
      table[place].likeness = key;
      used[kinds++] = place;
    }
    ++table[place].count;
    key = place;
  }
  sorted_.resize(added_.size());
  if (kinds == 1) return added_;

  const std::span<std::uint8_t> order = std::span(used).first(kinds);
  std::ranges::sort(order, {}, [&](std::uint8_t place) { return table[place].likeness; });
  std::uint32_t first = 0;
  for (const std::uint8_t place : order) first += std::exchange(table[place].count, first);
  for (std::size_t i = 0; i < added_.size(); ++i) sorted_[table[keys_[i]].count++] = added_[i];
  return sorted_;
}

}  // namespace butai::rig
