#pragma once

#include <array>
#include <string>

#include "model/read/readers.hpp"

namespace butai::model {

/// How a map lies on a mesh.
struct MapPlacement {
  Affine transform = {};   ///< Of coordinates whose origin is the bottom left.
  std::string uvSet = {};  ///< Empty for the first.
};

/// A material as OBJ, FBX and X state it, before their editors' habits are allowed for.
struct PhongMaterial {
  Material material = {};
  std::array<MapPlacement, kMaps.size()> placements = {};

  /// A corner's coordinates for one of kMaps, from the file's.
  [[nodiscard]] Vec2 placed(std::size_t map, Vec2 uv) const;
  /// Adds it to a model as its editor shows it, perhaps with a warning.
  Index addTo(Description& model) const;
  /// Which map's placement one follows: a map that is not there takes the texture's.
  [[nodiscard]] const MapPlacement& placementOf(std::size_t map) const;
};

/// What faces with no material get.
[[nodiscard]] PhongMaterial defaultMaterial(float grey);

}  // namespace butai::model
