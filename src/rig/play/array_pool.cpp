#include "rig/play/array_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include <hwy/detect_compiler_arch.h>

namespace butai::rig {
namespace {

// AddressSanitizer can only watch blocks that it has handed out itself.
constexpr std::size_t kLargestPooled = HWY_IS_ASAN ? 0 : std::size_t{1} << 16;

/// Sizes go up in steps of at most a 32nd, which keeps the number of shelves small.
std::size_t blockSizeFor(std::size_t size) {
  const std::size_t step = std::max<std::size_t>(16, std::bit_floor(size) / 32);
  return (size + step - 1) & ~(step - 1);
}

}  // namespace

ArrayPool::Shelf& ArrayPool::shelfFor(std::size_t size) {
  const std::size_t blockSize = blockSizeFor(size);
  const auto found = std::ranges::find(shelves_, blockSize, &Shelf::blockSize);
  return found != shelves_.end() ? *found : shelves_.emplace_back(Shelf{.blockSize = blockSize});
}

void* ArrayPool::allocate(std::size_t size) {
  if (size == 0 || size > kLargestPooled) return ::operator new(size);
  const std::lock_guard lock(mutex_);
  Shelf& shelf = shelfFor(size);
  if (void* const block = shelf.firstFree) {
    std::memcpy(static_cast<void*>(&shelf.firstFree), block, sizeof(void*));
    return block;
  }
  if (shelf.next == shelf.end) {
    constexpr std::size_t kGrowth = 16;
    const std::size_t blocks = 1 + (shelf.blocks / kGrowth);
    shelf.next = chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(blocks * shelf.blockSize)).get();
    shelf.end = shelf.next + (blocks * shelf.blockSize);
    shelf.blocks += blocks;
  }
  return std::exchange(shelf.next, shelf.next + shelf.blockSize);
}

void ArrayPool::deallocate(void* block, std::size_t size) noexcept {
  if (size == 0 || size > kLargestPooled) return ::operator delete(block);
  const std::lock_guard lock(mutex_);
  Shelf& shelf = shelfFor(size);
  std::memcpy(block, static_cast<const void*>(&shelf.firstFree), sizeof(void*));
  shelf.firstFree = block;
}

}  // namespace butai::rig
