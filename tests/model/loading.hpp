#pragma once

#include <stdexcept>

#include "samples.hpp"
#include "support/files.hpp"

namespace butai::test {

inline std::string modelSample(const std::string& name) { return readText(sourcePath("tests/model/data/" + name)); }

inline Result<model::Prototype> tryModel(std::string_view content, const std::string& name = "model",
                                         MemoryFiles files = {}) {
  files.add(name, content);
  return model::Prototype::load(name, files);
}

inline model::Prototype modelOf(std::string_view content, const std::string& name = "model", MemoryFiles files = {}) {
  const Result<model::Prototype> prototype = tryModel(content, name, std::move(files));
  if (!prototype) throw std::runtime_error(prototype.error().message());
  return *prototype;
}

inline std::string refusalOf(std::string_view content, const std::string& name = "model", MemoryFiles files = {}) {
  const Result<model::Prototype> prototype = tryModel(content, name, std::move(files));
  return prototype ? "it loaded" : prototype.error().message();
}

inline model::Instance posedAt(const model::Prototype& prototype, double time, NameOrIndex clip = 0) {
  model::Instance instance(prototype);
  if (!prototype.description().clips.empty()) instance.play(0, clip, {.time = time});
  instance.update(0);
  return instance;
}

inline Vec3 placeOf(const model::Instance& instance, std::string_view node) {
  return instance.nodeTransform(instance.prototype().findNode(node).value()).origin;
}

}  // namespace butai::test
