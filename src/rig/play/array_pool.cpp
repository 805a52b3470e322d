#include "rig/play/array_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include <hwy/detect_compiler_arch.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace butai::rig {
namespace {

// AddressSanitizer can only watch blocks that it has handed out itself.
constexpr std::size_t kLargestPooled = HWY_IS_ASAN ? 0 : std::size_t{1} << 16;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Sizes go up in steps of at most a 32nd, which keeps the number of shelves small.
std::size_t blockSizeFor(std::size_t size) {
  const std::size_t step = std::max<std::size_t>(16, std::bit_floor(size) / 32);
  return (size + step - 1) & ~(step - 1);
}

void askForHugePage([[maybe_unused]] std::byte* page) {
#ifdef MADV_HUGEPAGE
  madvise(page, kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace

ArrayPool::Shelf& ArrayPool::shelfFor(std::size_t size) {
  const std::size_t blockSize = blockSizeFor(size);
  const auto found = std::ranges::find(shelves_, blockSize, &Shelf::blockSize);
  return found != shelves_.end() ? *found : shelves_.emplace_back(Shelf{.blockSize = blockSize});
}

std::byte* ArrayPool::obtain(std::size_t size, std::size_t alignment) {
  const Release release = {std::align_val_t{alignment}};
  Chunk chunk(static_cast<std::byte*>(::operator new(size, release.alignment)), release);
  obtained_ += size;
  return chunks_.emplace_back(std::move(chunk)).get();
}

void ArrayPool::restock(Shelf& shelf) {
  constexpr std::size_t kGrowth = 16;
  std::size_t blocks = 1 + (shelf.blocks / kGrowth);
  // A crowd this large would spend much of its update on translating addresses.
  if (obtained_ < kHugePage) {
    shelf.next = obtain(blocks * shelf.blockSize, kCacheLine);
  } else {
    if (pageLeft_.size() < shelf.blockSize) {
      pageLeft_ = {obtain(kHugePage, kHugePage), kHugePage};
      askForHugePage(pageLeft_.data());
    }
    blocks = std::min(blocks, pageLeft_.size() / shelf.blockSize);
    shelf.next = pageLeft_.data();
    pageLeft_ = pageLeft_.subspan((blocks * shelf.blockSize + kCacheLine - 1) / kCacheLine * kCacheLine);
  }
  shelf.end = shelf.next + (blocks * shelf.blockSize);
  shelf.blocks += blocks;
}

void* ArrayPool::allocate(std::size_t size) {
  if (size == 0 || size > kLargestPooled) return ::operator new(size, std::align_val_t{kCacheLine});
  const std::lock_guard lock(mutex_);
  Shelf& shelf = shelfFor(size);
  if (void* const block = shelf.firstFree) {
    std::memcpy(static_cast<void*>(&shelf.firstFree), block, sizeof(void*));
    return block;
  }
  if (shelf.next == shelf.end) restock(shelf);
  return std::exchange(shelf.next, shelf.next + shelf.blockSize);
}

void ArrayPool::deallocate(void* block, std::size_t size) noexcept {
  if (size == 0 || size > kLargestPooled) return ::operator delete(block, std::align_val_t{kCacheLine});
  const std::lock_guard lock(mutex_);
  Shelf& shelf = shelfFor(size);
  std::memcpy(block, static_cast<const void*>(&shelf.firstFree), sizeof(void*));
  shelf.firstFree = block;
}

}  // namespace butai::rig
