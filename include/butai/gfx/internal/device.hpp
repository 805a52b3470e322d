#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/math.hpp"

namespace butai::gfx {

enum class ResourceKind : std::uint8_t { VertexBuffer, IndexBuffer, VertexArray, Texture, Framebuffer, Program };

/// Dropped resources, which wait for the device's thread to delete them. It may outlive the device.
struct DeletionQueue {
  std::mutex mutex;
  std::vector<std::pair<ResourceKind, unsigned>> resources;
  bool isLost = false;  ///< The device has lost all of its objects, so none needs deleting.
};

/// Owns an object of a Device, and may be dropped on any thread and at any time.
class Resource {
 public:
  Resource() = default;
  Resource(Resource&& other) noexcept = default;
  Resource& operator=(Resource&& other) noexcept;
  ~Resource();

  [[nodiscard]] unsigned id() const { return queue_ ? id_ : 0; }
  /// False if it is empty, or its device was lost.
  [[nodiscard]] bool exists() const { return queue_ && !queue_->isLost; }

 private:
  friend class Device;

  std::shared_ptr<DeletionQueue> queue_;
  ResourceKind kind_ = ResourceKind::Texture;
  unsigned id_ = 0;
};

/// A run of bytes or of indices.
struct Range {
  std::size_t first = 0, count = 0;
};

/// How often a buffer is written: once, here and there, or whole in each frame.
enum class BufferUsage : std::uint8_t { Static, Dynamic, Stream };
enum class PixelFormat : std::uint8_t { Rgba8, Rgba32F, Rgba32U, Depth16, Depth24Stencil8 };

struct VertexAttribute {
  /// A shader reads `Unorm8` as floats from 0 to 1, and the last two as integers.
  enum Type : std::uint8_t { Float, Unorm8, Uint16, Uint32 };

  const Resource* buffer;
  Type type;
  int components;
  std::size_t offset, stride;  ///< In bytes.
};

/// GLSL that suits both 3.30 and ES 3.00, with no `#version`. Butai's own uniforms are the `samplers` and the array
/// `vec4 butaiConstants[]`. Put "#line 1\n" before a user's part, so that an error names their line.
struct ProgramSource {
  std::string vertex, fragment;
  std::span<const char* const> samplers;  ///< In the order of their texture units. A user's come after them.
  /// Those that only the vertex shader reads. Their units begin at `kFirstVertexUnit`, and so take none from a user.
  std::span<const char* const> vertexSamplers = {};
};
inline constexpr unsigned kFirstVertexUnit = 17;

/// A uniform whose name does not begin with "butai", or one element of such an array.
struct UniformSlot {
  enum Type : std::uint8_t { Float, Int, Unsigned, Bool, Sampler };
  using Numbers = std::array<double, 16>;  ///< One vector or matrix, column by column.

  Type type;
  std::size_t rows = 1, columns = 1;
  std::string name, elementName;  ///< Such as "lights" and "lights[2]". The second is empty outside arrays.
  std::size_t element = 0;
  int location = -1;  ///< A sampler's is its texture unit.
};

struct Program {
  Resource resource;
  int constantsLocation = -1;
  std::vector<UniformSlot> uniforms;
};

/// All that a draw call does with its fragments. Colour is premultiplied.
struct RenderState {
  enum class Cull : std::uint8_t { Back, Front, None };
  /// Takes the place of `blend`'s mode: fills in where the target is clear, or replaces it by a share of `opacity`.
  enum class BlendOverride : std::uint8_t { None, Behind, Replace };

  std::optional<Rect> clip;  ///< In the target's pixels.
  std::optional<Blend> blend;
  BlendOverride blendOverride = BlendOverride::None;
  float opacity = 1;
  Cull cull = Cull::None;
  bool mirrored = false;  ///< Swaps front and back.
  bool testsDepth = false, writesDepth = false, writesColor = true;
  bool biasesDepth = false;  ///< Wins against a surface whose depths differ from its own by a rounding.
};

/// Which pixels draw calls reach, by the target's stencil. A pixel's value there is how many masks it lies within.
struct Stencil {
  static constexpr int kMostLevels = 255;

  int level = 0;   ///< Only the pixels that have this value. 0 with no `change` is all pixels.
  int change = 0;  ///< 1 or -1: added to their value, in place of drawing any colour.
};

/// All that Butai asks of a graphics API, within what OpenGL ES 3.0 and WebGL 2 have. It is used from one thread.
/// The target, the stencil, the program and the textures stay until they are set again; no other state outlasts a call.
/// Pictures and targets are stored top row first, so y points down in clip space.
class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual int largestSide() const = 0;
  /// Whether `draw` takes several ranges in one call of the API.
  [[nodiscard]] virtual bool hasMultiDraw() const = 0;

  /// A buffer or a texture, with no storage yet.
  [[nodiscard]] virtual Resource create(ResourceKind kind) = 0;
  /// False for an empty resource and for another device's, so what is made on first use is made anew for each device.
  [[nodiscard]] bool owns(const Resource& resource) const { return resource.queue_ == dropped_; }
  virtual void deleteDropped() = 0;
  /// Says that its objects are gone. Nothing but its destruction may follow.
  void markLost();

  /// Gives a buffer new storage. `content` may be null.
  virtual void allocateBuffer(const Resource& buffer, BufferUsage usage, std::size_t bytes, const void* content) = 0;
  virtual void writeBuffer(const Resource& buffer, Range bytes, const void* content) = 0;
  /// Memory to write a range through, or null where there is only `writeBuffer`. It never waits for the device: from
  /// byte 0 it drops the buffer's content, and any later range must be one that no draw call has used since.
  [[nodiscard]] virtual void* mapBuffer(const Resource& buffer, Range bytes) = 0;
  /// `written` counts from the start of the mapped range.
  virtual void unmapBuffer(const Resource& buffer, std::span<const Range> written) = 0;
  /// An attribute's location in the shader is its place in the list. Indices have 32 bits.
  [[nodiscard]] virtual Resource makeVertexArray(std::span<const VertexAttribute> attributes,
                                                 const Resource& indices) = 0;

  /// Gives a texture new storage. `content` may be null.
  virtual void allocateTexture(const Resource& texture, PixelFormat format, IVec2 size, const void* content) = 0;
  virtual void writeTexture(const Resource& texture, PixelFormat format, IVec2 corner, IVec2 size,
                            const void* pixels) = 0;
  virtual void makeMipmaps(const Resource& texture) = 0;
  /// With `comparesDepth`, it is read as a `sampler2DShadow`.
  virtual void bindTexture(unsigned unit, const Resource& texture, const Sampling& sampling, bool comparesDepth) = 0;

  /// Of two textures, of which one may be empty. With a colour, `depth` has a stencil. Call `setTarget` next.
  [[nodiscard]] virtual Resource makeFramebuffer(const Resource& color, const Resource& depth) = 0;
  /// It also sets the stencil back to all pixels.
  virtual void setTarget(const Resource& framebuffer, IVec2 size) = 0;
  virtual void setStencil(const Stencil& stencil) = 0;
  virtual void clearStencil() = 0;
  virtual void clearColor(Color premultiplied, const std::optional<Rect>& area) = 0;
  virtual void clearDepth() = 0;
  virtual void readPixels(IVec2 corner, IVec2 size, Rgba8* pixels) = 0;
  /// Copies the target to an area of the window, with black around it. Call `setTarget` before drawing again.
  virtual void present(IVec2 windowSize, const Rect& area, Filter filter) = 0;

  /// `file` is the name that an error gives. Call `useProgram` before drawing again.
  [[nodiscard]] virtual Result<Program> makeProgram(const ProgramSource& source, std::string_view file) = 0;
  virtual void useProgram(const Program& program, std::span<const Vec4> constants) = 0;
  virtual void setUniform(const UniformSlot& slot, const UniformSlot::Numbers& numbers) = 0;
  /// Draws ranges of indices as triangles, `instances` times.
  virtual void draw(const RenderState& state, const Resource& vertexArray, std::span<const Range> ranges,
                    std::size_t instances) = 0;

 protected:
  /// An `id` of 0 needs no deleting.
  [[nodiscard]] Resource adopt(ResourceKind kind, unsigned id) const;
  [[nodiscard]] DeletionQueue& dropped() const { return *dropped_; }

 private:
  std::shared_ptr<DeletionQueue> dropped_ = std::make_shared<DeletionQueue>();
};

/// On the calling thread's context, which must stay current until the device is gone.
[[nodiscard]] std::unique_ptr<Device> makeGlDevice();
/// Takes every call and draws nothing, so that all code above it runs as it does with a real one.
[[nodiscard]] std::unique_ptr<Device> makeNullDevice();

}  // namespace butai::gfx
