#include <algorithm>
#include <cmath>

#include "butai/core/limits.hpp"
#include "gfx/gl/api.hpp"
#include "gfx/gl/context_loss.hpp"
#include "gfx/gl/program.hpp"

namespace butai::gfx {
namespace {

template <class Enum>
constexpr std::size_t indexOf(Enum value) {
  return static_cast<std::size_t>(value);
}

GLuint generated(const auto& generate) {
  GLuint id = 0;
  generate(1, &id);
  return id;
}

void setEnabled(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

const void* bufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL's way of passing one.
}

/// Buffers and textures are edited where no draw call reads them, so that editing one undoes no binding.
GLenum editBuffer(const Resource& buffer) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
  return GL_COPY_WRITE_BUFFER;
}

GLenum editTexture(const Resource& texture) {
  glActiveTexture(GL_TEXTURE0 + kTextureUnits);
  glBindTexture(GL_TEXTURE_2D, texture.id());
  return GL_TEXTURE_2D;
}

/// For each PixelFormat: how it is stored, its channels and their type.
constexpr auto kFormats =
    std::to_array<std::array<GLenum, 3>>({{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                          {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                                          {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
                                          {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
                                          {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}});

GLint glFilter(Filter filter) { return filter == Filter::Linear ? GL_LINEAR : GL_NEAREST; }

GLint glMinifyFilter(const Sampling& sampling) {
  if (!sampling.mipmaps) return glFilter(sampling.minify);
  const bool blendsLevels = *sampling.mipmaps == Filter::Linear;
  if (sampling.minify == Filter::Linear) return blendsLevels ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
  return blendsLevels ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
}

GLint glWrap(bool repeats, bool mirrors) {
  return !repeats ? GL_CLAMP_TO_EDGE : (mirrors ? GL_MIRRORED_REPEAT : GL_REPEAT);
}

void setBlendFunction(const RenderState& state) {
  if (state.blendOverride == RenderState::BlendOverride::Behind) return glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
  if (state.blendOverride == RenderState::BlendOverride::Replace) {
    glBlendColor(0, 0, 0, state.opacity);
    return glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  }
  switch (*state.blend) {
    case Blend::Normal:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Blend::Additive:
      return glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    case Blend::Multiply:
      return glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    case Blend::Screen:
      return glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

/// The nearest pixel edge from 0 to `limit`.
GLint pixelEdge(float value, int limit) {
  return value > 0 ? static_cast<GLint>(std::lround(std::min(value, static_cast<float>(limit)))) : 0;
}

class GlDevice final : public Device {
 public:
  GlDevice() {
    if (!glContextIsLost()) glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestSide_);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(0, -2);
  }
  ~GlDevice() override {
    if (dropped().isLost) return;
    deleteDropped();
    glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
    glDeleteVertexArrays(1, &spareVertexArray_);
  }

  int largestSide() const override { return std::min<int>(largestSide_, limits::kImageSide); }
  bool hasMultiDraw() const override { return isDesktop_; }

  Resource create(ResourceKind kind) override {
    const GLuint id = generated(kind == ResourceKind::Texture ? glGenTextures : glGenBuffers);
    if (kind == ResourceKind::IndexBuffer) {
      // In WebGL, a buffer's first binding decides for good whether it holds indices.
      glBindVertexArray(spareVertexArray_);
      glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, id);
      glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    }
    return adopt(kind, id);
  }

  void deleteDropped() override {
    const std::scoped_lock lock(dropped().mutex);
    for (const auto& [kind, id] : dropped().resources) {
      if (kind == ResourceKind::VertexBuffer || kind == ResourceKind::IndexBuffer) glDeleteBuffers(1, &id);
      if (kind == ResourceKind::VertexArray) glDeleteVertexArrays(1, &id);
      if (kind == ResourceKind::Texture) glDeleteTextures(1, &id);
      if (kind == ResourceKind::Framebuffer) glDeleteFramebuffers(1, &id);
      if (kind == ResourceKind::Program) glDeleteProgram(id);
    }
    dropped().resources.clear();
  }

  void allocateBuffer(const Resource& buffer, BufferUsage usage, std::size_t bytes, const void* content) override {
    constexpr std::array<GLenum, 3> kUsages = {GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW};
    glBufferData(editBuffer(buffer), static_cast<GLsizeiptr>(bytes), content, kUsages[indexOf(usage)]);
  }

  void writeBuffer(const Resource& buffer, Range bytes, const void* content) override {
    glBufferSubData(editBuffer(buffer), static_cast<GLintptr>(bytes.first), static_cast<GLsizeiptr>(bytes.count),
                    content);
  }

  void* mapBuffer(const Resource& buffer, Range bytes) override {
    // WebGL cannot map. All of OpenGL ES goes its way, so that tests take that way too.
    if (!kMayBeDesktopGl || !isDesktop_) return nullptr;
    const GLbitfield overlap = bytes.first == 0 ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_UNSYNCHRONIZED_BIT;
    return glMapBufferRange(editBuffer(buffer), static_cast<GLintptr>(bytes.first),
                            static_cast<GLsizeiptr>(bytes.count),
                            GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | overlap);
  }

  void unmapBuffer(const Resource& buffer, std::span<const Range> written) override {
    if (!kMayBeDesktopGl) return;  // Emscripten does not define these functions.
    const GLenum target = editBuffer(buffer);
    for (const Range bytes : written) {
      glFlushMappedBufferRange(target, static_cast<GLintptr>(bytes.first), static_cast<GLsizeiptr>(bytes.count));
    }
    glUnmapBuffer(target);
  }

  Resource makeVertexArray(std::span<const VertexAttribute> attributes, const Resource& indices) override {
    constexpr std::array<GLenum, 4> kTypes = {GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
    const GLuint id = generated(glGenVertexArrays);
    glBindVertexArray(id);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id());
    for (GLuint i = 0; i < attributes.size(); ++i) {
      const auto& [buffer, type, components, offset, stride] = attributes[i];
      const auto step = static_cast<GLsizei>(stride);
      glBindBuffer(GL_ARRAY_BUFFER, buffer->id());
      glEnableVertexAttribArray(i);
      if (type >= VertexAttribute::Uint16) {
        glVertexAttribIPointer(i, components, kTypes[type], step, bufferOffset(offset));
      } else {
        glVertexAttribPointer(i, components, kTypes[type], type == VertexAttribute::Unorm8, step, bufferOffset(offset));
      }
    }
    return adopt(ResourceKind::VertexArray, id);
  }

  void allocateTexture(const Resource& texture, PixelFormat format, IVec2 size, const void* content) override {
    const auto [stored, channels, type] = kFormats[indexOf(format)];
    glTexImage2D(editTexture(texture), 0, static_cast<GLint>(stored), size.x, size.y, 0, channels, type, content);
  }

  void writeTexture(const Resource& texture, PixelFormat format, IVec2 corner, IVec2 size,
                    const void* pixels) override {
    const auto [stored, channels, type] = kFormats[indexOf(format)];
    glTexSubImage2D(editTexture(texture), 0, corner.x, corner.y, size.x, size.y, channels, type, pixels);
  }

  void makeMipmaps(const Resource& texture) override { glGenerateMipmap(editTexture(texture)); }

  void bindTexture(unsigned unit, const Resource& texture, const Sampling& sampling, bool comparesDepth) override {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glBindSampler(unit, samplerFor(sampling, comparesDepth));
  }

  Resource makeFramebuffer(const Resource& color, const Resource& depth) override {
    const GLuint id = generated(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, id);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color.id(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, color.id() != 0 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                           GL_TEXTURE_2D, depth.id(), 0);
    const GLenum attachment = color.id() != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE;
    glDrawBuffers(1, &attachment);
    glReadBuffer(attachment);
    return adopt(ResourceKind::Framebuffer, id);
  }

  void setTarget(const Resource& framebuffer, IVec2 size) override {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glViewport(0, 0, size.x, size.y);
    targetSize_ = size;
    setStencil({});
  }

  void setStencil(const Stencil& stencil) override {
    stencil_ = stencil;
    setEnabled(GL_STENCIL_TEST, stencil.level > 0 || stencil.change != 0);
    glStencilFunc(GL_EQUAL, stencil.level, Stencil::kMostLevels);
    glStencilOp(GL_KEEP, GL_KEEP, stencil.change > 0 ? GL_INCR : stencil.change < 0 ? GL_DECR : GL_KEEP);
  }

  void clearStencil() override {
    limitWrites({});
    glClear(GL_STENCIL_BUFFER_BIT);
  }

  void clearColor(Color premultiplied, const std::optional<Rect>& area) override {
    limitWrites({.clip = area});
    glClearColor(premultiplied.r, premultiplied.g, premultiplied.b, premultiplied.a);
    glClear(GL_COLOR_BUFFER_BIT);
  }

  void clearDepth() override {
    limitWrites({.writesDepth = true});
    // The two share their memory, so clearing both is the faster.
    glClear(stencil_.level > 0 ? GL_DEPTH_BUFFER_BIT : GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  }

  void readPixels(IVec2 corner, IVec2 size, Rgba8* pixels) override {
    glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  }

  void present(IVec2 windowSize, const Rect& area, Filter filter) override {
    limitWrites({});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (area != Rect::between({0, 0}, windowSize)) clearColor({0, 0, 0, 1}, {});
    const IVec2 low(area.low());
    const IVec2 high(area.high());
    glBlitFramebuffer(0, 0, targetSize_.x, targetSize_.y, low.x, windowSize.y - low.y, high.x, windowSize.y - high.y,
                      GL_COLOR_BUFFER_BIT, static_cast<GLenum>(glFilter(filter)));
  }

  Result<Program> makeProgram(const ProgramSource& source, std::string_view file) override {
    if (!glContextIsLost()) {
      Result<Program> linked = linkProgram(adopt(ResourceKind::Program, glCreateProgram()), source, file);
      if (linked || !glContextIsLost()) return linked;
    }
    return Program{adopt(ResourceKind::Program, 0)};  // The shader is not at fault, and the next device compiles it.
  }

  void useProgram(const Program& program, std::span<const Vec4> constants) override {
    glUseProgram(program.resource.id());
    glUniform4fv(program.constantsLocation, static_cast<GLsizei>(constants.size()), &constants.front().x);
  }

  void setUniform(const UniformSlot& slot, const UniformSlot::Numbers& numbers) override { sendUniform(slot, numbers); }

  void draw(const RenderState& state, const Resource& vertexArray, std::span<const Range> ranges,
            std::size_t instances) override {
    limitWrites(state);
    setEnabled(GL_BLEND, state.blend.has_value());
    if (state.blend) setBlendFunction(state);
    setEnabled(GL_DEPTH_TEST, state.testsDepth);
    setEnabled(GL_POLYGON_OFFSET_FILL, state.biasesDepth);
    setEnabled(GL_CULL_FACE, state.cull != RenderState::Cull::None);
    glCullFace(state.cull == RenderState::Cull::Front ? GL_FRONT : GL_BACK);
    glFrontFace(state.mirrored ? GL_CCW : GL_CW);  // With y down, a mesh's counter-clockwise triangles are clockwise.
    glBindVertexArray(vertexArray.id());
    counts_.clear();
    offsets_.clear();
    for (const Range range : ranges) {
      counts_.push_back(static_cast<GLsizei>(range.count));
      offsets_.push_back(bufferOffset(range.first * sizeof(std::uint32_t)));
    }
    if (isDesktop_ && ranges.size() > 1 && instances == 1) {
      return multiDrawTriangles(counts_.data(), offsets_.data(), static_cast<GLsizei>(ranges.size()));
    }
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      glDrawElementsInstanced(GL_TRIANGLES, counts_[i], GL_UNSIGNED_INT, offsets_[i], static_cast<GLsizei>(instances));
    }
  }

 private:
  /// Sets the part of the state that clearing obeys too.
  void limitWrites(const RenderState& state) const {
    const bool writesColor = state.writesColor && stencil_.change == 0;
    glColorMask(writesColor, writesColor, writesColor, writesColor);
    glDepthMask(state.writesDepth);
    setEnabled(GL_SCISSOR_TEST, state.clip.has_value());
    if (!state.clip) return;
    const IVec2 low{pixelEdge(state.clip->x, targetSize_.x), pixelEdge(state.clip->y, targetSize_.y)};
    const IVec2 high{pixelEdge(state.clip->high().x, targetSize_.x), pixelEdge(state.clip->high().y, targetSize_.y)};
    glScissor(low.x, low.y, std::max(high.x - low.x, 0), std::max(high.y - low.y, 0));
  }

  GLuint samplerFor(const Sampling& sampling, bool comparesDepth) {
    std::size_t index = sampling.mipmaps ? 1 + indexOf(*sampling.mipmaps) : 0;
    for (const bool bit : {sampling.minify == Filter::Linear, sampling.magnify == Filter::Linear, sampling.repeatX,
                           sampling.repeatY, sampling.mirrorX, sampling.mirrorY, comparesDepth}) {
      index = (index * 2) + (bit ? 1 : 0);
    }
    GLuint& sampler = samplers_[index];
    if (sampler != 0 || glContextIsLost()) return sampler;
    sampler = generated(glGenSamplers);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, glMinifyFilter(sampling));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, glFilter(sampling.magnify));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, glWrap(sampling.repeatX, sampling.mirrorX));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, glWrap(sampling.repeatY, sampling.mirrorY));
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, comparesDepth ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    return sampler;
  }

  const bool isDesktop_ = isDesktopGl();
  const GLuint spareVertexArray_ = generated(glGenVertexArrays);  ///< Indices can only be bound to one.
  GLint largestSide_ = limits::kImageSide;
  IVec2 targetSize_{0, 0};
  Stencil stencil_;
  std::array<GLuint, 384> samplers_{};  ///< For each way of sampling, made on first use.
  std::vector<GLsizei> counts_;         ///< With `offsets_`, the ranges of a draw call as OpenGL takes them.
  std::vector<const void*> offsets_;
};

}  // namespace

std::unique_ptr<Device> makeGlDevice() { return std::make_unique<GlDevice>(); }

}  // namespace butai::gfx
