#include <cstddef>
#include <cstdint>

#include "butai/strings/strings.hpp"
#include "support/bare_scene.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  static test::BareScene bare;
  bare.warnings.clear();
  (void)StringTable::recognizes({data, size});
  const Result<StringTable> table = StringTable::parse(asText({data, size}), "ja.txt");
  if (!table) return 0;
  Strings strings(bare.assets);
  strings.add(*table);
  for (const std::string& key : table->keys()) (void)strings.markup({key, {{"count", size}, {"name", key}}});
  return 0;
}
