#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "rig/draw/clip_outline.hpp"

namespace butai::rig {

/// Cuts triangles to a polygon. It reads up to kPadding positions past those that it is given.
class Clipper {
 public:
  /// A position, then texture coordinates.
  using Vertex = Vec4;
  static constexpr std::size_t kPadding = ClipOutline::kPadding;
  /// The kernels cut a piece of no more corners by a region, which can add four.
  static constexpr std::size_t kMostCutCorners = 59;

  explicit Clipper(const Kernels& kernels);

  /// With `hull`, the polygon's convex hull stands for it. With `inverse`, what lies outside that hull is kept.
  void open(std::span<const Vec2> polygon, bool hull, bool inverse, std::span<const std::uint8_t> likelyPieces = {});

  // Each of these leaves what is kept of a picture in `vertices` and `sizes`, as convex polygons.
  void clip(std::span<const Vec2> positions, const Vec2* uvs, std::span<const std::uint16_t> triangles);
  /// For the four corners of a parallelogram.
  void clipRegion(const Vec2* positions, const Vec2* uvs);
  /// Keeps all of it.
  void pass(const Vec2* positions, const Vec2* uvs, std::span<const std::uint16_t> triangles);

  [[nodiscard]] std::span<const Vertex> vertices() const { return {vertices_.data(), vertexCount_}; }
  [[nodiscard]] std::span<const std::uint32_t> sizes() const { return sizes_; }

  /// Room for the caller's unclipped vertices.
  std::vector<Vec2> positionScratch, uvScratch, movedScratch;

 private:
  /// Begins a picture, and calls `visit` with the corners of each piece that may meet it.
  template <class Visit>
  void forEachPiece(std::span<const Vec2> positions, const Visit& visit);
  /// Clips the convex polygon of some of a picture's vertices. `outsides_` must be those of the piece.
  template <std::size_t Count>
  void clipPolygon(std::span<const Vec2> corners, const Vec2* positions, const Vec2* uvs, const std::uint16_t* indices);
  /// Cuts the first vertices of `inside_` by the edges that have a bit.
  void cutByEdges(std::span<const Vec2> corners, std::uint32_t edges, std::size_t count);
  Vertex* nextPolygon(std::size_t room);
  void closePolygon(std::size_t count);

  const Kernels& kernels_;
  ClipOutline outline_;
  bool inverse_ = false;
  std::vector<std::uint32_t> outsides_, sizes_;
  std::vector<Vertex> vertices_, inside_, spare_;
  std::size_t vertexCount_ = 0;
};

}  // namespace butai::rig
