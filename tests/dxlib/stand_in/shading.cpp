// What DxLib's draw calls do to a pixel, as measured on version 3.24f.

#include <cmath>
#include <optional>
#include <stdexcept>

#include "recording.hpp"

namespace stand_in {
namespace {

using butai::Vec2;
using butai::Vec4;

struct Factors {
  int source, target, alphaSource, alphaTarget;
};

Factors factorsOf(const DrawSettings& settings) {
  constexpr int kOne = DX_BLEND_ONE, kAlpha = DX_BLEND_SRC_ALPHA, kRest = DX_BLEND_INV_SRC_ALPHA;
  static const std::map<int, Factors> kModes = {
      {DX_BLENDMODE_ALPHA, {kAlpha, kRest, kAlpha, kRest}},
      {DX_BLENDMODE_ADD, {kAlpha, kOne, kAlpha, kOne}},
      {DX_BLENDMODE_PMA_ALPHA, {kOne, kRest, kOne, kRest}},
      {DX_BLENDMODE_PMA_ADD, {kOne, kOne, kOne, kOne}},
      {DX_BLENDMODE_SPINE_NORMAL, {kAlpha, kRest, kOne, kRest}},
      {DX_BLENDMODE_SPINE_ADDITIVE, {kAlpha, kOne, kOne, kOne}},
      {DX_BLENDMODE_SPINE_MULTIPLY, {DX_BLEND_DEST_COLOR, kRest, kRest, kRest}},
      {DX_BLENDMODE_SPINE_SCREEN, {kOne, DX_BLEND_INV_SRC_COLOR, kRest, kRest}}};
  if (settings.blendMode != DX_BLENDMODE_CUSTOM) return kModes.at(settings.blendMode);
  const auto [enable, source, target, operation, alphaSource, alphaTarget, alphaOperation] = settings.custom;
  if (enable == FALSE || operation != DX_BLENDOP_ADD || alphaOperation != DX_BLENDOP_ADD) {
    throw std::logic_error("a custom mode that was never measured");
  }
  return {source, target, alphaSource, alphaTarget};
}

Vec4 unit(COLOR_U8 color) { return Vec4(color.r, color.g, color.b, color.a) / 255.0F; }

butai::Rgba8 blended(const DrawCall& call, Vec4 texel, Vec4 tint, butai::Rgba8 background) {
  if (!call.transparent) texel.a = 1;
  tint.a *= static_cast<float>(call.settings.parameter) / 255;
  if (call.settings.blendMode == DX_BLENDMODE_PMA_ALPHA || call.settings.blendMode == DX_BLENDMODE_PMA_ADD) {
    if (texel.a == 0) return background;
    tint *= Vec4(tint.a, tint.a, tint.a, 1);
  }
  const Vec4 source = texel * tint;
  const Vec4 target = unit({background.b, background.g, background.r, background.a});
  const std::map<int, Vec4> weights = {{DX_BLEND_ZERO, Vec4(0)},
                                       {DX_BLEND_ONE, Vec4(1)},
                                       {DX_BLEND_INV_SRC_COLOR, 1.0F - source},
                                       {DX_BLEND_SRC_ALPHA, Vec4(source.a)},
                                       {DX_BLEND_INV_SRC_ALPHA, Vec4(1 - source.a)},
                                       {DX_BLEND_DEST_COLOR, target}};
  const Factors factors = factorsOf(call.settings);
  const Vec4 color = (source * weights.at(factors.source)) + (target * weights.at(factors.target));
  const Vec4 alpha = (source * weights.at(factors.alphaSource)) + (target * weights.at(factors.alphaTarget));
  return butai::Color{color.r, color.g, color.b, alpha.a}.bytes();
}

/// The texture coordinates of a triangle at a point, if it covers it.
std::optional<Vec2> uvAt(const DrawCall& call, std::size_t firstIndex, Vec2 point) {
  std::array<VERTEX2D, 3> corners{};
  for (std::size_t i = 0; i < 3; ++i) {
    const unsigned short index = call.indices[firstIndex + i];
    corners[i] = call.vertices.at(index);
    if (index == 65535 || corners[i].rhw == 0) return std::nullopt;
  }
  std::array<float, 3> weights{};
  for (std::size_t i = 0; i < 3; ++i) {
    const VECTOR p = corners[(i + 1) % 3].pos, q = corners[(i + 2) % 3].pos;
    weights[i] = ((p.x - point.x) * (q.y - point.y)) - ((p.y - point.y) * (q.x - point.x));
  }
  const float area = weights[0] + weights[1] + weights[2];
  if (area < 0 && call.settings.culling == DX_CULLING_LEFT) return std::nullopt;
  Vec2 uv(0);
  for (std::size_t i = 0; i < 3; ++i) {
    if (!(weights[i] / area > 0)) return std::nullopt;
    uv += Vec2(corners[i].u, corners[i].v) * (weights[i] / area);
  }
  return uv;
}

}  // namespace

butai::Rgba8 pixel(butai::IVec2 at, butai::Rgba8 background) {
  const Vec2 center = Vec2(at) + (dx.direct3d == DX_DIRECT3D_11 ? 0.5F : 0.0F);
  for (const DrawCall& call : dx.calls) {
    const Picture& graph = dx.graphs.at(call.graph);
    for (std::size_t first = 0; first < call.indices.size(); first += 3) {
      const std::optional<Vec2> uv = uvAt(call, first, center);
      if (!uv) continue;
      const butai::IVec2 texel(*uv * Vec2(graph.size + dx.texturePadding));
      const bool stored = texel.x < graph.size.x && texel.y < graph.size.y;
      background = blended(call, stored ? unit(graph.pixels.at((texel.y * (graph.size.x + 1)) + texel.x)) : Vec4(0),
                           unit(call.vertices[call.indices[first]].dif), background);
    }
  }
  return background;
}

}  // namespace stand_in
