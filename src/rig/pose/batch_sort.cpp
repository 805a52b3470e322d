#include "rig/pose/batch_sort.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace butai::rig {

std::uint32_t sortKeyOf(const PuppetState& puppet) {
  // From the highest bits: whether it skips bones, what it plays on top, its meshes, and what it plays beneath.
  const Player& player = puppet.player;
  const Binding* base = puppet.singleClip.binding;
  std::uint32_t overlay = 0;
  if (base == nullptr && !player.tracks.empty()) {
    base = player.entries[player.tracks.front().current].binding;
    const Entry& top = player.entries[player.tracks.back().current];
    const Entry& keyed = top.binding == nullptr && top.from != kNone ? player.entries[top.from] : top;
    overlay = player.tracks.size() == 1 ? 1 : 2 + (static_cast<std::uint32_t>(keyed.animation) % 126);
  }
  const auto meshes = static_cast<std::uint32_t>(puppet.geometry ? puppet.geometry->drawMesh().meshesHash >> 56 : 0);
  return (puppet.allowsPartialPose() ? 1U << 23 : 0) | (overlay << 16) | (meshes << 8) |
         (base != nullptr ? static_cast<std::uint8_t>(base->serial) : 0U);
}

std::span<PuppetState* const> BatchSort::sorted() {
  if (added_.size() <= kMostLanes) return added_;
  spareKeys_.resize(keys_.size());
  sorted_.resize(keys_.size());
  std::uint64_t differences = 0;
  for (const std::uint64_t key : keys_) differences |= key ^ keys_.front();
  if (differences >> kPlaceBits == 0) return added_;
  // A radix sort, on the bytes in which some keys differ.
  for (int shift = kPlaceBits; shift < 64; shift += 8) {
    const auto digitOf = [shift](std::uint64_t key) { return static_cast<std::uint8_t>(key >> shift); };
    if (digitOf(differences) == 0) continue;
    std::array<std::uint32_t, 256> places = {};
    for (const std::uint64_t key : keys_) ++places[digitOf(key)];
    std::uint32_t first = 0;
    for (std::uint32_t& place : places) first += std::exchange(place, first);
    for (const std::uint64_t key : keys_) spareKeys_[places[digitOf(key)]++] = key;
    keys_.swap(spareKeys_);
  }
  std::ranges::transform(keys_, sorted_.begin(),
                         [this](std::uint64_t key) { return added_[static_cast<std::uint32_t>(key)]; });
  return sorted_;
}

}  // namespace butai::rig
