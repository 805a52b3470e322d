// A libFuzzer target for binary and ASCII FBX. CONTRIBUTING.md says how to run it.

#include "fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  return test::fuzzModelReader({data, size}, model::readFbx);
}
