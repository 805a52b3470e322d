#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "butai/core/internal/optional_library.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "model/read/fbx/records.hpp"
#include "model/read/readers.hpp"

namespace butai::model {
namespace {

/// The start of a file as text, with no byte order mark.
std::string headOf(std::string_view content) { return uncheckedText(content.substr(0, std::size_t{1} << 16)); }

bool startsLikeDirectX(std::string_view content) { return headOf(content).starts_with("xof "); }

bool startsLikeFbxText(std::string_view content) {
  const std::string head = headOf(content);
  return head.starts_with("; FBX") || head.find("FBXHeaderExtension:") != std::string::npos;
}

/// Whether the first statements are those of OBJ, and one of them is a vertex.
bool startsLikeObj(std::string_view content) {
  const std::string head = headOf(content);
  for (std::string_view text = head; !text.empty();) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.empty() || line[0] == '#') continue;
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (word == "v") return true;
    constexpr std::array<std::string_view, 7> kBeforeVertices = {"mtllib", "usemtl", "o", "g", "s", "vt", "vn"};
    if (std::ranges::find(kBeforeVertices, word) == kBeforeVertices.end()) return false;
  }
  return false;
}

bool isGltf(json::Value root) { return root["asset"].isObject(); }

bool isC3t(json::Value root) {
  return root["version"] && (root["meshes"].isArray() || root["mesh"].isArray() || root["nodes"].isArray());
}

[[noreturn]] void refuseUnknown(const Source& source) {
  throw Failure({.cause = source.content.empty() ? "the file is empty" : "this is not a 3D model",
                 .remedy = "Butai reads glTF, GLB, OBJ, FBX, X, c3t and c3b"});
}

Description readGltfOrC3t(const Source& source) {
  const json::Document document(asText(source.content), source.path);
  if (isGltf(document.root())) return readGltf(document.root(), source);
  if (isC3t(document.root())) return readC3t(document.root());
  refuseUnknown(source);
}

Description readDirectXIfBuilt([[maybe_unused]] const Source& source) {
  return BUTAI_IF_BUILT(BUTAI_WITH_ASSIMP, "DirectX X models", readDirectX(source));
}

struct FileFormat {
  std::string_view name;
  std::string_view signature;  ///< Its first bytes, if they are fixed.
  std::string_view extension;  ///< A last hint: OBJ has no signature, and a stray line can hide that of other text.
  Description (*read)(const Source&) = nullptr;  ///< Null for a format that is only named, with its `remedy`.
  bool (*matches)(std::string_view content) = nullptr;
  std::string_view remedy = {};
};

constexpr FileFormat unread(std::string_view name, std::string_view signature, std::string_view extension,
                            std::string_view remedy) {
  return {.name = name, .signature = signature, .extension = extension, .remedy = remedy};
}

constexpr std::string_view kFromMmd = "import it into Blender with the MMD Tools add-on, and export it as glTF or FBX";
constexpr std::string_view kFromMetasequoia = "export it from Metasequoia as glTF, FBX or OBJ";

/// The first that fits is taken, so the loosest tests of content come last.
constexpr std::array kFileFormats = {
    FileFormat{"c3b", {"C3B\0", 4}, "", [](const Source& source) { return readC3b(source.content); }},
    FileFormat{"GLB", "glTF", "", readGlb},
    FileFormat{"glTF", "", ".gltf", readGltfOrC3t, json::looksLikeObject},
    FileFormat{"c3t", "", ".c3t", readGltfOrC3t},
    FileFormat{"X", "", "", readDirectXIfBuilt, startsLikeDirectX},
    FileFormat{"FBX", fbx::kBinarySignature, ".fbx", readFbx, startsLikeFbxText},
    FileFormat{"OBJ", "", ".obj", readObj, startsLikeObj},
    unread("DxLib's MV1", "MV11", ".mv1",
           "use the FBX or X file that it was made from, or save it as an X file with DxLib's Model Viewer"),
    unread("MikuMikuDance's PMX", "PMX ", ".pmx", kFromMmd),
    unread("MikuMikuDance's PMD", {"Pmd\0", 4}, "", kFromMmd),
    unread("MikuMikuDance's motion format VMD", "Vocaloid Motion Data", ".vmd",
           "import it with its model into Blender with the MMD Tools add-on, and export them as glTF or FBX"),
    unread("Metasequoia's MQO", "Metasequoia Document", ".mqo", kFromMetasequoia),
    unread("Metasequoia's MQOZ", "", ".mqoz", kFromMetasequoia),
};

const FileFormat* formatOf(std::string_view content, std::string_view path) {
  for (const FileFormat& format : kFileFormats) {
    if (!format.signature.empty() && content.starts_with(format.signature)) return &format;
    if (format.matches != nullptr && format.matches(content)) return &format;
  }
  const std::string extension = path::extension(path);
  const auto named = std::ranges::find(kFileFormats, extension, &FileFormat::extension);
  return content.empty() || extension.empty() || named == kFileFormats.end() ? nullptr : &*named;
}

}  // namespace

Description readAnyFormat(const Source& source) {
  const FileFormat* format = formatOf(asText(source.content), source.path);
  if (format == nullptr) refuseUnknown(source);
  if (format->read != nullptr) return format->read(source);
  throw Failure({.code = ErrorCode::Unsupported,
                 .cause = fmt::format("this is {}, which Butai does not read", format->name),
                 .remedy = std::string(format->remedy)});
}

bool Description::recognizes(ByteView content, std::string_view path) {
  const FileFormat* format = formatOf(asText(content), path);
  if (format == nullptr || format->read != readGltfOrC3t) return format != nullptr;
  const Result<bool> recognised = guarded({}, [content] {
    const json::Document document(asText(content), {});
    return isGltf(document.root()) || isC3t(document.root());
  });
  if (recognised) return *recognised;
  // Damaged JSON is still claimed if it has a model's keys, so that its reader can say what is wrong.
  constexpr std::array<std::string_view, 3> kKeys = {"\"asset\"", "\"accessors\"", "\"VERTEX_ATTRIB_"};
  return std::ranges::any_of(kKeys, [content](auto key) { return asText(content).find(key) != std::string::npos; });
}

}  // namespace butai::model
