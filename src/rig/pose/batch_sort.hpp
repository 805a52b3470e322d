#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {

/// See `PuppetState::sortKey`.
[[nodiscard]] std::uint32_t sortKeyOf(const PuppetState& puppet);

/// Puts like puppets side by side, so that a batch reads the same rows, runs the same constraints and skins the same
/// meshes. The order changes no result. Within a kind it is kept, since that is most often the order in memory.
class BatchSort {
 public:
  void clear() {
    added_.clear();
    keys_.clear();
  }
  void add(PuppetState& puppet) {
    keys_.push_back((std::uint64_t{puppet.sortKey} << kPlaceBits) | added_.size());
    added_.push_back(&puppet);
  }

  [[nodiscard]] std::span<PuppetState* const> added() const { return added_; }
  /// Call it once after adding.
  [[nodiscard]] std::span<PuppetState* const> sorted();

 private:
  static constexpr int kPlaceBits = 32;

  std::vector<PuppetState*> added_, sorted_;
  std::vector<std::uint64_t> keys_, spareKeys_;  ///< A puppet's sort key above a place in `added_`.
};

}  // namespace butai::rig
