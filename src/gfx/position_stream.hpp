#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "butai/core/math.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#define BUTAI_HAS_SSE2
#include <emmintrin.h>
#endif

/// Writes a crowd's positions past the processor's cache, which they would otherwise empty of the next frame's poses.
namespace butai::gfx {

inline constexpr std::size_t kPointsInALine = 8;

/// `out` must have room for whole lines. `upcoming` is fetched meanwhile, so that reading and writing overlap.
inline void streamPositions(std::span<const Vec2> points, Affine transform, Vec2* out,
                            [[maybe_unused]] std::span<const Vec2> upcoming) {
#ifdef BUTAI_HAS_SSE2
  if (reinterpret_cast<std::uintptr_t>(out) % sizeof(__m128) == 0) {
    const __m128 own = _mm_setr_ps(transform.a, transform.d, transform.a, transform.d);
    const __m128 crossed = _mm_setr_ps(transform.b, transform.c, transform.b, transform.c);
    const __m128 origin = _mm_setr_ps(transform.x, transform.y, transform.x, transform.y);
    const auto writeLine = [&](const Vec2* from, Vec2* to) {
      for (std::size_t i = 0; i < kPointsInALine; i += 2) {
        const __m128 pair = _mm_loadu_ps(&from[i].x), swapped = _mm_shuffle_ps(pair, pair, _MM_SHUFFLE(2, 3, 0, 1));
        _mm_stream_ps(&to[i].x, _mm_add_ps(_mm_add_ps(_mm_mul_ps(own, pair), _mm_mul_ps(crossed, swapped)), origin));
      }
    };
    const auto fetch = [&](std::size_t at) { _mm_prefetch(reinterpret_cast<const char*>(&upcoming[at]), _MM_HINT_T0); };
    // An ordinary store to the last line would have to fetch it first, and hold up every store after it.
    const std::size_t whole = points.size() / kPointsInALine * kPointsInALine;
    std::array<Vec2, kPointsInALine> last = {};
    std::ranges::copy(points.subspan(whole), last.begin());
    for (std::size_t at = 0; at < whole; at += kPointsInALine) {
      if (at < upcoming.size()) fetch(at);
      writeLine(&points[at], out + at);
    }
    if (whole < points.size()) writeLine(last.data(), out + whole);
    for (std::size_t at = whole; at < upcoming.size(); at += kPointsInALine) fetch(at);
    return;
  }
#endif
  for (const Vec2 point : points) *out++ = transform * point;
}

/// Must come before the device reads what was streamed.
inline void finishStreaming() {
#ifdef BUTAI_HAS_SSE2
  _mm_sfence();
#endif
}

}  // namespace butai::gfx
