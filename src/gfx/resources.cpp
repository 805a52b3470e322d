#include "butai/gfx/internal/resources.hpp"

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

void sampleAlpha(const Image& image, gfx::TextureData& data) {
  constexpr int kMostSamples = 256;
  const IVec2 size = data.alphaSize = {std::min(image.width, kMostSamples), std::min(image.height, kMostSamples)};
  data.alpha.reserve(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
  for (int y = 0; y < size.y; ++y) {
    const int row = ((2 * y) + 1) * image.height / (2 * size.y);
    for (int x = 0; x < size.x; ++x) data.alpha.push_back(image.at(((2 * x) + 1) * image.width / (2 * size.x), row).a);
  }
}

/// Blanks a `#version` line, since the renderer writes its own, and the bytes past ASCII, which some drivers refuse
/// even in comments. Lines keep their numbers.
std::string portableSource(std::string source) {
  std::ranges::replace_if(source, [](char c) { return static_cast<unsigned char>(c) > 127; }, ' ');
  if (const std::size_t version = source.find("#version"); version != std::string::npos) {
    const std::size_t before = version > 0 ? source.find_last_not_of(" \t", version - 1) : std::string::npos;
    if (before == std::string::npos || source[before] == '\n') source[version] = source[version + 1] = '/';
  }
  return source;
}

}  // namespace

gfx::Resource& gfx::Resource::operator=(Resource&& other) noexcept {
  std::swap(queue_, other.queue_);
  std::swap(kind_, other.kind_);
  std::swap(id_, other.id_);
  return *this;
}

gfx::Resource::~Resource() {
  if (id() == 0) return;
  const std::scoped_lock lock(queue_->mutex);
  if (!queue_->isLost) queue_->resources.emplace_back(kind_, id_);
}

void gfx::Device::markLost() {
  const std::scoped_lock lock(dropped_->mutex);
  dropped_->isLost = true;
}

gfx::Resource gfx::Device::adopt(ResourceKind kind, unsigned id) const {
  Resource resource;
  resource.queue_ = dropped_;
  resource.kind_ = kind;
  resource.id_ = id;
  return resource;
}

Texture::Texture(Image image, const TextureOptions& options) : sampling_(options.sampling) {
  if (!isWhole(image)) return;
  if (options.colorKey) std::ranges::replace(image.pixels, *options.colorKey, Rgba8{});
  if (!(options.premultiplied ? *options.premultiplied : looksPremultiplied(image.pixels))) premultiply(image.pixels);
  size_ = image.size();
  data_ = std::make_shared<gfx::TextureData>();
  data_->size = size_;
  sampleAlpha(image, *data_);
  data_->waiting = std::move(image);
}

float Texture::alphaAt(Vec2 pixel) const {
  if (!data_ || data_->alpha.empty()) return 1;
  const Vec2 samples(data_->alphaSize);
  const Vec2 at = pixel / Vec2(size_) * samples;
  const auto within = [](float place, float count) {
    return static_cast<std::size_t>(place > 0 ? std::min(place, count - 1) : 0);
  };
  return static_cast<float>(
             data_->alpha[(within(at.y, samples.y) * static_cast<std::size_t>(samples.x)) + within(at.x, samples.x)]) /
         255;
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

bool Target::needsDrawing() const { return data_ && !data_->framebuffer.exists(); }

Shader::Shader(std::string source, std::string file) : data_(std::make_shared<gfx::ShaderData>()) {
  data_->source = portableSource(std::move(source));
  data_->file = std::move(file);
}

}  // namespace butai
