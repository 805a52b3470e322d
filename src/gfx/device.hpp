#pragma once

#include <array>
#include <memory>
#include <optional>

#include <epoxy/gl.h>

#include "butai/gfx/renderer.hpp"
#include "gfx/resources.hpp"

namespace butai::gfx {

using detail::PuppetCache;

class Errands;

/// The OpenGL context's objects and bound target, shared by everything in `gfx` that draws.
///
/// Whoever draws sets all the state that the draw needs (program, vertex array, blending, depth, culling and
/// `applyClip`), and need restore none. Targets are stored top row first: `clipFromWorld` flips y, and front faces
/// are clockwise on the device, so that a mesh's counter-clockwise triangles still face front.
class Device {
 public:
  explicit Device(Backend backend);
  /// Must be the last owner of OpenGL objects to go, while the context is still current.
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  void startErrands(const std::function<std::unique_ptr<SharedContext>()>& share);

  /// When false, no OpenGL function may be called, and the functions below only keep their books.
  [[nodiscard]] bool hasGl() const { return hasGl_; }
  /// Whether draw calls are to be made, rather than only counted.
  [[nodiscard]] bool draws() const { return hasGl_ && rasterizing; }

  [[nodiscard]] int largestSide() const { return largestSide_; }

  [[nodiscard]] GlObject create(GlKind kind);
  /// False for an object of no device, or of an earlier one.
  [[nodiscard]] bool owns(const GlObject& object) const { return object.graveyard() == graveyard_.get(); }
  void deleteDropped();

  /// Binds a texture, or white for an empty one, with its sampling. Finishes its upload first.
  void bindTexture(unsigned unit, const Texture& texture);
  [[nodiscard]] Result<Upload> upload(const Texture& texture, std::size_t bytes);

  /// Binds a target and its viewport, with the depth buffer of `depthOwner`, which has the same size.
  void setTarget(const Target& target, const Target& depthOwner);
  /// Binds the target again, after drawing into a framebuffer of one's own.
  void restoreTarget();
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] bool targetIsOpaque() const { return target_ && target_.data_->opaque; }

  void clearColor(Color color, const std::optional<Rect>& area = {});
  void clearDepth();
  /// Sets the scissor test.
  void applyClip(const std::optional<Rect>& clip) const;
  /// The premultiplied pixels in whole-numbered `area`, which lies inside the target.
  [[nodiscard]] Image read(const Target& target, const Rect& area);
  void present(IVec2 windowSize, const Rect& area, Filter filter);

  /// What a vertex shader multiplies by, given `DrawSettings::viewProjection`.
  [[nodiscard]] static Mat4 clipFromWorld(const Mat4& viewProjection);
  [[nodiscard]] static ShaderData& dataOf(const Shader& shader) { return *shader.data_; }

  DrawStats stats;
  float time = 0;
  bool rasterizing = true;

 private:
  void bindStorage(TextureData& data);
  /// False while another thread is making the storage.
  bool awaitStorage(const Texture& texture);
  void makeRoomForMipmaps(TextureData& data);
  void uploadRows(TextureData& data, std::size_t bytes);
  GLuint samplerFor(const Sampling& sampling);
  GLuint framebufferOf(const Target& target);

  bool hasGl_;
  std::shared_ptr<Graveyard> graveyard_ = std::make_shared<Graveyard>();
  int largestSide_ = 0;
  Texture white_;
  Target target_;
  Target depthOwner_;
  std::array<GlObject, 192> samplers_;
  std::unique_ptr<Errands> errands_;
};

}  // namespace butai::gfx
