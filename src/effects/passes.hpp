#pragma once

#include "butai/effects/post_effects.hpp"
#include "butai/gfx/internal/compositor.hpp"

/// The built-in effects. Each runs all of its passes but the last, and returns that, so that the chain's last effect
/// draws straight onto the target.
///
/// Pictures are premultiplied, and what was drawn additively over nothing is colour in excess of its alpha.
namespace butai::effects {

struct PassContext {
  gfx::Compositor compositor;
  Uniforms& uniforms;  ///< Shared by all passes, since each is drawn before the next is made.
  bool fillsScreen;
};

/// How far a blur spreads, in logical pixels.
[[nodiscard]] float blurReach(float radius);

[[nodiscard]] gfx::PicturePass passOf(const Blur& blur, const gfx::Picture& picture, const PassContext& context);
[[nodiscard]] gfx::PicturePass passOf(const Bloom& bloom, const gfx::Picture& picture, const PassContext& context);
[[nodiscard]] gfx::PicturePass passOf(const Flash& flash, const gfx::Picture& picture, const PassContext& context);
[[nodiscard]] gfx::PicturePass passOf(const Vignette& vignette, const gfx::Picture& picture,
                                      const PassContext& context);
/// `table` is empty or has the shape that a ColorGrade asks for.
[[nodiscard]] gfx::PicturePass passOf(const ColorGrade& grade, const Texture& table, const gfx::Picture& picture,
                                      const PassContext& context);

}  // namespace butai::effects
