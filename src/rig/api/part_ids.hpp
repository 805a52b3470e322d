#pragma once

#include <cstdint>
#include <vector>

#include "rig/data/name_index.hpp"

namespace butai::rig {

/// Gives each name that a puppet's bones, or its slots, have ever had a number that outlasts a change of rig. Handles
/// hold that number. Until the first change it is the part's index, and no table is needed.
class PartIds {
 public:
  template <class Infos>
  explicit PartIds(const Infos& parts) {
    moveTo(parts);
  }

  /// Has each number stand for its namesake among the parts of another rig.
  template <class Infos>
  void moveTo(const Infos& parts) {
    indices_.assign(indices_.size(), kNone);
    ids_.clear();
    for (const auto& part : parts) {
      const auto next = static_cast<std::int32_t>(indices_.size());
      // Parts that share a name are matched in their order.
      std::int32_t id = names_.add(part.name, next);
      for (std::uint64_t twin = 1; id != next && indices_[id] != kNone; ++twin) id = names_.add(part.name, next, twin);
      if (id == next) indices_.emplace_back();
      indices_[id] = static_cast<std::int32_t>(ids_.size());
      ids_.push_back(static_cast<std::uint32_t>(id));
    }
  }

  [[nodiscard]] std::uint32_t idOf(std::size_t index) const { return ids_[index]; }
  /// kNone while the rig has no part of that name.
  [[nodiscard]] std::int32_t indexOf(std::uint32_t id) const { return indices_[id]; }

 private:
  NameIndex names_;
  std::vector<std::int32_t> indices_;
  std::vector<std::uint32_t> ids_;
};

}  // namespace butai::rig
