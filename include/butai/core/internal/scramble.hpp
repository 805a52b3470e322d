#pragma once

#include <cstdint>

namespace butai {

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15U;

/// SplitMix64: neighbouring numbers give unrelated results, which serve as seeds and as hashes to be summed. Steps of
/// `kGoldenRatio` give its random sequence. Seeded runs depend on it, so it must never change.
[[nodiscard]] constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits += kGoldenRatio;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

}  // namespace butai
