#include "gfx/device.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "gfx/errands.hpp"

namespace butai::gfx {
namespace {

/// From this size on, making or freeing a picture's memory is a stall worth another thread.
constexpr std::size_t kLargePictureBytes = std::size_t{1} << 20;

GLint glFilter(Filter filter) { return filter == Filter::Linear ? GL_LINEAR : GL_NEAREST; }

GLint glMinifyFilter(const Sampling& sampling) {
  if (!sampling.mipmaps) return glFilter(sampling.minify);
  const bool blendsLevels = *sampling.mipmaps == Filter::Linear;
  if (sampling.minify == Filter::Linear) return blendsLevels ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
  return blendsLevels ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
}

/// The nearest pixel edge from 0 to `limit`.
GLint pixelEdge(float value, int limit) {
  return value > 0 ? static_cast<GLint>(std::lround(std::min(value, static_cast<float>(limit)))) : 0;
}

}  // namespace

Device::Device(Backend backend)
    : hasGl_(backend == Backend::OpenGl),
      largestSide_(limits::kImageSide),
      white_(Image::filled({1, 1}, {255, 255, 255, 255})) {
  if (!hasGl_) return;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestSide_);
  largestSide_ = std::min<int>(largestSide_, limits::kImageSide);
  glFrontFace(GL_CW);
  glDisable(GL_DITHER);
}

void Device::startErrands(const std::function<std::unique_ptr<SharedContext>()>& share) {
  if (hasGl_) errands_ = std::make_unique<Errands>(share && Errands::driverNeedsContext() ? share() : nullptr);
}

Device::~Device() {
  errands_.reset();
  white_ = {};
  target_ = {};
  depthOwner_ = {};
  samplers_ = {};
  deleteDropped();
}

GlObject Device::create(GlKind kind) {
  GLuint id = 0;
  if (!hasGl_) return {graveyard_, kind, id};
  switch (kind) {
    case GlKind::Texture:
      glGenTextures(1, &id);
      break;
    case GlKind::Framebuffer:
      glGenFramebuffers(1, &id);
      break;
    case GlKind::Renderbuffer:
      glGenRenderbuffers(1, &id);
      break;
    case GlKind::Buffer:
      glGenBuffers(1, &id);
      break;
    case GlKind::VertexArray:
      glGenVertexArrays(1, &id);
      break;
    case GlKind::Sampler:
      glGenSamplers(1, &id);
      break;
    case GlKind::Program:
      id = glCreateProgram();
      break;
  }
  return {graveyard_, kind, id};
}

void Device::deleteDropped() {
  const std::scoped_lock lock(graveyard_->mutex);
  for (const auto& [kind, id] : graveyard_->objects) {
    switch (kind) {
      case GlKind::Texture:
        glDeleteTextures(1, &id);
        break;
      case GlKind::Framebuffer:
        glDeleteFramebuffers(1, &id);
        break;
      case GlKind::Renderbuffer:
        glDeleteRenderbuffers(1, &id);
        break;
      case GlKind::Buffer:
        glDeleteBuffers(1, &id);
        break;
      case GlKind::VertexArray:
        glDeleteVertexArrays(1, &id);
        break;
      case GlKind::Sampler:
        glDeleteSamplers(1, &id);
        break;
      case GlKind::Program:
        glDeleteProgram(id);
        break;
    }
  }
  graveyard_->objects.clear();
}

void Device::bindStorage(TextureData& data) {
  const bool isNew = !owns(data.object);
  if (isNew) {
    data.object = create(GlKind::Texture);
    data.isFixedToOneLevel = false;
    data.ordered.reset();
  }
  if (!hasGl_) return;
  glBindTexture(GL_TEXTURE_2D, data.object.id());
  if (isNew) glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, data.size.x, data.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

void Device::uploadRows(TextureData& data, std::size_t bytes) {
  if (data.waiting.empty()) return;
  const std::size_t rowBytes = static_cast<std::size_t>(data.size.x) * sizeof(Rgba8);
  const std::size_t rows = std::clamp<std::size_t>(bytes / rowBytes, 1, data.size.y - data.uploadedRows);
  if (hasGl_) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, data.uploadedRows, data.size.x, static_cast<GLsizei>(rows), GL_RGBA,
                    GL_UNSIGNED_BYTE, &data.waiting.at(0, data.uploadedRows));
  }
  stats.textureBytes += rows * rowBytes;
  data.uploadedRows += static_cast<int>(rows);
  if (data.uploadedRows < data.size.y) return;
  Image uploaded = std::exchange(data.waiting, {});
  if (errands_ && uploaded.pixels.size() * sizeof(Rgba8) >= kLargePictureBytes) errands_->discard(std::move(uploaded));
}

bool Device::awaitStorage(const Texture& texture) {
  TextureData& data = *texture.data_;
  if (!data.ordered) {
    data.ordered = errands_->makeStorage(create(GlKind::Texture), data.size, texture.sampling().mipmaps.has_value());
  }
  if (!data.ordered->isSettled) return false;
  const std::shared_ptr<TextureStorage> storage = std::exchange(data.ordered, nullptr);
  if (storage->isMade) {
    data.object = std::move(storage->texture);
    data.isFixedToOneLevel = !storage->hasLevels;
  }
  return true;
}

void Device::makeRoomForMipmaps(TextureData& data) {
  const GlObject fixed = std::move(data.object);
  const GlObject reader = create(GlKind::Framebuffer);
  bindStorage(data);
  GLint before = 0;
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, reader.id());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, fixed.id(), 0);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, data.size.x, data.size.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(before));
}

Result<Upload> Device::upload(const Texture& texture, std::size_t bytes) {
  if (!texture) return Upload::Done;
  TextureData& data = *texture.data_;
  if (std::max(data.size.x, data.size.y) > largestSide_) {
    return failure({.code = ErrorCode::LimitExceeded,
                    .cause = fmt::format("the picture is {} x {}, and the graphics device takes {} pixels a side",
                                         data.size.x, data.size.y, largestSide_)});
  }
  const std::size_t wholeBytes = data.waiting.pixels.size() * sizeof(Rgba8);
  const bool isErrand = errands_ && errands_->makesStorage() && wholeBytes > bytes && wholeBytes >= kLargePictureBytes;
  if (isErrand && !owns(data.object) && !awaitStorage(texture)) return Upload::Waiting;
  // Making the storage can cost as much as filling it, so it is a step of its own.
  const bool hadStorage = owns(data.object);
  bindStorage(data);
  if (hadStorage || wholeBytes <= bytes) uploadRows(data, bytes);
  return data.waiting.empty() ? Upload::Done : Upload::Going;
}

void Device::bindTexture(unsigned unit, const Texture& texture) {
  TextureData& data = *(texture ? texture : white_).data_;
  if (hasGl_) glActiveTexture(GL_TEXTURE0 + unit);
  bindStorage(data);
  uploadRows(data, (std::numeric_limits<std::size_t>::max)());
  for (const auto& [corner, patch] : data.patches) {
    if (hasGl_) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, patch.width, patch.height, GL_RGBA, GL_UNSIGNED_BYTE,
                      patch.pixels.data());
    }
    stats.textureBytes += patch.pixels.size() * sizeof(Rgba8);
    data.hasMipmaps = false;
  }
  data.patches.clear();
  if (!hasGl_) return;
  if (texture.sampling().mipmaps && !std::exchange(data.hasMipmaps, true)) {
    if (data.isFixedToOneLevel) makeRoomForMipmaps(data);
    glGenerateMipmap(GL_TEXTURE_2D);
  }
  glBindSampler(unit, samplerFor(texture.sampling()));
}

GLuint Device::samplerFor(const Sampling& sampling) {
  std::size_t index = sampling.mipmaps ? 1 + static_cast<std::size_t>(*sampling.mipmaps) : 0;
  for (const bool bit : {sampling.minify == Filter::Linear, sampling.magnify == Filter::Linear, sampling.repeatX,
                         sampling.repeatY, sampling.mirrorX, sampling.mirrorY}) {
    index = (index * 2) + (bit ? 1 : 0);
  }
  GlObject& sampler = samplers_[index];
  if (sampler.id() == 0) {
    sampler = create(GlKind::Sampler);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, glMinifyFilter(sampling));
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, glFilter(sampling.magnify));
    const auto wrap = [](bool repeats, bool mirrors) {
      return !repeats ? GL_CLAMP_TO_EDGE : (mirrors ? GL_MIRRORED_REPEAT : GL_REPEAT);
    };
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, wrap(sampling.repeatX, sampling.mirrorX));
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, wrap(sampling.repeatY, sampling.mirrorY));
  }
  return sampler.id();
}

GLuint Device::framebufferOf(const Target& target) {
  TargetData& data = *target.data_;
  if (!owns(data.framebuffer)) {
    data = {.framebuffer = create(GlKind::Framebuffer)};
    bindStorage(*target.texture_.data_);
    glBindFramebuffer(GL_FRAMEBUFFER, data.framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture_.data_->object.id(), 0);
    applyClip({});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  return data.framebuffer.id();
}

void Device::setTarget(const Target& target, const Target& depthOwner) {
  if (target_) target_.texture_.data_->hasMipmaps = false;
  target_ = target;
  depthOwner_ = depthOwner;
  restoreTarget();
}

void Device::restoreTarget() {
  if (!hasGl_ || !target_) return;
  glBindFramebuffer(GL_FRAMEBUFFER, framebufferOf(target_));
  glViewport(0, 0, target_.size().x, target_.size().y);
  GlObject& depth = depthOwner_.data_->depth;
  if (!owns(depth)) {
    depth = create(GlKind::Renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, depth.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, target_.size().x, target_.size().y);
  } else if (target_.data_ == depthOwner_.data_ && target_.data_->attachedDepth == depth.id()) {
    return;  // A borrowed buffer is always attached anew: its number may have been deleted and given out again.
  }
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth.id());
  target_.data_->attachedDepth = depth.id();
}

void Device::applyClip(const std::optional<Rect>& clip) const {
  if (!clip) {
    glDisable(GL_SCISSOR_TEST);
    return;
  }
  const IVec2 size = target_.size();
  const IVec2 low{pixelEdge(clip->x, size.x), pixelEdge(clip->y, size.y)};
  const IVec2 high{pixelEdge(clip->high().x, size.x), pixelEdge(clip->high().y, size.y)};
  glEnable(GL_SCISSOR_TEST);
  glScissor(low.x, low.y, std::max(high.x - low.x, 0), std::max(high.y - low.y, 0));
}

void Device::clearColor(Color color, const std::optional<Rect>& area) {
  if (!target_) return;
  target_.data_->opaque = !area && color.a >= 1;
  if (!draws()) return;
  applyClip(area);
  color = color.premultiplied();
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Device::clearDepth() {
  if (!draws() || !target_) return;
  applyClip({});
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
}

Image Device::read(const Target& target, const Rect& area) {
  Image image = Image::filled(IVec2(area.size()));
  if (!hasGl_ || image.empty()) return image;
  glBindFramebuffer(GL_FRAMEBUFFER, framebufferOf(target));
  glReadPixels(static_cast<GLint>(area.x), static_cast<GLint>(area.y), image.width, image.height, GL_RGBA,
               GL_UNSIGNED_BYTE, image.pixels.data());
  restoreTarget();
  return image;
}

void Device::present(IVec2 windowSize, const Rect& area, Filter filter) {
  if (!draws() || !target_) return;
  applyClip({});
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  if (area != Rect::between({0, 0}, windowSize)) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  const IVec2 low(area.low());
  const IVec2 high(area.high());
  glBlitFramebuffer(0, 0, target_.size().x, target_.size().y, low.x, windowSize.y - low.y, high.x,
                    windowSize.y - high.y, GL_COLOR_BUFFER_BIT, static_cast<GLenum>(glFilter(filter)));
}

Mat4 Device::clipFromWorld(const Mat4& viewProjection) {
  Mat4 flipped = viewProjection;
  for (int column = 0; column < 4; ++column) flipped[column].y = -flipped[column].y;
  return flipped;
}

}  // namespace butai::gfx
