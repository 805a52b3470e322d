#include "model/read/phong_material.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace butai::model {

PhongMaterial defaultMaterial(float grey) { return {{.name = "DefaultMaterial", .color = {grey, grey, grey}}}; }

const MapPlacement& PhongMaterial::placementOf(std::size_t map) const {
  return placements[(material.*kMaps[map].use).picture == kNone ? 0 : map];
}

Vec2 PhongMaterial::placed(std::size_t map, Vec2 uv) const {
  uv = placementOf(map).transform * uv;
  return {uv.x, 1 - uv.y};
}

Index PhongMaterial::addTo(Description& model) const {
  Material shown = material;
  const bool textured = shown.texture.picture != kNone, masked = shown.mask.picture != kNone;
  shown.color.a = std::clamp(shown.color.a, 0.0F, 1.0F);
  if (shown.color.a == 0) {
    shown.color.a = 1;
    if (!masked) {
      model.warnings.push_back({.cause = fmt::format("the material \"{}\" has an opacity of 0", shown.name),
                                .remedy = "it is drawn solid, as exporters mostly mean; setPartVisible hides a part"});
    }
  }
  if (textured || masked || shown.color.a < 1) shown.alpha = Alpha::Blend;
  if (textured) {
    // A texture takes the place of the colour, which exporters leave at any value.
    shown.color = {1, 1, 1, shown.color.a};
    // Exporters also repeat it in other slots, where it means its own alpha, or nothing.
    if (shown.normalMap.picture == shown.texture.picture) shown.normalMap = {};
    if (shown.mask.picture == shown.texture.picture) shown.mask = {};
    // Emission is light that shows the texture, and is not painted over it.
    if (shown.emissionMap.picture == shown.texture.picture) shown.emissionMap = {};
    if (shown.emissionMap.picture == kNone) std::swap(shown.glow, shown.emission);
  }
  return append(model.materials, std::move(shown));
}

}  // namespace butai::model
