#include "rig/compile/array_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include <hwy/base.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace butai::rig {
namespace {

// AddressSanitizer can only watch blocks that it has handed out itself.
constexpr std::size_t kLargestPooled = HWY_IS_ASAN ? 0 : std::size_t{1} << 16;
/// Past this much, memory comes in slabs of the same size.
constexpr std::size_t kSlab = std::size_t{8} << 20;

/// Sizes go up in steps of at most a 32nd, which keeps the number of size classes small.
std::size_t blockSizeFor(std::size_t size) {
  const std::size_t step = std::max<std::size_t>(16, std::bit_floor(size) / 32);
  return (size + step - 1) & ~(step - 1);
}

/// A crowd that fills slabs would spend much of its update on translating addresses.
void askForHugePages([[maybe_unused]] std::span<std::byte> slab) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kAnyPage = std::size_t{1} << 16;
  void* first = slab.data();
  std::size_t size = slab.size();
  if (std::align(kAnyPage, kAnyPage, first, size) != nullptr) madvise(first, size / kAnyPage * kAnyPage, MADV_HUGEPAGE);
#endif
}

}  // namespace

ArrayPool::SizeClass& ArrayPool::sizeClassFor(std::size_t size) {
  const std::size_t blockSize = blockSizeFor(size);
  const auto found = std::ranges::find(sizeClasses_, blockSize, &SizeClass::blockSize);
  return found != sizeClasses_.end() ? *found : sizeClasses_.emplace_back(SizeClass{.blockSize = blockSize});
}

std::byte* ArrayPool::obtain(std::size_t size, std::size_t alignment) {
  const Release release = {std::align_val_t{alignment}};
  Chunk chunk(static_cast<std::byte*>(::operator new(size, release.alignment)), release);
  obtained_ += size;
  return chunks_.emplace_back(std::move(chunk)).get();
}

void ArrayPool::refill(SizeClass& sizeClass) {
  constexpr std::size_t kGrowth = 32;
  std::size_t blocks = 1 + (sizeClass.blocks / kGrowth);
  if (obtained_ < kSlab) {
    sizeClass.next = obtain(blocks * sizeClass.blockSize,
                            sizeClass.blockSize % kCacheLine == 0 ? kCacheLine : alignof(std::max_align_t));
  } else {
    if (slabLeft_.size() < sizeClass.blockSize) {
      slabLeft_ = {obtain(kSlab, kCacheLine), kSlab};
      askForHugePages(slabLeft_);
    }
    blocks = std::min(blocks, slabLeft_.size() / sizeClass.blockSize);
    sizeClass.next = slabLeft_.data();
    slabLeft_ = slabLeft_.subspan((blocks * sizeClass.blockSize + kCacheLine - 1) / kCacheLine * kCacheLine);
  }
  sizeClass.end = sizeClass.next + (blocks * sizeClass.blockSize);
  sizeClass.blocks += blocks;
}

void* ArrayPool::allocate(std::size_t size) {
  if (size == 0 || size > kLargestPooled) return ::operator new(size, std::align_val_t{kCacheLine});
  const std::lock_guard lock(mutex_);
  SizeClass& sizeClass = sizeClassFor(size);
  if (void* const block = sizeClass.firstFree) {
    std::memcpy(static_cast<void*>(&sizeClass.firstFree), block, sizeof(void*));
    return block;
  }
  if (sizeClass.next == sizeClass.end) refill(sizeClass);
  return std::exchange(sizeClass.next, sizeClass.next + sizeClass.blockSize);
}

void ArrayPool::deallocate(void* block, std::size_t size) noexcept {
  if (size == 0 || size > kLargestPooled) return ::operator delete(block, std::align_val_t{kCacheLine});
  const std::lock_guard lock(mutex_);
  SizeClass& sizeClass = sizeClassFor(size);
  std::memcpy(block, static_cast<const void*>(&sizeClass.firstFree), sizeof(void*));
  sizeClass.firstFree = block;
}

}  // namespace butai::rig
