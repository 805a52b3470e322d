#pragma once

#include "butai/json/internal/reader.hpp"
#include "exercise.hpp"
#include "model/read/readers.hpp"

namespace butai::test {

/// Gives an input to one reader, and plays what it accepts, also with its own clips taken in as a further file's.
/// Any file that it names as "library.mtl" or "buffer.bin" is the input again.
template <class Read>
int fuzzModelReader(ByteView content, Read read) {
  MemoryFiles files;
  for (const char* name : {"library.mtl", "buffer.bin"}) files.add(name, asText(content));
  const Result<model::Prototype> prototype =
      guarded("model", [&] { return read(model::Source{"model", content, files}); }).and_then(model::Prototype::create);
  if (!prototype) return 0;
  exercise(*prototype);
  model::Description joined = prototype->description();
  joined.clips.clear();
  if (!joined.addClips(prototype->description())) return 0;
  if (const auto playable = model::Prototype::create(std::move(joined))) exercise(*playable);
  return 0;
}

}  // namespace butai::test
