#pragma once

#include <cstddef>

namespace butai {

/// Asks the processor for some bytes that a walk over many nodes will soon read. They need not be valid.
inline void prefetchBytes([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t size = 1) {
#ifdef __GNUC__
  constexpr std::size_t kLine = 64;
  for (std::size_t at = 0; at < size; at += kLine) __builtin_prefetch(static_cast<const char*>(first) + at);
  if (size > 1) __builtin_prefetch(static_cast<const char*>(first) + size - 1);
  // GCC would drop the calls of a function that only prefetches.
  __asm__ volatile("");
#endif
}

}  // namespace butai
