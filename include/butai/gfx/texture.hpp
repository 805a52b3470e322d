#pragma once

#include <memory>
#include <optional>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"
#include "butai/image/image.hpp"

namespace butai {
namespace gfx {
class DrawContext;
struct TextureData;
struct TargetData;
}  // namespace gfx

/// How an image becomes a texture.
struct TextureOptions {
  Sampling sampling = {};
  /// Whether the image's colour is multiplied by its alpha already. With no value, the pixels decide.
  std::optional<bool> premultiplied = false;
  std::optional<Rgba8> colorKey = {};  ///< Pixels of just this colour become transparent.
};

/// A picture to draw with. Copies share it. It can be made and dropped on any thread, with no graphics device: the
/// pixels go to the device when they are first drawn, and then belong to that one Renderer.
class Texture {
 public:
  /// No picture, which draws as plain white.
  Texture() = default;
  explicit Texture(Image image, const TextureOptions& options = {});

  /// False for no picture.
  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] IVec2 size() const { return size_; }
  [[nodiscard]] const Sampling& sampling() const { return sampling_; }

  /// The alpha that it was made with, from 0 to 1, for picking. It is kept for at most 256 x 256 points. A target's
  /// is 1.
  [[nodiscard]] float alphaAt(Vec2 pixel) const;

  /// The same picture, read another way.
  [[nodiscard]] Texture withSampling(const Sampling& sampling) const;

  /// Replaces the pixels from `corner` on with premultiplied ones, in every copy. False if they do not fit.
  bool write(IVec2 corner, Image premultipliedPixels);

  friend bool operator==(const Texture&, const Texture&) = default;

 private:
  friend class gfx::DrawContext;
  friend class Target;

  std::shared_ptr<gfx::TextureData> data_;
  IVec2 size_{0, 0};
  Sampling sampling_;
};

/// A picture to draw into, with a depth buffer. Copies share it.
class Target {
 public:
  Target() = default;
  /// Each side is kept from 1 to the limit for images.
  explicit Target(IVec2 size);

  /// False for one that was made with no size.
  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] IVec2 size() const { return texture_.size(); }
  /// What has been drawn, to draw with in turn.
  [[nodiscard]] const Texture& texture() const { return texture_; }
  /// True until it is first made a Renderer's target, and again once a browser has lost the graphics context, which
  /// leaves it transparent. Ask in each frame, for a picture that is drawn once and kept.
  [[nodiscard]] bool needsDrawing() const;

 private:
  friend class gfx::DrawContext;

  std::shared_ptr<gfx::TargetData> data_;
  Texture texture_;
};

}  // namespace butai
