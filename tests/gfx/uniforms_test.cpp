#include <glm/mat2x3.hpp>
#include <glm/mat4x4.hpp>

#include "support/allocations.hpp"
#include "support/game.hpp"

namespace butai::test {
namespace {

struct UniformTypes : Game {
  UniformTypes() : Game(Output::Offscreen) {}

  /// Whether a condition in GLSL holds, with `u` declared so and given this value.
  template <class T>
  bool holds(const std::string& declaration, const T& value, const std::string& condition) {
    square->uniforms().set("u", value);
    return holds(declaration, condition);
  }
  bool holds(const std::string& declaration, const std::string& condition) {
    square->setShader(
        Shader(declaration + ";\nvec4 effect(vec2 uv) { return " + condition + " ? vec4(0, 1, 0, 1) : vec4(1); }"));
    return app.pixel({50, 50}) == kGreen && warnings.empty();
  }

  Ref<Sprite> square = addSquare(kRed);
};

TEST_F(UniformTypes, VectorsOfEachKindOfNumber) {
  EXPECT_TRUE(holds("uniform ivec2 u", IVec2(3, -4), "u == ivec2(3, -4)"));
  EXPECT_TRUE(holds("uniform ivec3 u", Vec3(1, 2, 3), "u == ivec3(1, 2, 3)"));
  EXPECT_TRUE(holds("uniform vec2 u", IVec2(3, 4), "u == vec2(3, 4)"));
  EXPECT_TRUE(holds("uniform uvec4 u", glm::uvec4(1, 2, 3, 4'000'000'001U), "u == uvec4(1, 2, 3, 4000000001u)"));
  EXPECT_TRUE(holds("uniform int u", 16'777'217, "u == 16777217"));
  EXPECT_TRUE(holds("uniform uint u", 7U, "u == 7u"));
  EXPECT_TRUE(holds("uniform bvec2 u", glm::bvec2(false, true), "u == bvec2(false, true)"));
  EXPECT_TRUE(holds("uniform vec3 u", 2, "u == vec3(2)"));
}

TEST_F(UniformTypes, Matrices) {
  Mat4 move(1);
  move[3] = {5, 6, 7, 1};
  EXPECT_TRUE(holds("uniform mat4 u", move, "u * vec4(1) == vec4(6, 7, 8, 1)"));
  EXPECT_TRUE(holds("uniform mat2x3 u", glm::mat2x3(1, 2, 3, 4, 5, 6), "u == mat2x3(1, 2, 3, 4, 5, 6)"));
  EXPECT_TRUE(holds("uniform mat3 u", Affine{1, 2, 3, 4, 5, 6}, "u * vec3(1, 10, 1) == vec3(26, 49, 1)"));
  EXPECT_TRUE(holds("uniform mat2 u", 3, "u == mat2(3)"));
}

TEST_F(UniformTypes, ArraysWholeAndByElement) {
  EXPECT_TRUE(holds("uniform float u[3]", std::vector{1.0F, 2.0F}, "vec3(u[0], u[1], u[2]) == vec3(1, 2, 0)"));
  EXPECT_TRUE(holds("uniform vec4 u[2]", std::array{Color{}, Color{1, 0, 0.5F}}, "u[1] == vec4(1, 0, 0.5, 1)"));
  EXPECT_TRUE(holds("uniform mat4 u[2]", std::array{Mat4(1), Mat4(2)}, "u[1] == mat4(2)"));
  square->uniforms().set("u", {Vec2(1, 2), Vec2(3, 4), Vec2(5, 6)});
  square->uniforms().set("u[1]", Vec2(7, 8));
  EXPECT_TRUE(holds("uniform vec2 u[3]", "u[0] + u[1] + u[2] == vec2(13, 16)"));
  square->uniforms().set("u[1].k", {1, 9});
  EXPECT_TRUE(holds("struct S { int k[2]; }; uniform S u[2]", "u[1].k[1] == 9"));
}

TEST_F(UniformTypes, AnArrayOfTextures) {
  EXPECT_TRUE(holds("uniform sampler2D u[2]", std::vector{solid(kRed), solid(kBlue)},
                    "texture(u[0], uv) + texture(u[1], uv) == vec4(1, 0, 1, 2)"));
}

TEST_F(UniformTypes, SettingThemAgainAllocatesNothing) {
  const std::array<Vec2, 40> points{};
  square->uniforms().set("points", points);
  const std::size_t before = allocations().calls;
  square->uniforms().set("points", points);
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test
