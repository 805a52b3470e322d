// A 3D model among 2D things, with the same positions, taps and actions. Tap the cub.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "A model as a sprite", .background = Color::rgb(0x9fd3e8)});
  Stage& stage = app.stage();
  stage.add<Shape>(Figure::rectangle({0, 520, 1280, 200}), {.fill = Color::rgb(0x7cb86a)});

  auto cub = stage.add<Model>("models/kit.glb", {.height = 400, .shading = Shading::Toon, .outline = Outline{}});
  cub->setPosition({640, 600});
  cub->setDefaultMix(150ms);
  cub->play(0, "idle", {.loop = true});

  auto gift = cub->atJoint("hand")->add<Model>("models/crate.glb", {.outline = Outline{}});
  gift->setScale(0.14F);

  cub->onClick([=] {
    if (cub->hasActions()) return;
    const Action squash = sequence(scaleTo({1.15F, 0.8F, 1.15F}, 90ms), scaleTo(1, 90ms));
    const Action bounce = sequence(ease(moveBy({0, -170}, 300ms), Ease::OutQuad),  //
                                   ease(moveBy({0, 170}, 600ms), Ease::OutBounce));
    cub->run(sequence(squash, parallel(animate("cheer"), bounce, rotateBy({0, 360, 0}, 600ms)),
                      call([=] { cub->play(0, "idle", {.loop = true}); })));
  });

  auto walker = stage.add<Model>("models/kit.glb", {.height = 220});
  walker->setPosition({260, 640});
  walker->run(repeatForever(parallel(animate("walk"), rotateBy({0, 45, 0}, 600ms))));

  stage.add<Text>("Tap the big cub", {.size = 40, .outline = {.width = 3}})->setPosition({640, 670});
  return app.run();
}
