#pragma once

#include "butai/gfx/internal/resources.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai::gfx {

/// One of the programs that a shader's source becomes. A software rasteriser pays for every branch, so each draw call
/// gets a program with only the `features` that it needs.
struct ShaderVariant {
  const Shader* shader;
  unsigned features;
  ProgramSource (*complete)(std::string_view source, unsigned features);
};

/// Batched drawing that another module adds to a Renderer, which flushes it in its turn.
class ExtraPass {
 public:
  virtual ~ExtraPass() = default;
  virtual void flush() = 0;
  /// Says that others may have written to the depth buffer, or that it is another one.
  virtual void forgetDepth() = 0;
};

/// What a Renderer's passes share. It puts textures, targets and shaders on the Device when they are first used.
class DrawContext {
 public:
  explicit DrawContext(std::unique_ptr<Device> owned) : device(std::move(owned)) {}
  /// For an ExtraPass that is about to draw. Flushes what is batched in 2D.
  [[nodiscard]] static DrawContext& of(Renderer& renderer);
  /// Between frames, gives up the Renderer's device as lost and takes a new one, on which all is made again as it is
  /// used. That ends its DrawContext.
  static void replaceDevice(Renderer& renderer, Backend backend);

  /// Binds a texture, or white for an empty one, with its sampling. Finishes its upload first.
  void bindTexture(unsigned unit, const Texture& texture);
  [[nodiscard]] Result<Upload> upload(const Texture& texture, std::size_t bytes, Image* spent);

  /// Binds a target, with the depth buffer of `depthOwner`, which has the same size, or is empty for none.
  void setTarget(const Target& target, const Target& depthOwner);
  /// Binds the target again, after drawing into a framebuffer of one's own.
  void restoreTarget() { bindTarget(target_, depthOwner_); }
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] bool targetIsOpaque() const { return target_ && target_.data_->opaque; }
  /// Whether pixels may change.
  [[nodiscard]] bool rasterizes() const { return rasterizing && target_; }

  /// How many masks are open on the target. Groups share them, as they share its depth.
  [[nodiscard]] int stencilLevel() const { return depthOwner_ ? depthOwner_.data_->stencilLevel : 0; }
  void setStencil(const Stencil& stencil);
  /// Lets drawing pass the outermost masks while no other is open, and returns the count that held before.
  int ignoreMasks(int count);

  void clearColor(Color color, const std::optional<Rect>& area = {});
  void clearDepth() const;
  /// The premultiplied pixels in whole-numbered `area`, which lies inside the target.
  [[nodiscard]] Image read(const Target& target, const Rect& area);

  /// A shader that fails is not tried again.
  [[nodiscard]] Result<> compile(const ShaderVariant& variant) const;
  /// Gives each of the user's uniforms its value in `uniforms`, or else zero. False if nothing is to be drawn with it:
  /// there is no shader, it does not compile, or no pixel may change.
  [[nodiscard]] bool useProgram(const ShaderVariant& variant, std::span<const Vec4> constants,
                                const Uniforms* uniforms);

  /// What a vertex shader multiplies by, given a matrix to a clip space in which y is up.
  [[nodiscard]] static Mat4 clipFromWorld(const Mat4& viewProjection);

  const std::unique_ptr<Device> device;  ///< First, so that it outlasts the resources below.
  std::unique_ptr<ExtraPass> extraPass;
  DrawSettings settings;  ///< Those of what is batched.
  DrawStats stats;
  float time = 0;
  bool rasterizing = true;
  bool keepsPixels = false;  ///< Whether textures keep a copy for `replaceDevice`. Without one they come back blank.

 private:
  /// False if it had it already.
  bool makeStorage(TextureData& data) const;
  void uploadRows(TextureData& data, std::size_t bytes, Image* spent = nullptr);
  void bindTarget(const Target& target, const Target& depthOwner) const;
  /// Null if the shader does not compile.
  [[nodiscard]] const Program* programFor(const ShaderVariant& variant) const;

  Texture white_{Image::filled({1, 1}, {255, 255, 255, 255})};
  Target target_;
  Target depthOwner_;
};

}  // namespace butai::gfx
