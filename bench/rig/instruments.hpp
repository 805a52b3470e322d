#pragma once

#include <cstdint>

namespace butai::bench {

/// This thread's processor time, where the system tells it finely; else the wall clock's.
[[nodiscard]] double threadMicroseconds();
[[nodiscard]] double wallMicroseconds();

/// The calls of operator new so far, on all threads.
[[nodiscard]] std::uint64_t allocationCount();
/// The live heap with the allocator's own headers; 0 where the C library does not tell.
[[nodiscard]] double heapBytes();
/// Keeps freed memory in the process, so that repeated runs do not time page faults.
void keepFreedMemory();

}  // namespace butai::bench
