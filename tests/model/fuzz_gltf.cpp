// A libFuzzer target for glTF and GLB. CONTRIBUTING.md says how to run it.

#include "fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  return test::fuzzModelReader({data, size}, [](const model::Source& source) {
    if (asText(source.content).starts_with("glTF")) return model::readGlb(source);
    const json::Document document(asText(source.content), source.path);
    return model::readGltf(document.root(), source);
  });
}
