#pragma once

#include <stdexcept>

#include <gmock/gmock.h>

#include "butai/dxlib.hpp"
#include "recording.hpp"
#include "support/swatches.hpp"

namespace butai::test {

using stand_in::dx;

/// A pixel of a swatch that stands at kFoot, off its diagonals.
inline constexpr IVec2 kInside = {103, 192};
inline constexpr Vec2 kFoot = {100, 200};

class OnDxLib : public testing::Test {
 protected:
  OnDxLib() { dx = {}; }
  ~OnDxLib() override {
    EXPECT_TRUE(dx.files.empty() && dx.searches.empty() && dx.images.empty() && dx.graphs.empty());
  }

  static std::string page(Rgba8 texel = kPremultipliedTexel) {
    return stand_in::imageFile({2, 2}, {texel, texel, texel, texel});
  }

  static dxlib::Character standing(const Result<dxlib::TexturedRig>& rig) {
    if (!rig) throw std::runtime_error(rig.error().message());
    dxlib::Character character(*rig);
    character.setPosition(kFoot);
    character.update(0);
    return character;
  }

  static dxlib::Character swatches(const std::vector<Swatch>& slots, const std::string& image = page(),
                                   const std::string& atlasLines = "") {
    return standing(
        dxlib::loadRigFromMemory({asBytes(swatchSkeleton(slots)), swatchAtlas(atlasLines), {asBytes(image)}}));
  }

  static Rgba8 drawnPixel(const dxlib::Character& character, IVec2 at = kInside, Rgba8 background = kBackground) {
    ClearDrawScreen();
    EXPECT_TRUE(character.draw());
    return stand_in::pixel(at, background);
  }
};

}  // namespace butai::test
