#pragma once

#include <cstdint>

namespace butai::rig {

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;

/// A hash of 64 bits that is fit to be summed with others.
[[nodiscard]] constexpr std::uint64_t scrambled(std::uint64_t bits) {
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 31)) * kGoldenRatio;
  return bits ^ (bits >> 31);
}

}  // namespace butai::rig
