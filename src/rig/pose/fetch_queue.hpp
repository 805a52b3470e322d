#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/cache_control.h>

#include "rig/compile/array_pool.hpp"

namespace butai::rig {

/// The place may lie outside its array, where a pointer must not go.
HWY_INLINE void fetchAt(std::uintptr_t place) {
  hwy::Prefetch(reinterpret_cast<const char*>(place));  // NOLINT(performance-no-int-to-ptr)
}

/// Inlined, since GCC drops a call to a function that only prefetches. `first` may be null.
HWY_INLINE void prefetch(const void* first, std::size_t size = 1) {
  for (std::size_t at = 0; at < size; at += kCacheLine) fetchAt(reinterpret_cast<std::uintptr_t>(first) + at);
}

/// Memory that later puppets will touch. Asking for it all at once would fill the processor's queue and stall, so it is
/// asked for bit by bit while a batch is posed, which itself needs none.
class FetchQueue {
 public:
  HWY_INLINE void add(const void* first, std::size_t size = 1) {
    // In pieces, so that no share is too large.
    for (std::size_t at = 0; at < size && count_ < ranges_.size(); at += kPiece)
      ranges_[count_++] = {static_cast<const char*>(first) + at, std::min(kPiece, size - at)};
  }
  template <class T>
  HWY_INLINE void add(const Pooled<T>& items) {
    add(items.data(), items.size() * sizeof(T));
  }

  /// Shares the ranges out among so many calls of `fetchSome`.
  void spreadOver(std::size_t calls) { share_ = count_ / (calls + 1) + 1; }
  HWY_INLINE void fetchSome() { fetchDownTo(count_ > share_ ? count_ - share_ : 0); }
  HWY_INLINE void fetchAll() { fetchDownTo(0); }

 private:
  static constexpr std::size_t kPiece = 8 * kCacheLine;

  struct Range {
    const void* first;
    std::size_t size;
  };

  HWY_INLINE void fetchDownTo(std::size_t left) {
    for (std::size_t i = left; i < count_; ++i) prefetch(ranges_[i].first, ranges_[i].size);
    count_ = left;
  }

  std::size_t count_ = 0, share_ = 1;
  std::array<Range, 128> ranges_;
};

}  // namespace butai::rig
