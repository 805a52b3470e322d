#include "view/panel_edge.hpp"

#include <algorithm>

#include "view/gui.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

/// It lies in the panel's padding, where neither a widget nor a pane takes the click.
constexpr float kEdgeWidth = 6;
/// Of the window, so that the panes always have room.
constexpr float kLargestPanelShare = 0.4F;
constexpr float kLargestFittedShare = 0.33F;

}  // namespace

float PanelEdge::size(Vec2 window) const {
  const float whole = side_ == Side::Bottom ? window.y : window.x;
  const float wanted = chosen.value_or(std::min(fitted_, whole * kLargestFittedShare));
  return std::floor(std::clamp(wanted, chosen ? least_ : usual_, std::max(whole * kLargestPanelShare, usual_)));
}

void PanelEdge::update(const Rect& panel, Vec2 window) {
  fitted_ = std::max(fitted_, size(window) + std::exchange(widgets::missingWidth(), 0));

  const Vec2 mouse(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  const bool isUpright = side_ != Side::Bottom;
  const float depth = side_ == Side::Left ? mouse.x : isUpright ? window.x - mouse.x : window.y - mouse.y;
  Rect edge = panel;
  (isUpright ? edge.width : edge.height) = kEdgeWidth;
  if (side_ == Side::Left) edge.x = panel.high().x - kEdgeWidth;

  const bool isPointed = edge.contains(mouse) && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (isPointed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    chosen.reset();
    fitted_ = usual_;
  } else if (isPointed && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    grip_ = size(window) - depth;
  } else if (grip_ && ImGui::IsMousePosValid() && depth + *grip_ != size(window)) {
    chosen = depth + *grip_;
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) grip_.reset();
  if (!isPointed && !grip_) return;
  ImGui::SetMouseCursor(isUpright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetForegroundDrawList()->AddRectFilled(toGui(edge.low()), toGui(edge.high()),
                                                ImGui::GetColorU32(ImGuiCol_Header));
}

}  // namespace butai::tool
