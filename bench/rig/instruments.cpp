#include "instruments.hpp"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace butai::bench {
namespace {

std::atomic<std::uint64_t> allocations = 0;

void* counted(void* memory) {
  allocations.fetch_add(1, std::memory_order_relaxed);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

double wallMicroseconds() {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double threadMicroseconds() {
#if defined(CLOCK_THREAD_CPUTIME_ID) && !defined(_WIN32)
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (static_cast<double>(time.tv_sec) * 1e6) + (static_cast<double>(time.tv_nsec) * 1e-3);
#else
  return wallMicroseconds();
#endif
}

std::uint64_t allocationCount() { return allocations.load(std::memory_order_relaxed); }

#ifdef __GLIBC__
double heapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}
void keepFreedMemory() { mallopt(M_TRIM_THRESHOLD, 1 << 30); }
#else
double heapBytes() { return 0; }
void keepFreedMemory() {}
#endif

}  // namespace butai::bench

void* operator new(std::size_t size) { return butai::bench::counted(std::malloc(size == 0 ? 1 : size)); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#ifndef _WIN32
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return butai::bench::counted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
#endif
