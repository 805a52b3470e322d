#pragma once

#include <span>

#include "rig/compile/clip.hpp"
#include "rig/compile/curves.hpp"

namespace butai::rig {

/// One animated number on its way into a group.
struct Channel {
  Mixing mixing = Mixing::Absolute;
  std::uint32_t target = 0;  ///< A place among a pose's values, or among the lookups.
  std::uint32_t timeline = 0;
  std::uint32_t pass = 0;  ///< How many earlier channels have the same target.
  std::uint32_t firstPiece = 0, pieceCount = 0;
  float setup = 0;
};

/// Sorts channels into the clip's groups and merges their pieces into rows. Returns the place of each lookup.
[[nodiscard]] std::vector<std::uint32_t> mergeIntoRows(std::span<Channel> channels, std::span<const Piece> pieces,
                                                       std::uint32_t spareValue, Clip& clip);

}  // namespace butai::rig
