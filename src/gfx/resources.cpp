#include "gfx/resources.hpp"

#include <algorithm>

#include "butai/core/limits.hpp"
#include "butai/core/pixels.hpp"
#include "butai/gfx/shader.hpp"

namespace butai {
namespace {

bool isWhole(const Image& image) {
  return image.width > 0 && image.height > 0 &&
         image.pixels.size() == static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
}

/// Blanks a `#version` line, since the renderer writes its own, and the bytes past ASCII, which some drivers refuse
/// even in comments. Lines keep their numbers.
std::string portableSource(std::string source) {
  std::ranges::replace_if(source, [](char c) { return static_cast<unsigned char>(c) > 127; }, ' ');
  if (const std::size_t version = source.find("#version"); version != std::string::npos) {
    const std::size_t before = version > 0 ? source.find_last_not_of(" \t", version - 1) : std::string::npos;
    if (before == std::string::npos || source[before] == '\n') source.replace(version, 2, "//");
  }
  return source;
}

}  // namespace

gfx::GlObject& gfx::GlObject::operator=(GlObject&& other) noexcept {
  std::swap(graveyard_, other.graveyard_);
  std::swap(kind_, other.kind_);
  std::swap(id_, other.id_);
  return *this;
}

gfx::GlObject::~GlObject() {
  if (id() == 0) return;
  const std::scoped_lock lock(graveyard_->mutex);
  graveyard_->objects.emplace_back(kind_, id_);
}

Texture::Texture(Image image, const TextureOptions& options) : sampling_(options.sampling) {
  if (!isWhole(image)) return;
  if (options.colorKey) std::ranges::replace(image.pixels, *options.colorKey, Rgba8{});
  if (!(options.premultiplied ? *options.premultiplied : looksPremultiplied(image.pixels))) premultiply(image.pixels);
  size_ = image.size();
  data_ = std::make_shared<gfx::TextureData>();
  data_->size = size_;
  data_->waiting = std::move(image);
}

Texture Texture::withSampling(const Sampling& sampling) const {
  Texture copy = *this;
  copy.sampling_ = sampling;
  return copy;
}

bool Texture::write(IVec2 corner, Image premultipliedPixels) {
  const IVec2 last = size_ - premultipliedPixels.size();
  if (!isWhole(premultipliedPixels) || corner.x < 0 || corner.y < 0 || corner.x > last.x || corner.y > last.y) {
    return false;
  }
  data_->patches.emplace_back(corner, std::move(premultipliedPixels));
  return true;
}

Target::Target(IVec2 size) : data_(std::make_shared<gfx::TargetData>()) {
  constexpr int kLargest = limits::kImageSide;
  texture_.size_ = {std::clamp(size.x, 1, kLargest), std::clamp(size.y, 1, kLargest)};
  texture_.data_ = std::make_shared<gfx::TextureData>();
  texture_.data_->size = texture_.size_;
}

Shader::Shader(std::string source, std::string file) : data_(std::make_shared<gfx::ShaderData>()) {
  data_->source = portableSource(std::move(source));
  data_->file = std::move(file);
}

void Uniforms::set(std::string_view name, Value value) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found != entries_.end()) {
    found->value = std::move(value);
  } else {
    entries_.push_back({std::string(name), std::move(value)});
  }
}

}  // namespace butai
