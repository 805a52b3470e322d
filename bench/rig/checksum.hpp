#pragma once

#include <array>
#include <cstdint>

#include "butai/json/internal/writer.hpp"
#include "butai/rig/draw_list.hpp"

namespace butai::bench {

/// Sums over draw lists, with positions counted from each instance's home. Those over the triangles' area do not
/// depend on how a clipped shape was cut.
class Checksum {
 public:
  void add(std::uint32_t instance, const DrawList& list);

  /// Writes the means as members of an open object.
  void write(json::Writer& out) const;
  /// The centre of the area, and its root mean square distance from home.
  [[nodiscard]] std::array<double, 3> probe() const;

 private:
  double samples_ = 0, vertices_ = 0, triangles_ = 0, square_ = 0;
  glm::dvec2 sum_{0}, areaSum_{0}, areaUv_{0};
  double area_ = 0, areaSquare_ = 0, areaSigned_ = 0;
  glm::dvec4 areaColor_{0};
};

}  // namespace butai::bench
