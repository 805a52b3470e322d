// What is drawn over a map to show what a game would bump into and find.

#include <cstdint>
#include <span>
#include <string>

#include "butai/tilemap/tile_map.hpp"
#include "common/translation.hpp"
#include "view/panes.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

constexpr ImU32 kSolidShapeColor = IM_COL32(255, 0, 160, 255);
constexpr ImU32 kOneWayShapeColor = IM_COL32(255, 230, 0, 255);
constexpr ImU32 kObjectColor = IM_COL32(0, 200, 255, 255);
constexpr ImU32 kLabelBackColor = IM_COL32(20, 22, 28, 200);
/// Beyond these, lines and labels would cover each other, and take longer than a frame.
constexpr std::int64_t kMostCellsWithShapes = 100'000;
constexpr std::size_t kMostLabels = 200;

std::string labelOf(const tiled::Object& object) {
  if (object.name.empty() || object.className.empty()) return object.name + object.className;
  return object.name + " (" + object.className + ")";
}

std::string descriptionOf(const tiled::Object& object) {
  std::string text = "#" + std::to_string(object.id) + " " + labelOf(object);
  for (const auto& [name, value] : object.properties) text += "\n" + name + ": " + std::string(value.text("..."));
  return text;
}

class MapPen {
 public:
  MapPen(const tiled::Map& map, const Affine& toScreen, const Rect& pane)
      : map_(&map), toScreen_(toScreen), pane_(pane), view_(toScreen.inverse() * pane) {}

  void collisionShapes() const {
    const IVec2 cells = map_->grid.cellsAround(view_).intersected(map_->extent()).size();
    const bool fits = std::int64_t{cells.x} * cells.y <= kMostCellsWithShapes;
    for (const tiled::CollisionShape& shape : map_->collisionShapes({.area = view_, .cells = fits})) {
      outline(shape.points, shape.closed, shape.oneWay ? kOneWayShapeColor : kSolidShapeColor);
    }
    if (!fits) label({pane_.x + 8, pane_.high().y - 8}, tr("Zoom in to see the shapes of tiles"));
  }

  void objects() const {
    const ImVec2 mouse = ImGui::GetMousePos();
    std::vector<std::pair<Vec2, const tiled::Object*>> shown;
    const tiled::Object* pointed = nullptr;
    for (const tiled::Layer& layer : map_->layers) {
      for (const tiled::Object& object : layer.objects) {
        const Rect box = toScreen_ * object.bounds();
        const Rect around = Rect::between(box.low() - 5.0F, box.high() + 5.0F);
        if (!around.overlaps(pane_)) continue;
        if (box.size() == Vec2(0)) list_->AddCircleFilled(toGui(box.low()), 4, kObjectColor);
        outline(object.outline(), object.shape != tiled::Shape::Polyline, kObjectColor);
        shown.emplace_back(box.low() - Vec2(0, 4), &object);
        if (around.contains({mouse.x, mouse.y})) pointed = &object;
      }
    }
    if (shown.size() <= kMostLabels) {
      for (const auto& [corner, object] : shown) label(corner, labelOf(*object));
    }
    if (pointed != nullptr && ImGui::IsWindowHovered() && pane_.contains({mouse.x, mouse.y})) {
      ImGui::SetTooltip("%s", descriptionOf(*pointed).c_str());
    }
  }

 private:
  void outline(std::span<const Vec2> points, bool closed, ImU32 color) const {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2 before = points[(i + points.size() - 1) % points.size()];
      list_->AddLine(toGui(toScreen_ * before), toGui(toScreen_ * points[i]), color, 2);
    }
  }

  void label(Vec2 bottomLeft, const std::string& text) const {
    if (text.empty()) return;
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const Vec2 corner = bottomLeft - Vec2(0, size.y);
    list_->AddRectFilled(toGui(corner), toGui(corner + Vec2(size.x + 6, size.y)), kLabelBackColor);
    list_->AddText(toGui(corner + Vec2(3, 0)), IM_COL32_WHITE, text.c_str());
  }

  const tiled::Map* map_;
  Affine toScreen_;
  Rect pane_;
  Rect view_;  ///< The pane in the map's pixels.
  ImDrawList* list_ = ImGui::GetWindowDrawList();
};

}  // namespace

void drawMapOverlays(const Document& document, const Overlays& overlays) {
  if (document.preview() == nullptr) return;
  const Affine toScreen = Affine::from(document.area.low()) * document.previewScene()->scene().root().camera().view();
  for (const Ref<TileMap>& map : document.preview()->maps()) {
    const MapPen pen(map->map(), toScreen * map->worldTransform().flat(), document.area);
    if (overlays.objects) pen.objects();
    if (overlays.collision) pen.collisionShapes();
  }
}

}  // namespace butai::tool
