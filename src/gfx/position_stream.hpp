#pragma once

#include <cstdint>
#include <span>

#include "butai/core/math.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#define BUTAI_HAS_SSE2
#include <emmintrin.h>
#endif

/// Writes a crowd's positions past the processor's cache, which they would otherwise empty of the next frame's poses.
namespace butai::gfx {

inline void streamPositions(std::span<const Vec2> points, Affine transform, Vec2* out) {
  std::size_t done = 0;
#ifdef BUTAI_HAS_SSE2
  if (reinterpret_cast<std::uintptr_t>(out) % sizeof(__m128) == 0) {
    const __m128 own = _mm_setr_ps(transform.a, transform.d, transform.a, transform.d);
    const __m128 crossed = _mm_setr_ps(transform.b, transform.c, transform.b, transform.c);
    const __m128 origin = _mm_setr_ps(transform.x, transform.y, transform.x, transform.y);
    const auto write = [&](std::size_t at, __m128 pair) {
      const __m128 swapped = _mm_shuffle_ps(pair, pair, _MM_SHUFFLE(2, 3, 0, 1));
      _mm_stream_ps(&out[at].x, _mm_add_ps(_mm_add_ps(_mm_mul_ps(own, pair), _mm_mul_ps(crossed, swapped)), origin));
    };
    for (; done + 8 <= points.size(); done += 8) {
      for (std::size_t at = done; at < done + 8; at += 2) write(at, _mm_loadu_ps(&points[at].x));
    }
  }
#endif
  for (; done < points.size(); ++done) out[done] = transform * points[done];
}

/// Must come before the device reads what was streamed.
inline void finishStreaming() {
#ifdef BUTAI_HAS_SSE2
  _mm_sfence();
#endif
}

}  // namespace butai::gfx
