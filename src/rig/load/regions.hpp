#pragma once

#include <string>
#include <vector>

#include "butai/rig/atlas.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {

/// Finds an atlas's regions by the names that a skeleton has for them.
class RegionIndex {
 public:
  explicit RegionIndex(const Atlas& atlas);

  /// Null if there is none.
  [[nodiscard]] const AtlasRegion* find(std::string_view name) const;

 private:
  const Atlas& atlas_;
  NameIndex names_;  ///< In scope 0, and a region with an index also in the scope one above that.
};

/// The corners of a rectangle in the order of a region's vertices: bottom left, top left, top right, bottom right.
[[nodiscard]] std::array<float, kBlockFloats> cornersOf(const Affine& placement, Vec2 low, Vec2 high);

/// Gives every region and mesh its frames from an atlas, in place of any earlier ones. Returns the names that the
/// atlas lacks; their frames cover a whole added page.
[[nodiscard]] std::vector<std::string> bindRegions(UnboundRig& rig, const Atlas& atlas);

}  // namespace butai::rig
