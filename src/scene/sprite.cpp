#include "butai/scene/sprite.hpp"

#include <algorithm>
#include <array>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace {

/// The four edges of three slices along one axis. Borders too wide for the length shrink in proportion.
std::array<float, 4> sliceEdges(float start, float length, float first, float last) {
  const float fit = first + last > std::abs(length) ? length / (first + last) : std::copysign(1.0F, length);
  return {start, start + (first * fit), start + length - (last * fit), start + length};
}

}  // namespace

Sprite::Sprite(Scene& scene, const AssetArg<Texture>& texture, const Options& options)
    : Node(scene), texture_(texture.get(scene.assets())), options_(options) {}

void Sprite::setTexture(const AssetArg<Texture>& texture) { texture_ = texture.get(scene().assets()); }

Rect Sprite::region() const {
  if (options_.region) return *options_.region;
  return texture_ ? Rect::between({0, 0}, texture_->size()) : Rect{};
}

Rect Sprite::localBounds() const {
  const Vec2 extent = size();
  return {-options_.anchor.x * extent.x, -options_.anchor.y * extent.y, extent.x, extent.y};
}

void Sprite::draw(Canvas& canvas) {
  const Texture* texture = texture_.get();
  if (texture == nullptr) return;
  Rect uv{0, 0, 1, 1};
  if (options_.region && *texture) {
    const Vec2 whole(texture->size());
    uv = Rect::between(options_.region->low() / whole, options_.region->high() / whole);
  }
  canvas.drawRect({.texture = texture, .blend = options_.blend}, Sprite::localBounds(), uv);
}

NineSlice::NineSlice(Scene& scene, const AssetArg<Texture>& texture, const Options& options)
    : Sprite(scene, texture,
             {.region = options.region, .size = options.size, .anchor = options.anchor, .blend = options.blend}),
      border_(options.border) {}

Insets NineSlice::border() const {
  if (border_) return *border_;
  const Vec2 third{std::floor(region().width / 3), std::floor(region().height / 3)};
  return {third.x, third.y, third.x, third.y};
}

void NineSlice::draw(Canvas& canvas) {
  if (!texture()) return;
  const Rect area = localBounds();
  const Rect source = region();
  const Insets edge = border();
  const Vec2 whole = *texture() ? Vec2(texture()->size()) : Vec2(1);
  const std::array<float, 4> xs = sliceEdges(area.x, area.width, edge.left, edge.right);
  const std::array<float, 4> ys = sliceEdges(area.y, area.height, edge.top, edge.bottom);
  const std::array<float, 4> us = sliceEdges(source.x, source.width, edge.left, edge.right);
  const std::array<float, 4> vs = sliceEdges(source.y, source.height, edge.top, edge.bottom);
  // A stretched slice reads from texel centre to texel centre, or its neighbours' colours would smear into it.
  const auto span = [](const std::array<float, 4>& from, const std::array<float, 4>& to, std::size_t i) {
    const float length = from[i + 1] - from[i];
    const float inset = std::abs(to[i + 1] - to[i]) > length + 0.01F ? std::min(0.5F, length / 2) : 0;
    return Vec2(from[i] + inset, from[i + 1] - inset);
  };
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      const Vec2 u = span(us, xs, column) / whole.x;
      const Vec2 v = span(vs, ys, row) / whole.y;
      canvas.drawRect({.texture = texture().get(), .blend = blend()},
                      Rect::between({xs[column], ys[row]}, {xs[column + 1], ys[row + 1]}),
                      Rect::between({u[0], v[0]}, {u[1], v[1]}));
    }
  }
}

}  // namespace butai
