#include "support/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local butai::test::Allocations counted;

void* allocate(std::size_t size, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) noexcept {
  ++counted.calls;
  counted.bytes += size;
  const std::size_t step = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
#ifdef _WIN32
  return _aligned_malloc(std::max<std::size_t>(size, 1), step);
#else
  void* block = nullptr;
  return posix_memalign(&block, step, std::max<std::size_t>(size, 1)) == 0 ? block : nullptr;
#endif
}

void release(void* block) noexcept {
#ifdef _WIN32
  _aligned_free(block);
#else
  std::free(block);
#endif
}

void* orThrow(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

}  // namespace

butai::test::Allocations butai::test::allocations() { return counted; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return orThrow(allocate(size)); }
void* operator new[](std::size_t size) { return orThrow(allocate(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) { return orThrow(allocate(size, alignment)); }
void* operator new[](std::size_t size, std::align_val_t alignment) { return orThrow(allocate(size, alignment)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t, std::align_val_t) noexcept { release(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
