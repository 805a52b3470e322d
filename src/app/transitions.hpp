#pragma once

#include <functional>

#include "butai/app/app.hpp"

namespace butai {

/// A Transition that holds its rule image, in the place of `rule`.
struct PreparedTransition : Transition {
  Asset<Texture> ruleImage;
};

/// What lies over the stages while they change: a fade's colour, and over that the picture that a crossfade leaves.
class Transitions {
 public:
  explicit Transitions(Assets& assets) : assets_(&assets) {}

  [[nodiscard]] PreparedTransition prepared(Transition transition) const;

  /// Lays a fade's colour on as far as it has come in so much time. `advance` takes it off again.
  void fadeOut(const PreparedTransition& transition, double time);
  /// To be called just before the stages change, for any transition.
  void beginCrossfade(const PreparedTransition& transition);
  void advance(Seconds elapsed);
  [[nodiscard]] bool covers() const { return fade_.opacity > 0 || crossfade_.opacity > 0; }
  void draw(gfx::Renderer& renderer);

  /// Draws the screen as it is, and returns the renderer, which is still on it.
  std::function<gfx::Renderer&()> drawScreen;

 private:
  struct Cover {
    double opacity = 0;
    double clearingTime = 0;
    Asset<Texture> rule;
    float softness = 0;
  };

  /// `blackFirst` says whether the rule's black parts are the first that a rising opacity covers.
  void drawCover(gfx::Renderer& renderer, const Cover& cover, gfx::Paint paint, bool blackFirst);

  Assets* assets_;
  Cover fade_, crossfade_;
  Color fadeColor_;
  Target before_;
  Shader wipe_;
  Uniforms uniforms_;
};

}  // namespace butai
