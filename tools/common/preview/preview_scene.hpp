#pragma once

#include <memory>

#include "butai/gfx/renderer.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {

/// One file in a scene of its own, with its own clock and screen: a pane of the viewer, or the subject of an export.
class PreviewScene {
 public:
  /// `assets` must outlive it. A null `audio` is silence.
  [[nodiscard]] static Result<std::unique_ptr<PreviewScene>> open(Assets& assets, const PreviewOptions& options,
                                                                  Audio* audio = nullptr);
  PreviewScene(Assets& assets, Audio* audio);

  [[nodiscard]] Preview& preview() const { return *preview_; }
  [[nodiscard]] Scene& scene() const { return *scene_; }
  [[nodiscard]] Input& input() { return input_; }
  void setScreenSize(Vec2 size) { services_.screenSize = size; }

  /// Draws it over a colour, and gives the picture with straight alpha.
  [[nodiscard]] Image picture(gfx::Renderer& renderer, const Target& target, Color background) const;

 private:
  Input input_;
  Services services_;
  Scene::Owner scene_;
  std::unique_ptr<Preview> preview_;
};

}  // namespace butai::tool
