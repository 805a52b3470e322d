#include "cub.hpp"

#include <butai/butai.hpp>

namespace demo {

Cub::Cub(Scene& scene)
    : Model(scene, "models/kit.glb",
            {.height = 96, .shading = Shading::Toon, .outline = Outline{.color = Color::rgb(0xfff3d0), .width = 3}}) {
  setName("cub");
  setDefaultMix(150ms);
  play(0, "idle", {.loop = true});
  const auto look = [](float yaw) { return ease(rotateTo({0, yaw, 0}, 1200ms), Ease::InOutSine); };
  run(repeatForever(sequence(look(-40), look(40))));
}

bool Cub::rescue() {
  if (std::exchange(rescued_, true)) return false;
  cancelActions();
  play(0, "cheer", {.loop = true});
  const Action leap = parallel(ease(moveBy({0, -110}, 600ms), Ease::OutCubic), rotateBy({0, 360, 0}, 600ms));
  run(sequence(playSound("demo/rescue.ogg"), leap, ease(scaleTo(0, 250ms), Ease::InBack), removeSelf()));
  return true;
}

}  // namespace demo
