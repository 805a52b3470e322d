#include <cstdlib>
#include <thread>
#include <tuple>

#include <gmock/gmock.h>

#include "butai/gfx/internal/draw_context.hpp"
#include "support/allocations.hpp"
#include "support/game.hpp"

namespace butai::test {
namespace {

auto countsOf(const gfx::DrawStats& stats) {
  return std::tuple(stats.drawCalls, stats.triangles, stats.bufferBytes, stats.textureBytes);
}

/// A first frame with a texture, a shader, both passes of multiplying, a group, and a model with its shadow.
gfx::DrawStats costOfAMixedFrame(Output output, bool rasterizing) {
  App app({.size = {100, 100}, .background = {0, 0, 0, 0}, .output = output});
  app.renderer().setRasterizing(rasterizing);
  app.stage().add<Sprite>(solid(kRed))->setShader(Shader("vec4 effect(vec2 uv) { return texel(uv).bgra; }"));
  app.stage().add<Sprite>(solid(kGreen))->setBlend(Blend::Multiply);
  const Ref<Sprite> grouped = app.stage().add<Sprite>(solid(kBlue));
  grouped->setFadesAsGroup(true);
  grouped->setOpacity(0.5F);
  const Ref<Layer3D> space = app.stage().add<Layer3D>();
  space->setShadows(true);
  space->add<Model>(model::box());
  app.step();
  return app.stats().drawing;
}

TEST(NullDevice, CountsWhatOpenGlDoes) {
  const gfx::DrawStats drawn = costOfAMixedFrame(Output::Offscreen, true);
  EXPECT_EQ(drawn.drawCalls, 7U);
  EXPECT_EQ(countsOf(costOfAMixedFrame(Output::None, true)), countsOf(drawn));
  EXPECT_EQ(countsOf(costOfAMixedFrame(Output::Offscreen, false)), countsOf(drawn));
}

TEST(NullDevice, HandsOverATexturesPixelsOnceTheyAreAllUploaded) {
  gfx::Renderer renderer(gfx::Backend::None);
  const Texture texture(Image::filled({8, 4}, kRed));
  Image spent;
  constexpr std::size_t kRow = 8 * sizeof(Rgba8);
  while (renderer.upload(texture, kRow, &spent).value() != gfx::Upload::Done) EXPECT_TRUE(spent.empty());
  EXPECT_EQ(spent.size(), IVec2(8, 4));
  EXPECT_EQ(renderer.stats().textureBytes, 4 * kRow);
}

TEST(NullDevice, LeavesPicturesBlankAndTakesAnyShader) {
  gfx::Renderer renderer(gfx::Backend::None);
  const Target target({4, 2});
  renderer.beginFrame(target);
  renderer.clear({1, 0, 0, 1});
  renderer.drawRect({}, {}, {0, 0, 4, 2});
  EXPECT_EQ(renderer.read(target).pixels, std::vector<Rgba8>(8));
  EXPECT_EQ(renderer.stats().triangles, 2U);
  EXPECT_TRUE(renderer.compile(Shader("no GLSL")));
}

TEST(NullDevice, ASteadyFrameAllocatesNothing) {
  gfx::Renderer renderer(gfx::Backend::None);
  const Target target({4, 2});
  const Texture texture = solid(kRed);
  std::size_t before = 0;
  for (int frame = 0; frame < 3; ++frame) {
    before = allocations().calls;
    renderer.beginFrame(target);
    renderer.drawRect({.texture = &texture}, {}, {0, 0, 4, 2});
    renderer.flush();
  }
  EXPECT_EQ(allocations().calls, before);
}

TEST(NullDevice, OwnsOnlyItsOwnResourcesWhichMayOutliveIt) {
  std::unique_ptr<gfx::Device> first = gfx::makeNullDevice();
  gfx::Resource buffer = first->create(gfx::ResourceKind::VertexBuffer);
  EXPECT_TRUE(first->owns(buffer));
  EXPECT_FALSE(first->owns({}));
  EXPECT_EQ(first->mapBuffer(buffer, {0, 16}), nullptr);
  first.reset();
  EXPECT_FALSE(gfx::makeNullDevice()->owns(buffer));
  std::thread([dropped = std::move(buffer)] {}).join();
}

class RealDevice : public Game {
 protected:
  RealDevice() : Game(Output::Offscreen) {}
};

TEST_F(RealDevice, ChangesNoPixelWhileItDoesNotRasterize) {
  gfx::Renderer& renderer = app.renderer();
  const Target target({2, 1});
  const auto paint = [&](Rgba8 left, Rgba8 right) {
    renderer.beginFrame(target);
    renderer.clear(Color::from(left));
    renderer.drawRect({.tint = Color::from(right)}, {}, {1, 0, 1, 1});
    return renderer.read(target).pixels;
  };
  EXPECT_THAT(paint(kRed, kGreen), testing::ElementsAre(kRed, kGreen));
  renderer.setRasterizing(false);
  EXPECT_THAT(paint(kBlue, kWhite), testing::ElementsAre(kRed, kGreen));
  renderer.setRasterizing(true);
  EXPECT_THAT(paint(kBlue, kWhite), testing::ElementsAre(kBlue, kWhite));
}

TEST_F(RealDevice, DrawsEachRunOfAStreamThatOutgrowsItsBuffers) {
  gfx::Renderer& renderer = app.renderer();
  const Target target({100, 100});
  const auto colorAt = [](int x, int y) {
    return Rgba8{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 0, 255};
  };
  Image wanted = Image::filled({100, 100});
  renderer.beginFrame(target);
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) {
      wanted.at(x, y) = colorAt(x, y);
      renderer.drawRect({.tint = Color::from(colorAt(x, y))}, {}, Rect::between({x, y}, {x + 1, y + 1}));
    }
    if (y % 7 == 0) renderer.flush();
  }
  EXPECT_TRUE(renderer.read(target).pixels == wanted.pixels);
}

TEST_F(RealDevice, MapsBuffersOnlyOnTheDesktop) {
  gfx::Device& device = *gfx::DrawContext::of(app.renderer()).device;
  const gfx::Resource buffer = device.create(gfx::ResourceKind::IndexBuffer);
  device.allocateBuffer(buffer, gfx::BufferUsage::Stream, 64, nullptr);
  const bool mapped = device.mapBuffer(buffer, {0, 64}) != nullptr;
  if (mapped) device.unmapBuffer(buffer, {});
  EXPECT_EQ(mapped, std::getenv("MESA_GLES_VERSION_OVERRIDE") == nullptr);
}

TEST_F(RealDevice, GetsAMeshPassOnlyOnceAModelIsDrawn) {
  addSquare(kRed);
  app.step();
  EXPECT_FALSE(gfx::DrawContext::of(app.renderer()).extraPass);
  stage().add<Model>(model::box());
  app.step();
  EXPECT_TRUE(gfx::DrawContext::of(app.renderer()).extraPass);
}

}  // namespace
}  // namespace butai::test
