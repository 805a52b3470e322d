#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "butai/core/math.hpp"

namespace butai::gfx {

inline constexpr std::size_t kPointsInALine = 8;

/// Transforms a crowd's positions and writes them past the processor's cache, which they would otherwise empty of the
/// next frame's poses. `out` must have room for whole cache lines. `upcoming` is fetched meanwhile, so that reading and
/// writing overlap. `hwy::FlushStream` must come before the device reads them.
HWY_ATTR inline void streamPositions(std::span<const Vec2> points, Affine transform, Vec2* out,
                                     [[maybe_unused]] std::span<const Vec2> upcoming) {
#if HWY_TARGET != HWY_SCALAR
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::Full128<float> twoPoints;
  if (hn::IsAligned(twoPoints, reinterpret_cast<float*>(out))) {
    const auto own = hn::Dup128VecFromValues(twoPoints, transform.a, transform.d, transform.a, transform.d);
    const auto crossed = hn::Dup128VecFromValues(twoPoints, transform.b, transform.c, transform.b, transform.c);
    const auto origin = hn::Dup128VecFromValues(twoPoints, transform.x, transform.y, transform.x, transform.y);
    const auto writeLine = [&](const Vec2* from, Vec2* to) HWY_ATTR {
      for (std::size_t i = 0; i < kPointsInALine; i += 2) {
        const auto pair = hn::LoadU(twoPoints, &from[i].x);
        const auto turned = hn::Add(hn::Mul(own, pair), hn::Mul(crossed, hn::Reverse2(twoPoints, pair)));
        hn::Stream(hn::Add(turned, origin), twoPoints, &to[i].x);
      }
    };
    // An ordinary store to the last line would have to fetch it first, and hold up every store after it.
    const std::size_t whole = points.size() / kPointsInALine * kPointsInALine;
    std::array<Vec2, kPointsInALine> last = {};
    std::ranges::copy(points.subspan(whole), last.begin());
    for (std::size_t at = 0; at < whole; at += kPointsInALine) {
      if (at < upcoming.size()) hwy::Prefetch(&upcoming[at]);
      writeLine(&points[at], out + at);
    }
    if (whole < points.size()) writeLine(last.data(), out + whole);
    for (std::size_t at = whole; at < upcoming.size(); at += kPointsInALine) hwy::Prefetch(&upcoming[at]);
    return;
  }
#endif
  for (const Vec2 point : points) *out++ = transform * point;
}

}  // namespace butai::gfx
