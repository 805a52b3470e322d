// The kernels find, for eight vertices at a time, which edges of a convex piece each lies outside. Those bits settle
// most triangles at once, and the rest are cut by just the edges that they cross. A region is convex itself and mostly
// larger than the pieces, so there the piece is what gets cut.

#include "rig/draw/clipper.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <glm/common.hpp>

#include "rig/kernels/kernels.hpp"

namespace butai::rig {
namespace {

/// An edge's bit is its number, counted round and round.
constexpr std::size_t kEdgeBits = 32;

/// Keeps the part of a convex polygon that lies on the side of a line where `normal` points. Returns how many vertices
/// that has, which rounding can make up to twice as many.
std::size_t cutPolygon(std::span<const Clipper::Vertex> polygon, Vec2 point, Vec2 normal, Clipper::Vertex* kept) {
  const auto distanceOf = [&](const Clipper::Vertex& vertex) {
    return ((vertex.x - point.x) * normal.x) + ((vertex.y - point.y) * normal.y);
  };
  Clipper::Vertex* next = kept;
  const Clipper::Vertex* previous = &polygon.back();
  float before = distanceOf(*previous);
  for (const Clipper::Vertex& vertex : polygon) {
    const float now = distanceOf(vertex);
    // Always from the inner end, so that neighbouring triangles get the same point.
    if (before > 0 && now < 0) *next++ = *previous + ((vertex - *previous) * (before / (before - now)));
    if (before < 0 && now > 0) *next++ = vertex + ((*previous - vertex) * (now / (now - before)));
    if (now >= 0) *next++ = vertex;
    previous = &vertex;
    before = now;
  }
  return next - kept;
}

}  // namespace

Clipper::Clipper(const Kernels& kernels) : kernels_(kernels), outline_(kernels), inside_(kBlockVertices) {}

void Clipper::open(std::span<const Vec2> polygon, bool hull, bool inverse, std::span<const std::uint8_t> likelyPieces) {
  inverse_ = inverse;
  outline_.open(polygon, hull || inverse, likelyPieces);
}

Clipper::Vertex* Clipper::nextPolygon(std::size_t room) {
  growTo(vertices_, vertexCount_ + room);
  return &vertices_[vertexCount_];
}

void Clipper::closePolygon(std::size_t count) {
  if (count < 3) return;
  vertexCount_ += count;
  sizes_.push_back(static_cast<std::uint32_t>(count));
}

template <class Visit>
void Clipper::forEachPiece(std::span<const Vec2> positions, const Visit& visit) {
  vertexCount_ = 0;
  sizes_.clear();
  if (positions.empty()) return;
  growTo(outsides_, positions.size() + kPadding);
  const std::span<const ClipOutline::Piece> pieces = outline_.pieces();
  if (pieces.size() == 1) return visit(outline_.cornersOf(pieces.front()));
  Vec2 low = positions.front(), high = low;
  for (const Vec2 position : positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  for (const ClipOutline::Piece& piece : pieces) {
    if (low.x < piece.high.x && low.y < piece.high.y && high.x > piece.low.x && high.y > piece.low.y)
      visit(outline_.cornersOf(piece));
  }
}

void Clipper::cutByEdges(std::span<const Vec2> corners, std::uint32_t edges, std::size_t count) {
  for (std::size_t first = 0; first < corners.size(); first += kEdgeBits) {
    for (std::uint32_t left = edges; left != 0; left &= left - 1) {
      const std::size_t edge = first + std::countr_zero(left);
      if (edge >= corners.size()) break;
      const Vec2 from = corners[edge], to = corners.data()[edge + 1], normal = {from.y - to.y, to.x - from.x};
      const std::span<const Vertex> polygon(inside_.data(), count);
      if (inverse_) closePolygon(cutPolygon(polygon, from, -normal, nextPolygon(2 * count)));
      growTo(spare_, 2 * std::max(count, kBlockVertices));
      count = cutPolygon(polygon, from, normal, spare_.data());
      inside_.swap(spare_);
      if (count < 3) return;
    }
  }
  if (inverse_) return;
  std::copy_n(inside_.begin(), count, nextPolygon(count));
  closePolygon(count);
}

template <std::size_t Count>
void Clipper::clipPolygon(std::span<const Vec2> corners, const Vec2* positions, const Vec2* uvs,
                          const std::uint16_t* indices) {
  std::uint32_t some = 0, all = corners.size() <= kEdgeBits ? ~std::uint32_t{0} : 0;
  for (std::size_t i = 0; i < Count; ++i) {
    some |= outsides_[indices[i]];
    all &= outsides_[indices[i]];
  }
  const bool crosses = some != 0 && all == 0;
  if (!crosses && (some == 0) == inverse_) return;
  Vertex* const polygon = crosses ? inside_.data() : nextPolygon(Count);
  for (std::size_t i = 0; i < Count; ++i) polygon[i] = Vertex(positions[indices[i]], uvs[indices[i]]);
  crosses ? cutByEdges(corners, some, Count) : closePolygon(Count);
}

void Clipper::clip(std::span<const Vec2> positions, const Vec2* uvs, std::span<const std::uint16_t> triangles) {
  if (inverse_ && outline_.pieces().empty()) return pass(positions.data(), uvs, triangles);
  forEachPiece(positions, [&](std::span<const Vec2> corners) {
    kernels_.findOutsides(corners, positions, outsides_.data());
    for (std::size_t i = 0; i < triangles.size(); i += 3) clipPolygon<3>(corners, positions.data(), uvs, &triangles[i]);
  });
}

void Clipper::clipRegion(const Vec2* positions, const Vec2* uvs) {
  static constexpr std::array<std::uint16_t, kBlockVertices> kCorners = {0, 1, 2, 3};
  if (inverse_ && outline_.pieces().empty()) return pass(positions, uvs, kRegionTriangles);
  forEachPiece({positions, kBlockVertices}, [&](std::span<const Vec2> corners) {
    // A plain mask, such as a box, mostly holds a region whole.
    constexpr std::size_t kFewCorners = 8;
    if (!inverse_ && corners.size() <= kMostCutCorners &&
        (corners.size() > kFewCorners || outline_.pieces().size() > 1)) {
      const int count = kernels_.cutByRegion(corners, positions, uvs, nextPolygon(corners.size() + kPadding));
      if (count >= 0) return closePolygon(count);
    }
    kernels_.findOutsides(corners, {positions, kBlockVertices}, outsides_.data());
    clipPolygon<kBlockVertices>(corners, positions, uvs, kCorners.data());
  });
}

void Clipper::pass(const Vec2* positions, const Vec2* uvs, std::span<const std::uint16_t> triangles) {
  vertexCount_ = 0;
  std::ranges::transform(triangles, nextPolygon(triangles.size() + 1),
                         [&](std::uint16_t i) { return Vertex(positions[i], uvs[i]); });
  vertexCount_ = triangles.size();
  sizes_.assign(triangles.size() / 3, 3);
}

}  // namespace butai::rig
