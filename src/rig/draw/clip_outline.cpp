#include "rig/draw/clip_outline.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <glm/common.hpp>

#include "butai/core/internal/polygon.hpp"
#include "rig/data/sort.hpp"
#include "rig/kernels/kernels.hpp"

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

/// Near enough for a guess: it leaves out constraints and special ways of inheriting.
Vec2 setupPointOf(const RigData& rig, const Shape& shape, std::size_t vertex) {
  if (!shape.weighted()) return {shape.points[2 * vertex], shape.points[(2 * vertex) + 1]};
  Vec2 sum = {0, 0};
  for (std::size_t i = vertex == 0 ? 0 : shape.influenceEnds[vertex - 1]; i < shape.influenceEnds[vertex]; ++i) {
    const Influence& influence = shape.influences[i];
    Vec2 point = {influence.x, influence.y};
    for (auto bone = static_cast<std::int32_t>(influence.bone); bone != kNone; bone = rig.bones[bone].parent) {
      const float *axes = &rig.compiled->setupAxes[bone * kQuad],
                  *motion = &rig.setupValues[RigData::motionValue(bone)];
      point = Affine{.a = axes[0], .b = axes[1], .c = axes[2], .d = axes[3], .x = motion[kX], .y = motion[kY]} * point;
    }
    sum += point * influence.weight;
  }
  return sum;
}

}  // namespace

void ClipOutline::open(std::span<const Vec2> polygon, bool hull, std::span<const std::uint8_t> likelyPieces) {
  pieces_.clear();
  used_ = 0;
  if (polygon.size() < 3) return;
  if (hull || likelyPieces.empty()) {
    std::ranges::copy(polygon, nextCorners(polygon.size()));
    if (addIfConvex(polygon.size()) != 0) return;
    takeAnyOutline(polygon, hull);
  } else if (!addLikelyPieces(polygon, likelyPieces)) {
    takeAnyOutline(polygon, hull);
  }
  for (Piece& piece : pieces_) {
    Vec2 low = corners_[piece.first], high = low;
    for (const Vec2 corner : cornersOf(piece)) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    piece = {piece.first, piece.count, low, high};
  }
}

Vec2* ClipOutline::nextCorners(std::size_t count) {
  growTo(corners_, used_ + count + kPadding);
  return &corners_[used_];
}

void ClipOutline::closePiece(std::size_t count) {
  corners_[used_ + count] = corners_[used_];
  pieces_.push_back({used_, count, {}, {}});
  used_ += count + 1;
}

int ClipOutline::addIfConvex(std::size_t count) {
  Vec2* const corners = &corners_[used_];
  corners[count] = corners[0];
  corners[count + 1] = corners[1];
  const int winding = kernels_.convexWinding({corners, count});
  if (winding < 0) std::reverse(corners, corners + count);
  if (winding != 0) closePiece(count);
  return winding;
}

/// Pieces that are all convex and all go round the same way cover the polygon exactly.
bool ClipOutline::addLikelyPieces(std::span<const Vec2> polygon, std::span<const std::uint8_t> likely) {
  for (int winding = 0; !likely.empty(); likely = likely.subspan(1 + likely.front())) {
    const std::span<const std::uint8_t> numbers = likely.subspan(1, likely.front());
    std::ranges::transform(numbers, nextCorners(numbers.size()), [polygon](std::uint8_t i) { return polygon[i]; });
    const int own = addIfConvex(numbers.size());
    if (own == 0 || own == -std::exchange(winding, own)) return false;
  }
  return true;
}

void ClipOutline::addPiece(std::span<const Vec2> corners) {
  if (!(turnOf(corners) > 0)) return;
  std::ranges::copy(corners, nextCorners(corners.size()));
  closePiece(corners.size());
}

void ClipOutline::takeAnyOutline(std::span<const Vec2> polygon, bool hull) {
  pieces_.clear();
  used_ = 0;
  outline_.clear();
  for (const Vec2 point : polygon) {
    if (std::isfinite(point.x + point.y) && (outline_.empty() || point != outline_.back())) outline_.push_back(point);
  }
  if (outline_.size() > 1 && outline_.front() == outline_.back()) outline_.pop_back();
  if (outline_.size() < 3) return;
  hull ? takeHull() : cutIntoConvexPieces();
}

void ClipOutline::takeHull() {
  // Points that differ only in the sign of a zero would come out in the library's own order.
  for (Vec2& point : outline_) point += 0.0F;
  sortBy(outline_, [](Vec2 point) { return std::pair(point.x, point.y); });
  gathered_.clear();
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = gathered_.size();
    for (const Vec2 point : outline_) {
      while (gathered_.size() >= first + 2 && turnOf(gathered_[gathered_.size() - 2], gathered_.back(), point) <= 0)
        gathered_.pop_back();
      gathered_.push_back(point);
    }
    gathered_.pop_back();
    std::ranges::reverse(outline_);
  }
  addPiece(gathered_);
}

void ClipOutline::cutIntoConvexPieces() {
  if (turnOf(outline_) < 0) std::ranges::reverse(outline_);
  if (isConvex(outline_)) return addPiece(outline_);

  // Ears are cut off in a fan from one corner, and gathered into one piece for as long as that stays convex.
  gathered_.clear();
  const auto endPiece = [this] {
    addPiece(gathered_);
    gathered_.clear();
  };
  const auto gather = [&](std::size_t hub, std::size_t corner, std::size_t next, bool isEar) {
    if (!isEar) return endPiece();
    const Vec2 tip = outline_[next];
    if (!gathered_.empty() && (turnOf(gathered_[gathered_.size() - 2], gathered_.back(), tip) < 0 ||
                               turnOf(tip, gathered_[0], gathered_[1]) < 0)) {
      endPiece();
    }
    if (gathered_.empty()) gathered_.assign({outline_[hub], outline_[corner]});
    gathered_.push_back(tip);
  };
  clipEars(outline_, 1, true, gather, endPiece);
  endPiece();
}

std::vector<std::uint8_t> findSetupPieces(const RigData& rig, const Shape& shape) {
  constexpr std::size_t kMostCorners = 255;
  if (shape.vertexCount > kMostCorners) return {};
  std::vector<Vec2> polygon(shape.vertexCount);
  for (std::size_t vertex = 0; vertex < polygon.size(); ++vertex) polygon[vertex] = setupPointOf(rig, shape, vertex);
  ClipOutline outline(rig.compiled->kernels);
  outline.open(polygon, false, {});
  std::vector<std::uint8_t> pieces;
  std::size_t triangles = 0;
  for (const ClipOutline::Piece& piece : outline.pieces()) {
    triangles += piece.count - 2;
    pieces.push_back(static_cast<std::uint8_t>(piece.count));
    for (const Vec2 corner : outline.cornersOf(piece)) {
      if (std::ranges::count(polygon, corner) != 1) return {};
      pieces.push_back(static_cast<std::uint8_t>(std::ranges::find(polygon, corner) - polygon.begin()));
    }
  }
  // A corner that was dropped as flat or tangled may count in another pose.
  if (outline.pieces().size() < 2 || triangles + 2 != polygon.size()) return {};
  return pieces;
}

}  // namespace butai::rig
