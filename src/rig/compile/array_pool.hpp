#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <vector>

namespace butai::rig {

inline constexpr std::size_t kCacheLine = 64;

/// The memory of one rig's puppets. Blocks of one size lie side by side, so a crowd's update reads each of its
/// puppets' arrays as one stream: about three times as fast as from scattered blocks, once it outgrows the cache.
/// A block whose size is a multiple of the cache line begins on one. What is freed serves later puppets, and goes back
/// to the system with the rig. Any thread may use it.
class ArrayPool {
 public:
  [[nodiscard]] void* allocate(std::size_t size);
  void deallocate(void* block, std::size_t size) noexcept;

 private:
  struct SizeClass {
    std::size_t blockSize = 0, blocks = 0;
    void* firstFree = nullptr;  ///< Each free block begins with the address of the next.
    std::byte *next = nullptr, *end = nullptr;
  };

  struct Release {
    void operator()(std::byte* chunk) const { ::operator delete(chunk, alignment); }

    std::align_val_t alignment;
  };
  using Chunk = std::unique_ptr<std::byte, Release>;

  SizeClass& sizeClassFor(std::size_t size);
  void refill(SizeClass& sizeClass);
  std::byte* obtain(std::size_t size, std::size_t alignment);

  std::mutex mutex_;
  std::vector<SizeClass> sizeClasses_;
  std::vector<Chunk> chunks_;
  std::size_t obtained_ = 0;
  std::span<std::byte> slabLeft_;
};

/// With no pool, it is the ordinary allocator. `Owner` is a plain pointer, or a shared one that keeps the pool alive.
template <class T, class Owner = ArrayPool*>
struct PoolAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;

  PoolAllocator() = default;
  PoolAllocator(Owner source) : pool(std::move(source)) {}
  template <class Other>
  PoolAllocator(const PoolAllocator<Other, Owner>& other) : pool(other.pool) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return pool ? static_cast<T*>(pool->allocate(count * sizeof(T))) : std::allocator<T>().allocate(count);
  }
  void deallocate(T* block, std::size_t count) noexcept {
    pool ? pool->deallocate(block, count * sizeof(T)) : std::allocator<T>().deallocate(block, count);
  }
  friend bool operator==(const PoolAllocator&, const PoolAllocator&) = default;

  Owner pool = nullptr;
};

template <class T>
using Pooled = std::vector<T, PoolAllocator<T>>;

/// For an object that knows its pool.
template <class T>
struct PoolDeleter {
  void operator()(T* object) const {
    ArrayPool* const pool = object->pool();
    std::destroy_at(object);
    pool->deallocate(object, sizeof(T));
  }
};

template <class T>
using PooledPtr = std::unique_ptr<T, PoolDeleter<T>>;

}  // namespace butai::rig
