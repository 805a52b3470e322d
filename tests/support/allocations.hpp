#pragma once

#include <cstddef>

namespace butai::test {

/// What the calling thread has asked of operator new so far. A program that calls this gets a counting operator new.
struct Allocations {
  std::size_t calls = 0;
  std::size_t bytes = 0;
};
[[nodiscard]] Allocations allocations();

}  // namespace butai::test
