#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/model/prototype.hpp"
#include "model/read/readers.hpp"

namespace butai::model {
namespace {

void locatePictures(Description& model, const Source& source) {
  for (Picture& picture : model.pictures) {
    if (!picture.embedded.empty()) continue;
    const std::string found = locate(source, picture.path);
    picture.missing = found.empty();
    if (picture.missing) {
      model.warnings.push_back({.code = ErrorCode::NotFound,
                                .cause = fmt::format("the texture \"{}\" is missing", picture.path),
                                .remedy = "a placeholder is shown; put the file beside the model"});
    }
    picture.path = picture.missing ? path::join(path::folder(source.path), picture.path) : found;
  }
}

}  // namespace

std::string printable(std::string_view stored) {
  const auto escaped = [](char byte) { return fmt::format("%{:02X}", static_cast<std::uint8_t>(byte)); };
  return withValidUtf8(stored, escaped, [](char c) { return c == '\0'; });
}

std::string locate(const Source& source, std::string_view named) {
  const std::string folder = path::folder(source.path);
  const std::string_view name = path::fileName(named);
  const std::array<std::string, 3> places = {path::join(folder, named), path::join(folder, name),
                                             path::join(path::join(folder, "textures"), name)};
  for (const std::string& place : places) {
    if (std::string spelt = source.files.spelling(place); source.files.exists(place) || spelt != place) return spelt;
  }
  return {};
}

Result<Description> Description::load(std::string_view path, const FileSource& files) {
  return guarded(path, [&] {
    const Bytes content = valueOrThrow(readInAnyCase(files, path));
    const Source source{path, content, files};
    Description model = readAnyFormat(source);
    model.file = path;
    locatePictures(model, source);
    for (Error& warning : model.warnings) warning.file = path;
    return model;
  });
}

Result<Prototype> Prototype::load(std::string_view path, const FileSource& files) {
  return Description::load(path, files).and_then(create);
}

}  // namespace butai::model
