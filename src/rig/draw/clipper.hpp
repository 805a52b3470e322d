#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "butai/core/math.hpp"

namespace butai::rig {

/// Cuts triangles to a polygon.
class Clipper {
 public:
  /// A position, then texture coordinates.
  using Vertex = Vec4;

  /// With `hull`, the polygon's convex hull stands for it. With `inverse`, what lies outside that hull is kept.
  void open(std::span<const Vec2> polygon, bool hull, bool inverse);

  /// Leaves what is kept of some triangles in `vertices` and `sizes`, as convex polygons.
  void clip(std::span<const Vec2> positions, std::span<const Vec2> uvs, std::span<const std::uint16_t> triangles);

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> sizes;
  /// Room for the caller's unclipped vertices.
  std::vector<Vec2> positionScratch, uvScratch;

 private:
  /// Keeps what lies to the left of a line through `point`.
  struct Edge {
    Vec2 point, normal;
  };
  struct ConvexPiece {
    std::size_t firstEdge = 0, edgeCount = 0;
    Vec2 low, high;
  };

  void takeHull();
  void cutIntoConvexPieces();
  void addPiece(std::span<const Vec2> corners);
  void clipToPiece(const ConvexPiece& piece);
  void emit(std::span<const Vertex> polygon);

  bool inverse_ = false;
  std::vector<Vec2> outline_, corners_;
  std::vector<Edge> edges_;
  std::vector<ConvexPiece> pieces_;
  std::vector<Vertex> inside_, spare_;
};

}  // namespace butai::rig
