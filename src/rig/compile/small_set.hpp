#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace butai::rig {

/// A set of numbers. Numbers that differ by a multiple of its capacity count as one.
template <std::size_t Capacity>
struct Bits {
  static constexpr std::size_t kCapacity = Capacity;

  [[nodiscard]] static constexpr Bits everything() {
    Bits set;
    set.words.fill(~std::uint64_t{0});
    return set;
  }

  void add(std::size_t number) { words[number / 64 % words.size()] |= std::uint64_t{1} << (number % 64); }
  void remove(std::size_t number) { words[number / 64 % words.size()] &= ~(std::uint64_t{1} << (number % 64)); }
  [[nodiscard]] bool has(std::size_t number) const {
    return (words[number / 64 % words.size()] >> (number % 64) & 1U) != 0;
  }

  /// `first` is a multiple of 8.
  [[nodiscard]] bool hasAnyOfEight(std::size_t first) const {
    return (words[first / 64 % words.size()] >> (first % 64) & 0xFFU) != 0;
  }

  Bits& operator|=(const Bits& other) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
    return *this;
  }

  friend bool operator==(const Bits& a, const Bits& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < a.words.size(); ++i) differences |= a.words[i] ^ b.words[i];
    return differences == 0;
  }

  std::array<std::uint64_t, kCapacity / 64> words = {};
};

/// One cache line.
using SmallSet = Bits<512>;

}  // namespace butai::rig
