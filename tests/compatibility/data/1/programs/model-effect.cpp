// An effect of one's own, in GLSL, on a skinned model in a 3D layer. Save scan.glsl while this runs to see it change.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "Effects. Space: glow; drag: orbit"});
  Stage& stage = app.stage();
  auto space = stage.add<Layer3D>();
  space->camera().orbit({0, 0.55F, 0}, 20, 15, 2.6F);
  space->camera().setOrbitControls(true);
  space->add<Model>(model::plane({4, 4}))->setColor(Color::rgb(0x56627a));

  auto cub = space->add<Model>("models/kit.glb", {.shading = Shading::Toon});
  cub->play(0, "walk", {.loop = true});
  cub->addEffect(Outline{.color = Color::rgb(0x2f1620), .width = 3});

  ModelEffect glow;
  const auto switchGlow = [&] {
    if (glow) return glow.remove();
    glow = cub->addEffect("models/scan.glsl", {.blend = Blend::Additive, .surface = ModelEffectSurface::ShellFront});
    glow.uniforms().set("color", Color::rgb(0x40e0ff));
  };
  switchGlow();
  stage.onUpdate([&](Seconds /*elapsed*/) {
    if (app.input().pressed(Key::Space)) switchGlow();
  });

  auto label = space->add<Billboard>({.pixelsPerUnit = 300});
  label->setPosition({0, 1.38F, 0});
  label->add<Text>("Space: glow on and off", {.size = 24});
  return app.run();
}
