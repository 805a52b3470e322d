#pragma once

#include <array>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "butai/tiled/map.hpp"

namespace butai::tilemap {

/// The shaders that some layers need. A scene has one, so that each is compiled once.
class LayerShading final : public System {
 public:
  explicit LayerShading(Scene& scene);

  /// Sets the renderer up for a layer, and gives the blending to draw it with. Set the state back afterwards.
  /// `interlocks` is for unfiltered tiles that fit into each other's transparent parts, as diamonds do.
  [[nodiscard]] Blend begin(Canvas& canvas, tiled::BlendMode mode, bool interlocks);

 private:
  void copyBackdrop(gfx::Renderer& renderer);
  [[nodiscard]] bool describePixelGrid(const Canvas& canvas);

  std::array<Shader, 4> shaders_;  // With and without each of the two effects.
  Uniforms uniforms_;
  Target backdrop_;
};

}  // namespace butai::tilemap
