#pragma once

#include <cstdint>
#include <optional>

#include "butai/core/math.hpp"

namespace butai::tool {

/// The inner edge of a panel, which sets its size. Until the user drags it, and again after a double click, the panel
/// grows to fit its names.
class PanelEdge {
 public:
  enum class Side : std::uint8_t { Left, Right, Bottom };

  PanelEdge(Side side, float usual, float least) : side_(side), usual_(usual), fitted_(usual), least_(least) {}

  /// The panel's width, or the bottom one's height, in a window of this size.
  [[nodiscard]] float size(Vec2 window) const;
  /// Call it before ending the panel's ImGui window, which fills `panel`.
  void update(const Rect& panel, Vec2 window);
  [[nodiscard]] bool isDragged() const { return grip_.has_value(); }

  std::optional<float> chosen;  ///< By dragging.

 private:
  Side side_;
  float usual_;
  float fitted_;
  float least_;
  std::optional<float> grip_;  ///< During a drag, how far inside the edge it began.
};

}  // namespace butai::tool
