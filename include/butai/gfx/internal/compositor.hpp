#pragma once

#include <memory>

#include "butai/gfx/renderer.hpp"

namespace butai::gfx {

/// With a margin on each side. An empty area stays empty.
[[nodiscard]] inline Rect grown(const Rect& area, float margin) {
  return area.empty() ? Rect{} : Rect::between(area.low() - margin, area.high() + margin);
}

/// A target for the steps between a capture and its showing. It is free while only its Renderer holds it.
struct ScratchTarget {
  Target target;
  IVec2 fullSize;   ///< Of the pictures that it is for.
  Rect drawn = {};  ///< In its own pixels.
};

/// Something drawn, on a texture that lies over the whole of the renderer's target.
struct Picture {
  Texture texture = {};
  Rect area = {};  ///< In the target's pixels. The texture is clear outside it.
  int shrink = 1;  ///< How many of those pixels lie along a texel.
  std::shared_ptr<ScratchTarget> scratch = {};
};

/// A picture as a shader turns it into another. In the shader, `worldPosition` is in logical pixels.
struct PicturePass {
  Picture source = {};
  Rect area = {};  ///< In the target's pixels: where the result may not be clear.
  Shader shader = {};
  const Uniforms* uniforms = nullptr;
  Picture sampled = {};  ///< Another that the uniforms refer to.
};

/// Draws a part of a frame into a texture, runs shaders over that, and puts the result in the part's place. All
/// state is the Renderer's, so one of these is made wherever it is needed.
class Compositor {
 public:
  Compositor(Renderer& renderer, Vec2 screenSize) : renderer_(&renderer), screenSize_(screenSize) {}

  /// In the target's pixels: all of it, and the box of the open clips.
  [[nodiscard]] Rect wholeArea() const { return Rect::between({0, 0}, renderer_->target().size()); }
  [[nodiscard]] Rect clipArea() const { return renderer_->settings().clip.value_or(wholeArea()); }
  /// The target's pixels for a logical one.
  [[nodiscard]] float density() const { return wholeArea().height / screenSize_.y; }
  /// The shader of a string literal, which is compiled once for the Renderer.
  [[nodiscard]] const Shader& shader(const char* source) const;

  /// Opens a group, which also takes what lies up to `margin` of the target's pixels outside the open clips.
  void beginCapture(float margin) const;
  /// The picture lasts until the next group or capture begins.
  [[nodiscard]] Picture endCapture() const;

  /// Runs a pass into a texture that is `shrink` times smaller than the target.
  [[nodiscard]] Picture render(const PicturePass& pass, int shrink = 1) const;
  /// Runs a pass over the target, within the open clips.
  void show(const PicturePass& pass, float opacity) const;

 private:
  /// `area` and `extent`, which is that of what is drawn into, are in the pixels of the target, whose size is `full`.
  void draw(const PicturePass& pass, const Rect& area, Vec2 extent, Vec2 full, std::optional<Rect> clip,
            float opacity) const;

  Renderer* renderer_;
  Vec2 screenSize_;
};

}  // namespace butai::gfx
