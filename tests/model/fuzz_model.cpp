// A libFuzzer target for the readers that are Butai's own: c3b, c3t, glTF and GLB. docs/models.md says how to run it.

#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view content = butai::asText({data, size});
  if (!content.starts_with("C3B") && !content.starts_with("glTF") && !content.starts_with('{')) return -1;
  butai::MemoryFiles files;
  files.add("model", content);
  if (const auto prototype = butai::model::Prototype::load("model", files)) butai::test::exercise(*prototype);
  return 0;
}
