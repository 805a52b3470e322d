#include "rig/draw/clipper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include <glm/common.hpp>

#include "butai/core/internal/polygon.hpp"

namespace butai::rig {
namespace {

/// Turning left at every corner is not enough: an outline with a loop in it does that too, and goes round twice.
bool isConvex(std::span<const Vec2> outline) {
  // Edges that point into the upper half of the circle of directions follow those of the lower half once a round.
  const auto rises = [](Vec2 from, Vec2 to) { return std::tie(from.y, from.x) < std::tie(to.y, to.x); };
  int rounds = 0;
  Vec2 a = outline[outline.size() - 2], b = outline.back();
  bool rose = rises(a, b);
  for (const Vec2 c : outline) {
    if (turnOf(a, b, c) < 0) return false;
    if (!std::exchange(rose, rises(b, c)) && rose) ++rounds;
    a = std::exchange(b, c);
  }
  return rounds == 1;
}

/// Keeps the part of a convex polygon where `distance` is not negative.
template <class Distance>
void cutPolygon(std::span<const Clipper::Vertex> polygon, const Distance& distance,
                std::vector<Clipper::Vertex>& kept) {
  kept.clear();
  Clipper::Vertex previous = polygon.back();
  float before = distance(previous);
  for (const Clipper::Vertex& vertex : polygon) {
    const float now = distance(vertex);
    if ((before < 0 && now > 0) || (before > 0 && now < 0)) {
      // Always from the inner end, so that neighbouring triangles get the same point.
      kept.push_back(before > 0 ? previous + ((vertex - previous) * (before / (before - now)))
                                : vertex + ((previous - vertex) * (now / (now - before))));
    }
    if (now >= 0) kept.push_back(vertex);
    previous = vertex;
    before = now;
  }
}

}  // namespace

void Clipper::open(std::span<const Vec2> polygon, bool hull, bool inverse) {
  inverse_ = inverse;
  edges_.clear();
  pieces_.clear();
  outline_.clear();
  for (const Vec2 point : polygon) {
    if (std::isfinite(point.x + point.y) && (outline_.empty() || point != outline_.back())) outline_.push_back(point);
  }
  if (outline_.size() > 1 && outline_.front() == outline_.back()) outline_.pop_back();
  if (outline_.size() < 3) return;
  hull || inverse ? takeHull() : cutIntoConvexPieces();
}

void Clipper::takeHull() {
  std::ranges::sort(outline_, [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  corners_.clear();
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = corners_.size();
    for (const Vec2 point : outline_) {
      while (corners_.size() >= first + 2 && turnOf(corners_[corners_.size() - 2], corners_.back(), point) <= 0)
        corners_.pop_back();
      corners_.push_back(point);
    }
    corners_.pop_back();
    std::ranges::reverse(outline_);
  }
  addPiece(corners_);
}

void Clipper::cutIntoConvexPieces() {
  if (turnOf(outline_) < 0) std::ranges::reverse(outline_);
  if (isConvex(outline_)) return addPiece(outline_);

  // Ears are cut off in a fan from one corner, and gathered into one piece for as long as that stays convex.
  corners_.clear();
  const auto closePiece = [this] {
    addPiece(corners_);
    corners_.clear();
  };
  const auto gather = [&](std::size_t hub, std::size_t corner, std::size_t next, bool isEar) {
    if (!isEar) return closePiece();
    const Vec2 tip = outline_[next];
    if (!corners_.empty() && (turnOf(corners_[corners_.size() - 2], corners_.back(), tip) < 0 ||
                              turnOf(tip, corners_[0], corners_[1]) < 0)) {
      closePiece();
    }
    if (corners_.empty()) corners_.assign({outline_[hub], outline_[corner]});
    corners_.push_back(tip);
  };
  clipEars(outline_, 1, true, gather, closePiece);
  closePiece();
}

void Clipper::addPiece(std::span<const Vec2> corners) {
  if (!(turnOf(corners) > 0)) return;
  ConvexPiece piece = {edges_.size(), corners.size(), corners[0], corners[0]};
  Vec2 previous = corners.back();
  for (const Vec2 corner : corners) {
    edges_.push_back({previous, {previous.y - corner.y, corner.x - previous.x}});
    piece.low = glm::min(piece.low, corner);
    piece.high = glm::max(piece.high, corner);
    previous = corner;
  }
  pieces_.push_back(piece);
}

void Clipper::emit(std::span<const Vertex> polygon) {
  if (polygon.size() < 3) return;
  vertices.insert(vertices.end(), polygon.begin(), polygon.end());
  sizes.push_back(static_cast<std::uint32_t>(polygon.size()));
}

void Clipper::clipToPiece(const ConvexPiece& piece) {
  for (const Edge& edge : std::span(edges_).subspan(piece.firstEdge, piece.edgeCount)) {
    const auto distance = [&](const Vertex& vertex) {
      return ((vertex.x - edge.point.x) * edge.normal.x) + ((vertex.y - edge.point.y) * edge.normal.y);
    };
    if (std::ranges::all_of(inside_, [&](const Vertex& vertex) { return distance(vertex) >= 0; })) continue;
    if (inverse_) {
      cutPolygon(inside_, [&](const Vertex& vertex) { return -distance(vertex); }, spare_);
      emit(spare_);
    }
    cutPolygon(inside_, distance, spare_);
    inside_.swap(spare_);
    if (inside_.size() < 3) return;
  }
  if (!inverse_) emit(inside_);
}

void Clipper::clip(std::span<const Vec2> positions, std::span<const Vec2> uvs,
                   std::span<const std::uint16_t> triangles) {
  vertices.clear();
  sizes.clear();
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    const auto vertexAt = [&](std::size_t corner) {
      return Vertex(positions[triangles[i + corner]], uvs[triangles[i + corner]]);
    };
    const std::array triangle = {vertexAt(0), vertexAt(1), vertexAt(2)};
    const Vertex low = glm::min(glm::min(triangle[0], triangle[1]), triangle[2]);
    const Vertex high = glm::max(glm::max(triangle[0], triangle[1]), triangle[2]);
    bool met = false;
    for (const ConvexPiece& piece : pieces_) {
      if (low.x >= piece.high.x || low.y >= piece.high.y || high.x <= piece.low.x || high.y <= piece.low.y) continue;
      met = true;
      inside_.assign(triangle.begin(), triangle.end());
      clipToPiece(piece);
    }
    if (inverse_ && !met) emit(triangle);
  }
}

}  // namespace butai::rig
