#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace butai::test {

/// Writes the primitives of a binary skeleton. Counts and indices are below 128, and so are single bytes.
class SkeletonWriter {
 public:
  /// Begins a file of 2.1 to 3.7 with no nonessential data.
  explicit SkeletonWriter(std::string_view version) { text("hash").text(version).floats({0, 0}).bytes({0}); }

  SkeletonWriter& bytes(std::initializer_list<int> values) {
    for (const int value : values) content.push_back(static_cast<char>(value));
    return *this;
  }

  SkeletonWriter& floats(std::initializer_list<float> values) {
    for (const float value : values) {
      const auto bits = std::bit_cast<std::uint32_t>(value);
      for (int shift = 24; shift >= 0; shift -= 8) content.push_back(static_cast<char>(bits >> shift));
    }
    return *this;
  }

  SkeletonWriter& text(std::string_view value) { return text(value, value.size()); }
  SkeletonWriter& text(std::string_view value, std::size_t statedLength) {
    bytes({static_cast<int>(statedLength) + 1});
    content += value;
    return *this;
  }

  SkeletonWriter& white() { return bytes({255, 255, 255, 255}); }

  std::string content;
};

}  // namespace butai::test
