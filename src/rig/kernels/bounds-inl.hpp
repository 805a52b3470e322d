// The boxes around vertices, and around what bones can reach.

#include <algorithm>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Which of two zeros is the lesser depends on the processor and on the lanes, so adding 0 takes off their signs.
HWY_INLINE Rect boxBetween(Vec2 low, Vec2 high) { return Rect::between(low + 0.0F, high + 0.0F); }

inline Rect boundsOf(std::span<const Vec2> points) {
  const auto* floats = reinterpret_cast<const float*>(points.data());
  const std::size_t size = 2 * points.size();
  Real low = spreadPair(floats), high = low;
  const auto widen = [&](Real some) HWY_ATTR {
    low = lesser(low, some);
    high = greater(high, some);
  };
  std::size_t at = 0;
  for (; at + kLanes <= size; at += kLanes) widen(load(floats + at));
  for (; at < size; at += 2) widen(spreadPair(floats + at));
  LaneArray lows, highs;
  store(low, lows.data());
  store(high, highs.data());
  for (std::size_t lane = 2; lane < kLanes; ++lane) {
    lows[lane % 2] = std::min(lows[lane % 2], lows[lane]);
    highs[lane % 2] = std::max(highs[lane % 2], highs[lane]);
  }
  return boxBetween({lows[0], lows[1]}, {highs[0], highs[1]});
}

/// A bone's box is its origin, plus and minus its radius times the absolute row sums of its matrix. No vertex is read.
inline Rect reachOf(std::span<const Reach> bones, const float* world) {
  const QuadTag tag;
  auto low = hn::Inf(tag), high = hn::Neg(low);
  for (const Reach bone : bones) {
    const auto axes = hn::Abs(hn::LoadU(tag, world + bone.world));
    // Only the upper two lanes count.
    const auto tail = hn::LoadU(tag, world + bone.world + 2);
    const auto extent = hn::Mul(hn::Reverse2(tag, hn::Add(axes, hn::Reverse(tag, axes))), hn::Set(tag, bone.radius));
    low = hn::Min(low, hn::Sub(tail, extent));
    high = hn::Max(high, hn::Add(tail, extent));
  }
  return boxBetween({hn::ExtractLane(low, 2), hn::ExtractLane(low, 3)},
                    {hn::ExtractLane(high, 2), hn::ExtractLane(high, 3)});
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
