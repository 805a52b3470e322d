// Holds the stand-in to pixels that were measured on DxLib 3.24f, on Direct3D 9Ex and 11.

#include "fixture.hpp"

namespace butai::test {
namespace {

struct Measured {
  int mode;
  Rgba8 whole, halved;
};

constexpr std::array<Measured, 9> kMeasured = {{
    {DX_BLENDMODE_ALPHA, {120, 90, 100, 191}, {80, 85, 130, 207}},
    {DX_BLENDMODE_ADD, {140, 130, 180, 255}, {90, 105, 170, 255}},
    {DX_BLENDMODE_PMA_ALPHA, {220, 140, 120, 255}, {130, 110, 140, 255}},
    {DX_BLENDMODE_PMA_ADD, {240, 180, 200, 255}, {140, 130, 180, 255}},
    {DX_BLENDMODE_SPINE_NORMAL, {120, 90, 100, 255}, {80, 85, 130, 255}},
    {DX_BLENDMODE_SPINE_ADDITIVE, {140, 130, 180, 255}, {90, 105, 170, 255}},
    {DX_BLENDMODE_SPINE_MULTIPLY, {51, 71, 105, 191}, {61, 91, 145, 239}},
    {DX_BLENDMODE_SPINE_SCREEN, {209, 149, 175, 191}, {209, 149, 175, 239}},
    {DX_BLENDMODE_CUSTOM, {51, 71, 105, 255}, {61, 91, 145, 255}},
}};

Rgba8 trianglePixel(int mode, int parameter, unsigned char vertexAlpha) {
  dx.graphs[1] = {{1, 1}, {{40, 100, 200, 128}, {}}};
  SetDrawCustomBlendMode(TRUE, DX_BLEND_DEST_COLOR, DX_BLEND_INV_SRC_ALPHA, DX_BLENDOP_ADD, DX_BLEND_ONE,
                         DX_BLEND_INV_SRC_ALPHA, DX_BLENDOP_ADD, parameter);
  if (mode != DX_BLENDMODE_CUSTOM) SetDrawBlendMode(mode, parameter);
  const auto corner = [&](float x, float y) { return VERTEX2D{{x, y, 0}, 1, {255, 255, 255, vertexAlpha}, 0, 0}; };
  const std::array vertices = {corner(0, 0), corner(9, 0), corner(0, 9)};
  const std::array<unsigned short, 3> indices = {0, 1, 2};
  ClearDrawScreen();
  DrawPolygonIndexed2D(vertices.data(), 3, indices.data(), 1, 1, TRUE);
  const Rgba8 result = stand_in::pixel({1, 1}, kBackground);
  DeleteGraph(1);
  return result;
}

TEST_F(OnDxLib, TheStandInGivesTheMeasuredPixels) {
  for (const auto& [mode, whole, halved] : kMeasured) {
    EXPECT_TRUE(isNear(trianglePixel(mode, 255, 255), whole, 0)) << mode;
    EXPECT_TRUE(isNear(trianglePixel(mode, 255, 128), halved, 0)) << mode;
    EXPECT_TRUE(isNear(trianglePixel(mode, 128, 255), halved, 0)) << mode;
  }
}

}  // namespace
}  // namespace butai::test
