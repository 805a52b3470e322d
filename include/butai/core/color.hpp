#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

namespace butai {

/// A colour as four bytes, in this order in memory.
struct Rgba8 {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  friend constexpr bool operator==(const Rgba8&, const Rgba8&) = default;
};

/// A colour with channels from 0 to 1 and straight (not premultiplied) alpha. The default is white.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;

  /// From 0xRRGGBB.
  [[nodiscard]] static constexpr Color rgb(std::uint32_t hex, float alpha = 1) {
    const auto channel = [hex](int shift) { return static_cast<float>((hex >> shift) & 255U) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
  }

  /// From bytes with straight alpha.
  [[nodiscard]] static constexpr Color from(Rgba8 bytes) {
    const auto channel = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return {channel(bytes.r), channel(bytes.g), channel(bytes.b), channel(bytes.a)};
  }

  /// From "RRGGBB" or "RRGGBBAA", in either case and with or without a leading '#'.
  [[nodiscard]] static std::optional<Color> parse(std::string_view text);

  /// The nearest bytes, after clamping.
  [[nodiscard]] constexpr Rgba8 bytes() const {
    // In a form that compilers vectorise. Not-a-number gives 0.
    const std::array channels = {r, g, b, a};
    std::array<std::int32_t, 4> levels = {};
    for (std::size_t i = 0; i < 4; ++i) {
      levels[i] = (static_cast<std::int32_t>((std::min)(510.0F, (std::max)(0.0F, channels[i] * 510))) + 1) >> 1;
    }
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      word |= static_cast<std::uint32_t>(levels[i]) << (8 * (std::endian::native == std::endian::little ? i : 3 - i));
    }
    return std::bit_cast<Rgba8>(word);
  }

  /// With the colour multiplied by alpha, and with another alpha.
  [[nodiscard]] constexpr Color premultiplied() const { return {r * a, g * a, b * a, a}; }
  [[nodiscard]] constexpr Color withAlpha(float alpha) const { return {r, g, b, alpha}; }

  /// Channel by channel.
  friend constexpr Color operator*(const Color& p, const Color& q) {
    return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a};
  }
  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// How drawn colour combines with what is already there.
enum class Blend : std::uint8_t { Normal, Additive, Multiply, Screen };

/// Texture filtering, between texels and between mipmap levels.
enum class Filter : std::uint8_t { Nearest, Linear };

/// How a texture is read.
struct Sampling {
  Filter minify = Filter::Linear;
  Filter magnify = Filter::Linear;
  std::optional<Filter> mipmaps = {};  ///< None: the texture has no mipmaps.
  bool repeatX = false;
  bool repeatY = false;
  bool mirrorX = false;  ///< With `repeatX`: every other copy is flipped.
  bool mirrorY = false;

  friend bool operator==(const Sampling&, const Sampling&) = default;
};

}  // namespace butai
