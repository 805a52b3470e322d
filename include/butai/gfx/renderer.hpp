#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <glm/mat4x4.hpp>

#include "butai/core/affine3.hpp"
#include "butai/core/error.hpp"
#include "butai/core/time.hpp"
#include "butai/gfx/shader.hpp"
#include "butai/gfx/texture.hpp"
#include "butai/rig/draw_list.hpp"

namespace butai::gfx {
class Compositor;
class CrowdBatch;
class DrawContext;
struct PackedPuppet;
}  // namespace butai::gfx

namespace butai::detail {

/// Lets a renderer keep all but the positions of one puppet's triangles on the device from frame to frame.
/// Keep one with each puppet, and reset it when the puppet's rig or pages change.
struct PuppetCache {
  /// The room to give it on the device. One that outgrows its room is sent anew, and the renderer raises these, so
  /// puppets of one rig do well to share the highest.
  std::uint32_t vertexRoom = 0, indexRoom = 0;
  /// The positions that will likely be drawn next. They are only prefetched.
  std::span<const Vec2> upcoming;

 private:
  friend class gfx::CrowdBatch;

  std::uint64_t generation_ = 0;  ///< Of the buffers in which it has its allocation.
  std::uint64_t frame_ = 0, signature_ = 0, revision_ = 0;
  std::uint32_t firstVertex_ = 0, allocatedVertices_ = 0;
  std::uint32_t firstIndex_ = 0, allocatedIndices_ = 0;
};

}  // namespace butai::detail

namespace butai::gfx {

/// A corner of a triangle. `uv` runs from (0, 0) at a texture's top left to (1, 1); `color` has straight alpha.
struct Vertex {
  Vec2 position{0, 0};
  Vec2 uv{0, 0};
  Rgba8 color{255, 255, 255, 255};
};

/// A parallelogram in space. `corner` shows the low corner of `uv`; u grows along `across` and v along `down`.
struct Quad {
  Vec3 corner{0, 0, 0};
  Vec3 across{1, 0, 0};
  Vec3 down{0, 1, 0};
  Rect uv{0, 0, 1, 1};
  Rgba8 color{255, 255, 255, 255};
};

/// What geometry is filled with.
struct Paint {
  const Texture* texture = nullptr;  ///< Null is plain white. It need last only for the call.
  Blend blend = Blend::Normal;
  Color tint = {};  ///< Multiplies the vertices' colours.
  Rgba8 dark = {};  ///< What the texture's black becomes, for two-colour tinting. Its alpha is ignored.
};

/// How geometry reaches the target.
struct DrawSettings {
  Mat4 viewProjection{1};         ///< To clip space, in which y is up.
  std::optional<Rect> clip = {};  ///< In the target's pixels, from its top left.
  bool depthTest = false;         ///< Whether 3D geometry in front hides what is drawn. 2D drawing never writes depth.
  Shader shader = {};
  const Uniforms* uniforms = nullptr;  ///< Must last, unchanged, until the settings are next set.
  /// With a value, what `Blend::Normal` draws takes the place of what it covers, and has this opacity. For groups.
  std::optional<float> replaceAtOpacity = {};
};

/// How a group joins the picture below it.
struct GroupStyle {
  float opacity = 1;
  Color outlineColor = {};
  float outlineWidth = 0;  ///< In the target's pixels, up to 32.
};

/// What a frame has cost so far.
struct DrawStats {
  std::size_t drawCalls = 0;
  std::size_t triangles = 0;
  std::size_t bufferBytes = 0;   ///< Vertices, indices and bone matrices written.
  std::size_t textureBytes = 0;  ///< Pixels uploaded.
};

/// What a Renderer draws with.
enum class Backend : std::uint8_t {
  OpenGl,  ///< The calling thread's current context, which is OpenGL 3.3 or OpenGL ES 3.0.
  None,    ///< No device: batches are made and counted, and pictures stay blank.
};

/// What puts the vertices of a Character in place. The pictures are the same.
enum class Skinning : std::uint8_t {
  Device,     ///< Meshes stay on the graphics device, and a frame sends bone matrices and colours.
  Processor,  ///< A frame sends every vertex. For a slow device, and for a game that reads all triangles anyway.
};

/// How far the upload of a texture has come.
enum class Upload : std::uint8_t { InProgress, Done };

/// Draws in 2D through one premultiplied pipeline. What is drawn in a row is one draw call while the settings stay, no
/// more than eight textures are used, and the blend mode is the same or goes between Normal and Additive.
class Renderer {
 public:
  explicit Renderer(Backend backend);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Starts a frame on a target: resets the settings and the statistics, and frees what was dropped. Shaders see
  /// `time`.
  void beginFrame(const Target& target, Seconds time = {});
  /// Sends what is batched to the device. Reading, presenting and changing the target do so by themselves.
  void flush();
  /// Copies the target to an area of the window's pixels, with black around it.
  void present(IVec2 windowSize, const Rect& area, Filter filter);
  [[nodiscard]] const DrawStats& stats() const;

  /// The most pixels that a side of a texture or a target can have on this device.
  [[nodiscard]] int largestSide() const;

  /// Switched off, buffers are still filled and draw calls counted, but no pixel changes.
  void setRasterizing(bool rasterizing);

  /// `Device` at first. It may change at any time, and is `Processor` on a driver that refuses the shader.
  [[nodiscard]] Skinning skinning() const;
  void setSkinning(Skinning skinning);

  /// What is drawn into, and how.
  [[nodiscard]] const Target& target() const;
  void setTarget(const Target& target);
  [[nodiscard]] const DrawSettings& settings() const;
  void setSettings(const DrawSettings& settings);

  /// Fills the whole target, and clears its depth.
  void clear(Color color);
  void clearDepth();

  /// 2D geometry, which `transform` takes to the space that `viewProjection` starts from.
  void drawRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv = {0, 0, 1, 1});
  void drawQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads);
  /// An index past the vertices counts as the last one.
  void drawTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                     std::span<const std::uint32_t> indices);
  /// Draws a puppet. `pages` is indexed by `DrawBatch::page`; a page past its end is plain white.
  void drawPuppet(const DrawList& list, std::span<const Texture> pages, const Affine3& transform, Color tint = {},
                  detail::PuppetCache* cache = nullptr);

  /// What is drawn between these two shows only within an area, which `transform` places as for `drawRect`. Clips nest.
  /// False if nothing would show, and then `endClip` is not to be called.
  [[nodiscard]] bool beginClip(const Affine3& transform, const Rect& area);
  void endClip();

  /// What is drawn between these two is flattened first, and then fades and is outlined as one shape. Groups nest.
  void beginGroup();
  void endGroup(const GroupStyle& style);

  /// The pixels of a target, or of an area of it, with straight alpha.
  [[nodiscard]] Image read(const Target& target, std::optional<Rect> area = {});

  /// Uploads about `bytes` more of a texture, so that its first use will not stall. Fails if the device cannot
  /// hold it. When it is done, `spent` gets the pixels, so that the caller can free them on another thread.
  [[nodiscard]] Result<Upload> upload(const Texture& texture, std::size_t bytes, Image* spent = nullptr);
  /// Compiles a shader now. The error names the line.
  [[nodiscard]] Result<> compile(const Shader& shader);

 private:
  friend class Compositor;
  friend class DrawContext;
  friend struct PackedPuppet;
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::gfx
