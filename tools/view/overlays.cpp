// What is drawn over a rig to show how it is made.

#include <glm/geometric.hpp>

#include "view/panes.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

constexpr ImU32 kBoneColor = IM_COL32(255, 255, 255, 215);
constexpr ImU32 kBoneEdgeColor = IM_COL32(20, 22, 28, 220);
constexpr ImU32 kJointColor = IM_COL32(0, 200, 255, 255);
constexpr ImU32 kMeshColor = IM_COL32(120, 255, 255, 190);
constexpr ImU32 kClippingColor = IM_COL32(255, 0, 160, 255);
constexpr ImU32 kBoundsColor = IM_COL32(255, 230, 0, 255);
constexpr ImU32 kHitBoxColor = IM_COL32(80, 255, 120, 255);

class OverlayPen {
 public:
  OverlayPen(const Puppet& puppet, const Affine& toScreen)
      : puppet_(&puppet), toScreen_(toScreen), list_(ImGui::GetWindowDrawList()) {}

  void outline(const std::vector<Vec2>& corners, ImU32 color, float width) const {
    std::vector<ImVec2> points;
    points.reserve(corners.size());
    for (const Vec2 corner : corners) points.push_back(toGui(toScreen_ * corner));
    // Each edge alone, since a sharp corner's mitre would shoot off.
    for (std::size_t i = 0; i < points.size(); ++i)
      list_->AddLine(points[i], points[(i + 1) % points.size()], color, width);
  }

  /// The triangles of one slot, or of all.
  void meshes(std::optional<std::size_t> slot, ImU32 color) const {
    const DrawList drawn = puppet_->drawList();
    for (const DrawPart& part : drawn.parts) {
      if (slot && part.slot != *slot) continue;
      const auto corner = [&](std::size_t at) {
        return drawn.positions[drawn.batches[part.batch].firstVertex + drawn.indices[at]];
      };
      for (std::size_t at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
        outline({corner(at), corner(at + 1), corner(at + 2)}, color, 1);
      }
    }
  }

  void outlines(AttachmentKind kind, ImU32 color) const {
    const Rig& rig = puppet_->rig();
    for (std::size_t i = 0; i < rig.slots().size(); ++i) {
      const Slot slot = puppet_->slot(i);
      const std::optional<std::size_t> shown = slot.attachment();
      if (shown && rig.attachments()[*shown].kind == kind && slot.bone().active()) outline(slot.vertices(), color, 2);
    }
  }

  void bones() const {
    const std::span<const BoneInfo> infos = puppet_->rig().bones();
    for (std::size_t i = 0; i < infos.size(); ++i) {
      const Bone bone = puppet_->bone(i);
      if (!bone.active()) continue;
      const Affine world = toScreen_ * bone.world();
      const Vec2 joint = world.position();
      const Vec2 along = (world * Vec2(infos[i].length, 0)) - joint;
      if (const float length = glm::length(along); length > 3) {
        const Vec2 across = Vec2(-along.y, along.x) * (std::min(length / 8, 3.5F) / length);
        list_->AddTriangleFilled(toGui(joint - across), toGui(joint + along), toGui(joint + across), kBoneColor);
        list_->AddTriangle(toGui(joint - across), toGui(joint + along), toGui(joint + across), kBoneEdgeColor);
      }
      list_->AddCircleFilled(toGui(joint), 4.5F, kBoneEdgeColor);
      list_->AddCircleFilled(toGui(joint), 3, kJointColor);
      const ImVec2 mouse = ImGui::GetMousePos();
      if (ImGui::IsWindowHovered() && glm::distance(joint, Vec2(mouse.x, mouse.y)) < 6) {
        ImGui::SetTooltip("%s", infos[i].name.c_str());
      }
    }
  }

 private:
  const Puppet* puppet_;
  Affine toScreen_;
  ImDrawList* list_;
};

}  // namespace

void drawOverlays(const Document& document, const Overlays& overlays) {
  if (document.rig() == nullptr) return;
  const Puppet& puppet = document.rig()->character().puppet();
  const OverlayPen pen(puppet,
                       Affine::from(document.area.low()) * document.previewScene()->scene().root().camera().view());
  if (overlays.meshes) pen.meshes(std::nullopt, kMeshColor);
  if (overlays.pointedSlot) pen.meshes(overlays.pointedSlot, widgets::kAccentColor);
  if (overlays.clipping) pen.outlines(AttachmentKind::Clipping, kClippingColor);
  if (overlays.bounds) {
    const Rect box = puppet.bounds();
    pen.outline({box.low(), {box.high().x, box.y}, box.high(), {box.x, box.high().y}}, kBoundsColor, 2);
    pen.outlines(AttachmentKind::BoundingBox, kHitBoxColor);
  }
  if (overlays.bones) pen.bones();
}

}  // namespace butai::tool
