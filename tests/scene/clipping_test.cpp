#include <functional>

#include "support/allocations.hpp"
#include "support/cards.hpp"

namespace butai::test {
namespace {

class Clipping : public Game {
 protected:
  Clipping() : Game(Output::Offscreen) { app.setBackground(Color::from(kGrey)); }

  /// A node at the middle of the screen.
  static Ref<Node> addWindow(Node& parent, Vec2 position, float degrees) {
    Ref<Node> window = parent.add();
    window->setPosition(position);
    window->setRotation(degrees);
    return window;
  }

  /// With the clips, the picture is what it is without them wherever all the areas hold the pixel, and bare elsewhere.
  void expectClipped(const std::vector<std::pair<Ref<Node>, Rect>>& clips) {
    for (const auto& [node, area] : clips) node->setClipRect({});
    const Image whole = app.screenshot();
    for (const auto& [node, area] : clips) node->setClipRect(area);
    const Image clipped = app.screenshot();
    const auto isInside = [&](Vec2 point) {
      bool inside = true;
      for (const auto& [node, area] : clips) inside = inside && area.contains(node->screenToLocal(point));
      return inside;
    };
    int kept = 0;
    int cut = 0;
    for (int y = 1; y < 100; y += 3) {
      for (int x = y % 2; x < 100; x += 2) {
        const Vec2 point = Vec2(x, y) + 0.5F;
        const bool inside = isInside(point - Vec2(0.03F, 0.02F));
        if (inside != isInside(point + Vec2(0.03F, 0.02F))) continue;  // On the edge.
        ASSERT_EQ(clipped.at(x, y), inside ? whole.at(x, y) : kGrey) << x << ", " << y;
        (inside ? kept : cut) += whole.at(x, y) != kGrey ? 1 : 0;
      }
    }
    EXPECT_GT(kept, 0);
    EXPECT_GT(cut, 0);
  }

  static constexpr Rgba8 kGrey{128, 128, 128, 255};
  const Texture large = solid(kRed, {400, 400});
};

TEST_F(Clipping, CutsWhateverIsDrawnUprightOrTurned) {
  const std::vector<std::function<void(Node&)>> contents = {
      [&](Node& in) { in.add<Sprite>(large); },
      [&](Node& in) { in.add<Sprite>(large, {.blend = Blend::Multiply}); },
      [&](Node& in) { in.add<Text>("MMMM", {.size = 40, .color = {1, 1, 1, 0.5F}, .outline = {{0, 0, 1, 1}, 2}}); },
      [&](Node& in) { in.add<Character>(cardsFile())->setScale(2); },
      [&](Node& in) { in.add<TileMap>(sourcePath("assets/meadow/meadow.tmx"))->setPosition(Vec2(-60, -60)); },
      [&](Node& in) { in.add<Particles>(sourcePath("assets/effects/fire.json")); },
      [&](Node& in) { in.add<Sprite>(large)->setShader(Shader("vec4 effect(vec2 uv) { return vec4(uv, 0, 1); }")); },
      [&](Node& in) { in.add<Layer>()->add<Sprite>(large); },
      [&](Node& in) { in.add<Layer3D>()->add<Model>(sourcePath("assets/models/crate.glb"))->setScale(3); },
      [&](Node& in) {
        in.add<Sprite>(large);
        in.setFadesAsGroup(true);
        in.setOpacity(0.5F);
      }};
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const Ref<Node> window = addWindow(stage().root(), {50, 50}, 0);
    contents[i](*window);
    app.step(1, 0.3);
    for (const float degrees : {0.0F, 30.0F}) {
      SCOPED_TRACE(testing::Message() << "content " << i << " at " << degrees);
      window->setRotation(degrees);
      expectClipped({{window, {-20, -12, 25, 20}}});
    }
    window->remove();
  }
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Clipping, NestsUnderAnyTransformAndCamera) {
  const Ref<Node> outer = addWindow(stage().root(), {50, 50}, 20);
  const Ref<Node> middle = addWindow(*outer, {5, 0}, -20);
  const Ref<Node> inner = addWindow(*middle, {0, 5}, 45);
  inner->add<Sprite>(large);
  const std::vector<std::pair<Ref<Node>, Rect>> clips = {
      {outer, {-30, -15, 60, 30}}, {middle, {-25, -40, 35, 80}}, {inner, {-20, -20, 40, 40}}};
  expectClipped(clips);
  stage().camera().setZoom(1.7F);
  stage().camera().setRotation(90);
  outer->setScale(Vec2(-1, 1));
  expectClipped(clips);
  outer->setRotation(Vec3(0, 50, 0));
  expectClipped(clips);
}

TEST_F(Clipping, EndsWithItsNodeAndAnEmptyOneHidesAll) {
  for (const float degrees : {30.0F, 0.0F, 60.0F}) {
    const Ref<Node> window = addWindow(stage().root(), {50, 50}, degrees);
    window->add<Sprite>(large);
    window->setClipRect(Rect{-5, -5, 10, degrees == 60 ? 0.0F : 10.0F});
  }
  addSquare(kBlue, {10, 10});
  EXPECT_EQ(app.pixel({50, 50}), kRed);
  EXPECT_EQ(app.pixel({80, 80}), kGrey);
  EXPECT_EQ(app.pixel({10, 10}), kBlue);
  app.step(2);
  app.renderer().setRasterizing(false);
  const std::size_t before = allocations().calls;
  app.step(2);
  EXPECT_EQ(allocations().calls, before);
}

TEST_F(Clipping, WorksInARenderTargetAndSparesOneThatIsFilledInside) {
  struct Painter : Node {
    using Node::Node;
    void draw(Canvas& canvas) override {
      gfx::Renderer& renderer = canvas.renderer();
      const Target outer = renderer.target();
      const gfx::DrawSettings before = renderer.settings();
      renderer.setTarget(own);
      renderer.setSettings({});
      renderer.drawRect({.tint = {0, 1, 0, 1}}, {}, {-1, -1, 2, 2});
      renderer.setTarget(outer);
      renderer.setSettings(before);
      canvas.drawRect({.texture = &own.texture()}, {-99, -99, 198, 198});
    }
    Target own{IVec2(8, 8)};
  };
  const Ref<Node> window = addWindow(stage().root(), {50, 50}, 45);
  window->add<Painter>();
  window->setClipRect(Rect{-20, -20, 40, 40});
  const Target half(IVec2(50, 50));
  app.renderer().beginFrame(half);
  stage().scene().draw(app.renderer());
  const Image picture = app.renderer().read(half);
  EXPECT_EQ(picture.at(25, 13), kGreen);
  EXPECT_EQ(picture.at(16, 16), Rgba8{});
}

TEST_F(Clipping, LimitsPickingAndThePointer) {
  addSquare(kBlue, {70, 70})->onClick([this] { log.emplace_back("behind"); });
  const Ref<Node> window = addWindow(stage().root(), {50, 50}, 45);
  const Ref<Sprite> inside = window->add<Sprite>(large);
  inside->onClick([this] { log.emplace_back("inside"); });
  window->setScale(2);
  window->setClipRect(Rect{-10, -10, 20, 20});
  EXPECT_EQ(stage().scene().pick({50, 25})->node, inside);
  EXPECT_FALSE(stage().scene().pick({32, 32}));
  app.input().click({75, 50});
  app.input().click({68, 68});
  app.step();
  EXPECT_EQ(log, (Log{"inside", "behind"}));
}

TEST_F(Clipping, TheWheelGoesToTheFrontNodeAndThenUp) {
  const Ref<Sprite> square = addSquare(kRed);
  square->onWheel([this](const WheelEvent& event) {
    log.emplace_back("square");
    return event.amount.y > 0;
  });
  stage().root().onWheel([this](const WheelEvent& /*event*/) {
    log.emplace_back("root");
    return false;
  });
  Vec2 left(0);
  stage().onUpdate([&](Seconds /*elapsed*/) { left = app.input().wheel(); });
  app.input().moveMouse({50, 50});
  app.input().turnWheel({0, 1});
  app.input().turnWheel({0, -3});
  app.step();
  EXPECT_EQ(log, (Log{"square", "square", "root"}));
  EXPECT_EQ(left, Vec2(0, -3));
}

}  // namespace
}  // namespace butai::test
