#pragma once

#include <cmath>
#include <vector>

#include "butai/gfx/renderer.hpp"
#include "butai/scene/scene.hpp"

namespace butai::test {

/// A scene with no App and no device.
struct BareScene {
  /// Runs for a time, in frames of 1 / `fps` and a last one of what is left.
  void play(double seconds, double fps = 60) const {
    const auto frames = static_cast<int>((seconds * fps) + 1e-9);
    for (int frame = 0; frame < frames; ++frame) scene->update(1 / fps);
    if (const double rest = seconds - (frames / fps); rest > 1e-9) scene->update(rest);
  }

  std::vector<Error> warnings;
  gfx::Renderer renderer{gfx::Backend::None};
  Assets assets{renderer, {.onWarning = [this](const Error& warning) { warnings.push_back(warning); }}};
  Input input;
  Services services{.assets = assets, .input = input};
  Scene::Owner scene = Scene::create(services);
};

}  // namespace butai::test
