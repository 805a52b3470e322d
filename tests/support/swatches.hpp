#pragma once

// Rigs of plain squares, and the colours that any renderer must give for them.

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "butai/core/color.hpp"

namespace butai::test {

inline constexpr std::array kBlends = {Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen};
inline constexpr Rgba8 kBackground = {40, 80, 160, 255};
inline constexpr Rgba8 kStraightTexel = {200, 100, 40, 128};
inline constexpr Rgba8 kPremultipliedTexel = {100, 50, 20, 128};

/// A slot that shows the whole page as a 20 by 20 square, whose lower left corner is the rig's origin.
struct Swatch {
  Blend blend = Blend::Normal;
  std::string light = "ffffffff";
  std::string dark;
};

inline std::string swatchSkeleton(const std::vector<Swatch>& swatches) {
  constexpr std::array kNames = {"normal", "additive", "multiply", "screen"};
  std::string slots, attachments;
  for (const Swatch& swatch : swatches) {
    const std::string name = "\"s" + std::to_string(&swatch - swatches.data()) + '"';
    const char* comma = slots.empty() ? "" : ",";
    slots.append(comma).append(R"({"bone": "root", "attachment": "square", "name": )").append(name);
    slots.append(R"(, "color": ")").append(swatch.light);
    if (!swatch.dark.empty()) slots.append(R"(", "dark": ")").append(swatch.dark);
    slots.append(R"(", "blend": ")").append(kNames[static_cast<std::size_t>(swatch.blend)]).append("\"}");
    attachments.append(comma).append(name).append(R"(: {"square": {"x": 10, "y": 10, "width": 20, "height": 20}})");
  }
  return R"({"skeleton": {"spine": "4.2.0"}, "bones": [{"name": "root"}], "slots": [)" + slots +
         R"(], "skins": [{"name": "default", "attachments": {)" + attachments + R"(}}], "animations": {
           "slide": {"bones": {"root": {"translate": [{"x": 0}, {"time": 1, "x": 100}]}}}, "stand": {}}})";
}

/// In the old layout, which is silent on alpha. `lines` are further ones of the page, such as "pma: true\n".
inline std::string swatchAtlas(const std::string& lines = "", const std::string& page = "page.img") {
  return page + "\nsize: 2, 2\n" + lines +
         "square\n  rotate: false\n  xy: 0, 0\n  size: 2, 2\n  orig: 2, 2\n  offset: 0, 0\n  index: -1\n";
}

/// A swatch of kPremultipliedTexel over an opaque background, by the formula on DrawList.
inline Rgba8 shaded(const Swatch& swatch, Rgba8 background) {
  const Color texel = Color::from(kPremultipliedTexel), below = Color::from(background);
  const Color light = Color::parse(swatch.light).value();
  const Color dark = Color::parse(swatch.dark).value_or(Color{0, 0, 0});
  const auto channel = [&](float Color::* c) {
    const float source = light.a * ((texel.*c * light.*c) + ((texel.a - texel.*c) * dark.*c));
    const float rest = below.*c * (1 - (light.a * texel.a));
    const std::array results = {source + rest, source + below.*c, (source * below.*c) + rest,
                                source + (below.*c * (1 - source))};
    return results[static_cast<std::size_t>(swatch.blend)];
  };
  return Color{channel(&Color::r), channel(&Color::g), channel(&Color::b), 1}.bytes();
}

inline testing::AssertionResult isNear(Rgba8 got, Rgba8 want, int levels = 1) {
  const std::array<int, 4> a = {got.r, got.g, got.b, got.a}, b = {want.r, want.g, want.b, want.a};
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::abs(a[i] - b[i]) <= levels) continue;
    return testing::AssertionFailure() << testing::PrintToString(a) << " is not " << testing::PrintToString(b);
  }
  return testing::AssertionSuccess();
}

}  // namespace butai::test
