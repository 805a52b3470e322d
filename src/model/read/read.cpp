#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "model/read/fbx/records.hpp"
#include "model/read/foreign_formats.hpp"
#include "model/read/readers.hpp"

namespace butai::model {
namespace {

enum class Encoding { Unknown, C3b, Glb, Fbx, DirectX, Json, Obj };

/// Whether the first statements are those of OBJ, and one of them is a vertex.
bool startsLikeObj(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.empty() || line[0] == '#') continue;
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (word == "v") return true;
    constexpr std::array<std::string_view, 7> kBeforeVertices = {"mtllib", "usemtl", "o", "g", "s", "vt", "vn"};
    if (std::ranges::find(kBeforeVertices, word) == kBeforeVertices.end()) return false;
  }
  return false;
}

Encoding encodingOf(ByteView content) {
  const std::string_view bytes = asText(content);
  if (bytes.starts_with(std::string_view("C3B\0", 4))) return Encoding::C3b;
  if (bytes.starts_with("glTF")) return Encoding::Glb;
  if (bytes.starts_with(fbx::kBinarySignature)) return Encoding::Fbx;
  if (json::looksLikeObject(bytes)) return Encoding::Json;
  const std::string head = uncheckedText(bytes.substr(0, std::size_t{1} << 16));
  if (head.starts_with("xof ")) return Encoding::DirectX;
  if (head.starts_with("; FBX") || head.find("FBXHeaderExtension:") != std::string::npos) return Encoding::Fbx;
  return startsLikeObj(head) ? Encoding::Obj : Encoding::Unknown;
}

bool isGltf(json::Value root) { return root["asset"].isObject(); }

bool isC3t(json::Value root) {
  return root["version"] && (root["meshes"].isArray() || root["mesh"].isArray() || root["nodes"].isArray());
}

/// OBJ has no signature, and a stray line can hide JSON's, so a file's name is a last hint.
Encoding encodingOf(ByteView content, std::string_view path) {
  const Encoding encoding = encodingOf(content);
  if (encoding != Encoding::Unknown || content.empty()) return encoding;
  const std::string extension(path::extension(path));
  if (extension == ".gltf" || extension == ".c3t") return Encoding::Json;
  if (extension == ".fbx") return Encoding::Fbx;
  return extension == ".obj" ? Encoding::Obj : Encoding::Unknown;
}

Description readContent(const Source& source) {
  switch (encodingOf(source.content, source.path)) {
    case Encoding::C3b:
      return readC3b(source.content);
    case Encoding::Glb:
      return readGlb(source);
    case Encoding::Fbx:
      return readFbx(source);
    case Encoding::DirectX:
      return readDirectX(source);
    case Encoding::Obj:
      return readObj(source);
    case Encoding::Json: {
      const json::Document document(asText(source.content), source.path);
      if (isGltf(document.root())) return readGltf(document.root(), source);
      if (isC3t(document.root())) return readC3t(document.root());
      break;
    }
    case Encoding::Unknown:
      if (const auto error = foreignFormatError(asText(source.content), source.path)) throw Failure(*error);
      break;
  }
  throw Failure({.cause = source.content.empty() ? "the file is empty" : "this is not a 3D model",
                 .remedy = "Butai reads glTF, GLB, OBJ, FBX, X, c3t and c3b"});
}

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

void NumberBudget::spend(std::size_t numbers) {
  if (numbers > limits::kModelNumbers - spent_) {
    refuse({}, fmt::format("the model unpacks to more than the limit of {} numbers", limits::kModelNumbers),
           ErrorCode::LimitExceeded);
  }
  spent_ += numbers;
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

bool Description::recognizes(ByteView content, std::string_view path) {
  const Encoding encoding = encodingOf(content, path);
  if (encoding == Encoding::Unknown) return foreignFormatError(asText(content), path).has_value();
  if (encoding != Encoding::Json) return true;
  const Result<bool> recognised = guarded({}, [content] {
    const json::Document document(asText(content), {});
    return isGltf(document.root()) || isC3t(document.root());
  });
  if (recognised) return *recognised;
  // Damaged JSON is still claimed if it has a model's keys, so that its reader can say what is wrong.
  constexpr std::array<std::string_view, 3> kKeys = {"\"asset\"", "\"accessors\"", "\"VERTEX_ATTRIB_"};
  return std::ranges::any_of(kKeys, [content](auto key) { return asText(content).find(key) != std::string::npos; });
}

Result<Description> Description::load(std::string_view path, const FileSource& files) {
  return guarded(path, [&] {
    const Bytes content = valueOrThrow(readInAnyCase(files, path));
    const Source source{path, content, files};
    Description model = readContent(source);
    model.file = path;
    locatePictures(model, source);
    for (Error& warning : model.warnings) warning.file = path;
    return model;
  });
}

}  // namespace butai::model
