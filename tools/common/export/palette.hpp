#pragma once

#include <cstdint>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"

namespace butai::tool {

/// Chooses a few colours to stand for many. One palette serves a whole animation, so that nothing flickers.
class Palette {
 public:
  void count(Rgba8 color);
  /// Call it once, after counting.
  void choose(std::size_t most);

  [[nodiscard]] const std::vector<Vec3>& colors() const { return colors_; }
  /// For a colour that was counted. One between two entries is dithered in a pattern that stands still on the screen.
  [[nodiscard]] std::uint8_t indexOf(Rgba8 color, int x, int y) const;

 private:
  /// The colours that agree in each channel's first six bits.
  struct Bin {
    glm::dvec3 sum{0};
    double count = 0;
    std::uint8_t nearest = 0;
    std::uint8_t partner = 0;  ///< An entry on its other side, or else the nearest again.

    [[nodiscard]] Vec3 mean() const { return sum / count; }
  };
  struct Group;

  [[nodiscard]] static std::size_t binOf(Rgba8 color);
  [[nodiscard]] std::uint8_t nearestTo(Vec3 color) const;
  void split(std::vector<Bin*>& used, std::size_t most);
  void refine(const std::vector<Bin*>& used);

  std::vector<Bin> bins_ = std::vector<Bin>(std::size_t{1} << 18);
  std::vector<Vec3> colors_;
};

}  // namespace butai::tool
