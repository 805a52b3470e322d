// A libFuzzer target for c3t and c3b. CONTRIBUTING.md says how to run it.

#include "fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  return test::fuzzModelReader({data, size}, [](const model::Source& source) {
    if (asText(source.content).starts_with(std::string_view("C3B\0", 4))) return model::readC3b(source.content);
    const json::Document document(asText(source.content), source.path);
    return model::readC3t(document.root());
  });
}
