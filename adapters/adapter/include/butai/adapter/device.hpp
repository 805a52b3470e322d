#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/core/math.hpp"

/// What the adapters share: rigs, characters and crowds for any renderer that draws coloured, textured triangles.
namespace butai::adapter {

/// An image in rows from the top.
struct Pixels {
  IVec2 size = {0, 0};
  std::vector<Rgba8> values = {};
};

/// How premultiplied triangles meet the target.
struct Pass {
  Blend blend = Blend::Normal;
  /// One term of a two-colour tint, which leaves the target's alpha alone. For Normal and Additive it is added, for
  /// Screen screened, and for Multiply it scales the target by one minus itself.
  bool term = false;

  friend bool operator==(const Pass&, const Pass&) = default;
};

/// A renderer. Its Texture frees itself. Its Painter lives for one `draw`, and puts back whatever state it changes.
/// Pixels are uploaded premultiplied, and vertex colours arrive straight. A Texture that the renderer may take away has
/// `isLost()`, and is then made again when it is next used.
template <class D>
concept RenderDevice = requires(const D& device, typename D::Painter& painter, const typename D::Texture& texture,
                                std::span<const typename D::Vertex> vertices, std::span<const std::uint16_t> indices) {
  { device.decode(ByteView()) } -> std::same_as<Result<Pixels>>;
  { device.upload(Pixels(), Sampling()) } -> std::same_as<Result<typename D::Texture>>;
  requires std::constructible_from<typename D::Painter, const D&>;
  { painter.vertex(texture, Pass(), Vec2(), Vec2(), Rgba8()) } -> std::same_as<typename D::Vertex>;
  { painter.draw(texture, Pass(), vertices, indices) } -> std::same_as<bool>;
};

}  // namespace butai::adapter
