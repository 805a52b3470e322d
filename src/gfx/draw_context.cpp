#include "butai/gfx/internal/draw_context.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace butai::gfx {
namespace {

const Uniforms::Value* uniformNamed(const Uniforms* uniforms, std::string_view name) {
  if (uniforms == nullptr || name.empty()) return nullptr;
  const auto entry = std::ranges::find(uniforms->entries(), name, &Uniforms::Entry::name);
  return entry != uniforms->entries().end() ? &entry->value : nullptr;
}

/// The numbers that a value has for one element of an array; zeros where it has none.
UniformSlot::Numbers numbersOf(const Uniforms::Value* value, const UniformSlot& slot, std::size_t element) {
  const std::size_t size = slot.rows * slot.columns;
  UniformSlot::Numbers numbers{};
  if (const auto* all = std::get_if<Uniforms::Numbers>(value)) {
    for (std::size_t i = 0; i < size && (element * size) + i < all->size(); ++i)
      numbers[i] = (*all)[(element * size) + i];
  }
  if (element > 0) return numbers;
  if (const auto* number = std::get_if<double>(value)) {
    // As GLSL makes a vector or a matrix from one number.
    for (std::size_t i = 0; i < size; ++i)
      numbers[i] = slot.columns == 1 || i % slot.rows == i / slot.rows ? *number : 0;
  }
  if (const auto* pair = std::get_if<Vec2>(value)) numbers = {pair->x, pair->y};
  if (const auto* triple = std::get_if<Vec3>(value)) numbers = {triple->x, triple->y, triple->z};
  if (const auto* four = std::get_if<Vec4>(value)) numbers = {four->x, four->y, four->z, four->w};
  if (const auto* color = std::get_if<Color>(value)) numbers = {color->r, color->g, color->b, color->a};
  return numbers;
}

Stencil testedStencil(const TargetData& depthOwner) {
  return {depthOwner.stencilLevel > depthOwner.ignoredMasks ? depthOwner.stencilLevel : 0};
}

}  // namespace

bool DrawContext::makeStorage(TextureData& data) const {
  if (device->owns(data.resource)) return false;
  data.resource = device->create(ResourceKind::Texture);
  device->allocateTexture(data.resource, PixelFormat::Rgba8, data.size, nullptr);
  if (!data.kept.empty()) data.waiting = std::exchange(data.kept, {});
  data.uploadedRows = 0;
  data.hasMipmaps = false;
  return true;
}

void DrawContext::uploadRows(TextureData& data, std::size_t bytes, Image* spent) {
  if (data.waiting.empty()) return;
  const std::size_t rowBytes = static_cast<std::size_t>(data.size.x) * sizeof(Rgba8);
  const std::size_t rows = std::clamp<std::size_t>(bytes / rowBytes, 1, data.size.y - data.uploadedRows);
  device->writeTexture(data.resource, PixelFormat::Rgba8, {0, data.uploadedRows}, {data.size.x, rows},
                       &data.waiting.at(0, data.uploadedRows));
  stats.textureBytes += rows * rowBytes;
  data.uploadedRows += static_cast<int>(rows);
  if (data.uploadedRows < data.size.y) return;
  Image pixels = std::exchange(data.waiting, {});
  if (keepsPixels) spent = &data.kept;
  if (spent != nullptr) *spent = std::move(pixels);
}

Result<Upload> DrawContext::upload(const Texture& texture, std::size_t bytes, Image* spent) {
  if (!texture) return Upload::Done;
  TextureData& data = *texture.data_;
  if (std::max(data.size.x, data.size.y) > device->largestSide()) {
    return failure({.code = ErrorCode::LimitExceeded,
                    .cause = fmt::format("the picture is {} x {}, and the graphics device takes {} pixels a side",
                                         data.size.x, data.size.y, device->largestSide())});
  }
  // A software driver clears new storage at once, which costs more than filling it, so that is a step of its own.
  if (!makeStorage(data) || data.waiting.pixels.size() * sizeof(Rgba8) <= bytes) uploadRows(data, bytes, spent);
  return data.waiting.empty() ? Upload::Done : Upload::InProgress;
}

void DrawContext::bindTexture(unsigned unit, const Texture& texture) {
  TextureData& data = *(texture ? texture : white_).data_;
  makeStorage(data);
  uploadRows(data, (std::numeric_limits<std::size_t>::max)());
  for (const auto& [corner, patch] : data.patches) {
    device->writeTexture(data.resource, PixelFormat::Rgba8, corner, patch.size(), patch.pixels.data());
    stats.textureBytes += patch.pixels.size() * sizeof(Rgba8);
    data.hasMipmaps = false;
    for (int y = 0; y < patch.height && !data.kept.empty(); ++y) {
      std::copy_n(&patch.at(0, y), patch.width, &data.kept.at(corner.x, corner.y + y));
    }
  }
  data.patches.clear();
  if (texture.sampling().mipmaps && !std::exchange(data.hasMipmaps, true)) device->makeMipmaps(data.resource);
  device->bindTexture(unit, data.resource, texture.sampling(), false);
}

void DrawContext::bindTarget(const Target& target, const Target& depthOwner) const {
  if (!target) return;
  TargetData& data = *target.data_;
  const bool isNew = !device->owns(data.framebuffer);
  if (isNew || data.depthOwner.lock() != depthOwner.data_) {
    Resource none;
    Resource& depth = depthOwner ? depthOwner.data_->depth : none;
    if (depthOwner && !device->owns(depth)) {
      depth = device->create(ResourceKind::Texture);
      device->allocateTexture(depth, PixelFormat::Depth24Stencil8, target.size(), nullptr);
    }
    makeStorage(*target.texture_.data_);
    data.framebuffer = device->makeFramebuffer(target.texture_.data_->resource, depth);
    data.depthOwner = depthOwner.data_;
  }
  device->setTarget(data.framebuffer, target.size());
  if (depthOwner && depthOwner.data_->stencilLevel > 0) device->setStencil(testedStencil(*depthOwner.data_));
  if (!isNew) return;
  device->clearColor({0, 0, 0, 0}, {});
  data.opaque = false;
}

void DrawContext::setTarget(const Target& target, const Target& depthOwner) {
  if (target_) target_.texture_.data_->hasMipmaps = false;
  target_ = target;
  depthOwner_ = depthOwner;
  restoreTarget();
}

void DrawContext::setStencil(const Stencil& stencil) {
  if (!depthOwner_) return;
  if (rasterizes() && stencil.level == 0 && stencil.change > 0) device->clearStencil();
  depthOwner_.data_->stencilLevel = stencil.level;
  device->setStencil(stencil.change != 0 ? stencil : testedStencil(*depthOwner_.data_));
}

int DrawContext::ignoreMasks(int count) {
  if (!depthOwner_) return 0;
  const int before = std::exchange(depthOwner_.data_->ignoredMasks, count);
  device->setStencil(testedStencil(*depthOwner_.data_));
  return before;
}

void DrawContext::clearColor(Color color, const std::optional<Rect>& area) {
  if (target_) target_.data_->opaque = !area && color.a >= 1;
  if (rasterizes()) device->clearColor(color.premultiplied(), area);
}

void DrawContext::clearDepth() const {
  if (!rasterizes()) return;
  if (!depthOwner_ || depthOwner_.data_->ignoredMasks == 0) return device->clearDepth();
  // A device that knows of no masks would clear them too.
  device->setStencil({stencilLevel()});
  device->clearDepth();
  device->setStencil(testedStencil(*depthOwner_.data_));
}

Image DrawContext::read(const Target& target, const Rect& area) {
  Image image = Image::filled(IVec2(area.size()));
  if (image.empty()) return image;
  bindTarget(target, target);
  device->readPixels(IVec2(area.low()), image.size(), image.pixels.data());
  restoreTarget();
  return image;
}

const Program* DrawContext::programFor(const ShaderVariant& variant) const {
  ShaderData& data = *variant.shader->data_;
  if (data.error) return nullptr;
  Program& program = data.programs[variant.features];
  if (device->owns(program.resource)) return &program;
  Result<Program> made = device->makeProgram(variant.complete(data.source, variant.features), data.file);
  if (made) return &(program = std::move(*made));
  data.error = std::move(made.error());
  return nullptr;
}

Result<> DrawContext::compile(const ShaderVariant& variant) const {
  if (!*variant.shader || programFor(variant) != nullptr) return {};
  return failure(*variant.shader->data_->error);
}

bool DrawContext::useProgram(const ShaderVariant& variant, std::span<const Vec4> constants, const Uniforms* uniforms) {
  const Program* program = *variant.shader && rasterizes() ? programFor(variant) : nullptr;
  if (program == nullptr) return false;
  device->useProgram(*program, constants);
  for (const UniformSlot& slot : program->uniforms) {
    // A value for one element comes before one for its whole array.
    const Uniforms::Value* single = uniformNamed(uniforms, slot.elementName);
    const Uniforms::Value* value = single != nullptr ? single : uniformNamed(uniforms, slot.name);
    if (slot.type == UniformSlot::Sampler) {
      const auto* texture = std::get_if<Texture>(value);
      bindTexture(static_cast<unsigned>(slot.location), texture != nullptr ? *texture : Texture());
    } else if (slot.name == "time") {
      device->setUniform(slot, {time});
    } else {
      device->setUniform(slot, numbersOf(value, slot, single != nullptr ? 0 : slot.element));
    }
  }
  return true;
}

Mat4 DrawContext::clipFromWorld(const Mat4& viewProjection) {
  Mat4 flipped = viewProjection;
  for (int column = 0; column < 4; ++column) flipped[column].y = -flipped[column].y;
  return flipped;
}

}  // namespace butai::gfx
