// The parts of clipping that look at many points: a point in each lane, against one line at a time. Each routine reads
// whole registers, and so up to Clipper::kPadding points past the end.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "rig/draw/clipper.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

HWY_INLINE Pair loadPoints(const Vec2* points) {
  hn::Vec<Tag> x, y;
  hn::LoadInterleaved2(Tag(), reinterpret_cast<const float*>(points), x, y);
  return {x, y};
}

/// How far to the left of the line from one point to another, times the distance between those.
HWY_INLINE Real leftOf(Pair points, Vec2 from, Vec2 to) {
  const Pair start = {from.x, from.y};
  return cross(Pair{to.x, to.y} - start, points - start);
}

/// The first two corners must come again after the last.
inline int convexWinding(std::span<const Vec2> corners) {
  Mask notLeft = everywhere(false), notRight = notLeft;
  std::size_t rounds = 0;
  for (std::size_t i = 0; i < corners.size(); i += kLanes) {
    const Mask counts = {hn::FirstN(Tag(), std::min(kLanes, corners.size() - i))};
    const Pair corner = loadPoints(corners.data() + i + 1);
    const Pair in = corner - loadPoints(corners.data() + i), out = loadPoints(corners.data() + i + 2) - corner;
    // Within a rounding, straight on is either way.
    const Real turn = cross(in, out), slack = greater(dot(in, out) * 1e-5F, 0);
    const Mask finite = abs(turn) + slack < 1e30F;
    notLeft = notLeft | (counts & ~(finite & (turn > -slack)));
    notRight = notRight | (counts & ~(finite & (turn < slack)));
    // An outline with a loop in it turns one way too, but begins to rise more than once.
    rounds += hn::CountTrue(Tag(), (counts & (in.y <= 0) & (out.y > 0)).m);
  }
  return rounds != 1 ? 0 : !any(notLeft) ? 1 : !any(notRight) ? -1 : 0;
}

inline void findOutsides(std::span<const Vec2> corners, std::span<const Vec2> points, std::uint32_t* outsides) {
  const hn::RebindToUnsigned<Tag> tag;
  for (std::size_t first = 0; first < points.size(); first += kLanes) {
    const Pair some = loadPoints(points.data() + first);
    auto bits = hn::Zero(tag), bit = hn::Set(tag, 1);
    for (const Vec2* corner = corners.data(); corner != corners.data() + corners.size(); ++corner) {
      const Mask outside = ~(leftOf(some, corner[0], corner[1]) >= 0);
      bits = hn::Or(bits, hn::IfThenElseZero(hn::RebindMask(tag, outside.m), bit));
      bit = hn::RotateRight<31>(bit);
    }
    hn::StoreU(bits, tag, outsides + first);
  }
}

/// A convex polygon as lines cut it. What one line leaves is a run of its corners, between two new ones.
class CutPolygon {
 public:
  HWY_INLINE explicit CutPolygon(std::span<const Vec2> whole) : corners(whole.data()), count(whole.size()) {}

  /// Keeps what lies to the left. False if rounding has made more than one run.
  HWY_INLINE bool cut(Vec2 from, Vec2 to) {
    std::array<float, kRoom> distances;
    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Real some = leftOf(loadPoints(corners + i), from, to);
      store(some, &distances[i]);
      kept |= std::uint64_t{bitsOf(some >= 0)} << i;
    }
    const std::uint64_t all = (std::uint64_t{1} << count) - 1;
    kept &= all;
    if (kept == 0) count = 0;
    if (kept == 0 || kept == all) return true;
    const std::uint64_t followsKept = ((kept << 1) | (kept >> (count - 1))) & all;
    if (!std::has_single_bit(kept & ~followsKept)) return false;
    const std::size_t first = std::countr_zero(kept & ~followsKept), end = std::countr_zero(followsKept & ~kept);
    const std::size_t run = end > first ? end - first : end + count - first, head = std::min(run, count - first);
    const auto crossing = [&](std::size_t inner, std::size_t outer) {
      return corners[inner] +
             ((corners[outer] - corners[inner]) * (distances[inner] / (distances[inner] - distances[outer])));
    };
    Vec2* const next = rooms_[corners == rooms_[0].data() ? 1 : 0].data();
    next[0] = crossing(first, (first == 0 ? count : first) - 1);
    copy(corners + first, head, next + 1);
    copy(corners, run - head, next + 1 + head);
    // Over and over, so that the lanes past the end hold numbers.
    const Vec2 last = crossing((end == 0 ? count : end) - 1, end);
    for (std::size_t i = 0; i < kLanes; i += kLanes / 2) store(spreadPair(&last.x), &next[run + 1 + i].x);
    corners = next;
    count = run + 2;
    return true;
  }

  const Vec2* corners;
  std::size_t count;

 private:
  static constexpr std::size_t kRoom = 64 + kLanes;

  static HWY_INLINE void copy(const Vec2* from, std::size_t size, Vec2* to) {
    for (std::size_t i = 0; i < size; i += kLanes / 2) store(load(&from[i].x), &to[i].x);
  }

  std::array<std::array<Vec2, kRoom>, 2> rooms_;
};

inline int cutByRegion(std::span<const Vec2> piece, const Vec2* region, const Vec2* uvs, Vec4* kept) {
  const Vec2 first = region[1] - region[0], second = region[3] - region[0];
  const float area = (first.x * second.y) - (first.y * second.x);
  if (!(std::abs(area) > 1e-12F && std::abs(area) < 1e30F)) return 0;
  CutPolygon polygon(piece);
  for (std::size_t i = 0; i < kBlockVertices && polygon.count > 0; ++i) {
    const Vec2 from = region[i], to = region[(i + 1) % kBlockVertices];
    if (!polygon.cut(area > 0 ? from : to, area > 0 ? to : from)) return -1;
  }
  // Texture coordinates are a linear function of the way from the region's first corner.
  const Vec2 firstUv = (uvs[1] - uvs[0]) / area, secondUv = (uvs[3] - uvs[0]) / area;
  const Vec2 byX = (firstUv * second.y) - (secondUv * first.y), byY = (secondUv * first.x) - (firstUv * second.x);
  const std::array<float, kWorldFloats> matrix = {byX.x, byY.y, byX.y, byY.x, uvs[0].x, uvs[0].y};
  const PointMap map(matrix.data());
  const Real origin = spreadPair(&region[0].x);
  const hn::Repartition<std::uint64_t, Tag> pairs;
  for (std::size_t i = 0; i < polygon.count; i += kLanes / 2) {
    const Real points = load(&polygon.corners[i].x);
    std::array<std::uint64_t, kLanes> vertices;
    hn::StoreInterleaved2(hn::BitCast(pairs, points.v), hn::BitCast(pairs, map(points - origin).v), pairs,
                          vertices.data());
    std::memcpy(static_cast<void*>(kept + i), vertices.data(), sizeof vertices);
  }
  return static_cast<int>(polygon.count);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
