#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // The other reader has a fuzzer of its own.
  if (size == 0 || data[0] != '{') return -1;
  butai::test::exerciseSkeleton({data, size});
  return 0;
}
