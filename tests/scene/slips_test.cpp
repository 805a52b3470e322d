// Slips in a game's own code, which must do no harm and be named.

#include <gmock/gmock.h>

#include "support/allocations.hpp"
#include "support/game.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

using Slips = Game;

TEST_F(Slips, AFrameInsideAFrameIsRefused) {
  int refused = 0;
  const auto nest = [&] { refused += !app.step(5) && !app.runFrame() && app.run() == 1 ? 1 : 0; };
  const Ref<Sprite> square = addSquare(kRed);
  square->run(call(nest));
  square->onClick(nest);
  stage().add()->onUpdate([&](Seconds) {
    app.change<Stage>();
    nest();
  });
  app.input().click({50, 50});
  EXPECT_TRUE(app.step(2));
  EXPECT_EQ(refused, 3);
  EXPECT_EQ(app.stats().frames, 2U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("inside a frame")));
}

TEST_F(Slips, SoIsAnUpdateInsideAnUpdate) {
  stage().run(call([&] { stage().scene().update(1); }));
  app.step(1, 0.5);
  EXPECT_EQ(stage().scene().time(), 0.5);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("inside an update")));
}

TEST_F(Slips, FramesGoOnAfterOneHasThrown) {
  stage().run(call([] { throw std::runtime_error("oops"); }));
  EXPECT_THROW(app.step(), std::runtime_error);
  EXPECT_TRUE(app.step());
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Slips, FullscreenIsWhatWasAskedFor) {
  app.setFullscreen(true);
  EXPECT_TRUE(app.fullscreen());
  app.step();
  app.setFullscreen(!app.fullscreen());
  EXPECT_FALSE(app.fullscreen());
}

TEST_F(Slips, ACameraOutlivesAFrameOfNoNumber) {
  const Ref<Layer3D> space = stage().add<Layer3D>();
  const Ref<Node> hero = stage().add();
  const Ref<Node> ship = space->add();
  stage().camera().follow(hero, {.lag = 0.01});
  space->camera().follow(ship, {.lag = 0.01});
  for (const float x : {NAN, INFINITY, 30.0F}) {
    hero->setPosition({x, 40});
    ship->setPosition({x, 40, 0});
    stage().camera().setRotation(NAN);
    space->camera().orbitBy(NAN, 0);
    app.step(30);
    EXPECT_FALSE(stage().camera().visibleArea().empty());
  }
  EXPECT_TRUE(isAt(stage().camera().center(), {30, 40}));
  EXPECT_TRUE(isAt(space->worldToScreen({30, 40, 0}), {50, 50}));
}

TEST_F(Slips, AMisspeltBindingIsNamedOnceWithTheNearest) {
  app.input().bind("jump", {Key::Space});
  app.input().bind("left", {Key::Left});
  stage().onUpdate([&](Seconds) { EXPECT_FALSE(app.input().pressed("jmup") || app.input().held("left")); });
  app.step(3);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("\"jmup\""), HasSubstr("\"jump\""))));
}

TEST_F(Slips, AnEmptyFindNamesWhatWasSought) {
  const Ref<Node> kept = stage().find<Sprite>("勇者");
  EXPECT_THAT([&] { kept.as<Sprite>()->remove(); }, ThrowsMessage<std::logic_error>(HasSubstr("\"勇者\"")));
  const std::size_t before = allocations().calls;
  EXPECT_FALSE(stage().find("勇者"));
  EXPECT_EQ(allocations().calls, before);
}

TEST_F(Slips, AUniformThatIsMisspeltOrOfAnotherTypeIsNamedOnce) {
  const Shader shader(R"(
    // uniform float amuont;
    uniform highp float amount, unused[2 * 2];
    uniform mat4 turn; uniform sampler2D mask;
    vec4 effect(vec2 uv) { return texel(uv) * amount; })",
                      "flash.glsl");
  for (int i = 0; i < 2; ++i) {
    const Ref<Sprite> square = addSquare(kRed);
    square->setShader(shader);
    square->uniforms().set("unused[1]", 1);
    square->uniforms().set("amuont", 1);
    app.step();
    square->uniforms().set("turn", Affine{});
    square->uniforms().set("mask", 1);
  }
  const Ref<Model> box = stage().add<Model>(model::box());
  box->addEffect(Outline{}).uniforms().set("widht", 3);
  app.step(2);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("flash.glsl"), HasSubstr("\"amuont\""), HasSubstr("\"amount\"")),
                                    HasSubstr("no mat4"), HasSubstr("no sampler2D"), HasSubstr("\"width\"")));
}

}  // namespace
}  // namespace butai::test
