#include <charconv>

#include <fmt/format.h>

#include "butai/json/internal/reader.hpp"
#include "model/read/c3/file.hpp"
#include "model/read/json_values.hpp"
#include "model/read/readers.hpp"

namespace butai::model {
namespace c3 {
namespace {

using json::Value;

template <class Read>
auto listOf(Value array, Read read) {
  std::vector<decltype(read(array))> elements;
  elements.reserve(array.elements().size());
  for (const Value element : array.elements()) elements.push_back(read(element));
  return elements;
}

/// The first element of an array; absent if there is none.
Value firstOf(Value array) {
  if (array && array.elements().empty()) array.fail("expected at least one element");
  return array ? array.elements()[0] : array;
}

int versionOf(Value version) {
  if (version.isArray()) return 1;
  const std::string text = version.isNumber() ? fmt::format("{}", version.real()) : std::string(version.text());
  if (text == "1.2") return 1;
  int minor = 0;
  if (text.starts_with("0.")) std::from_chars(text.data() + 2, text.data() + text.size(), minor);
  if (minor < 1) version.fail(fmt::format("version \"{}\" is not one of 0.1 to 0.7", text), ErrorCode::Unsupported);
  return minor;
}

std::string nameOf(Value value) { return std::string(value.text("")); }

Attribute attributeOf(Value attribute) {
  return {naturalOf(attribute["size"]), meaningNamed(attribute["attribute"].text())};
}

MeshPart partOf(Value part) {
  if (part["type"].text("TRIANGLES") != "TRIANGLES")
    part["type"].fail("only triangles are read", ErrorCode::Unsupported);
  return {nameOf(part["id"]), listOf(part["indices"], naturalOf)};
}

Mesh meshOf(Value mesh, Value body) {
  return {listOf(mesh["attributes"], attributeOf), listOf(body["vertices"], [](Value value) { return value.number(); }),
          listOf(mesh["parts"], partOf)};
}

Material materialOf(Value material) {
  const auto texture = [](Value value) {
    return Texture{nameOf(value["filename"]), std::string(value["type"].text("DIFFUSE")), nameOf(value["wrapModeU"]),
                   nameOf(value["wrapModeV"])};
  };
  return {nameOf(material["id"]), vectorOf(material["diffuse"], Vec3(1)), listOf(material["textures"], texture)};
}

std::vector<Bone> bonesOf(Value bones, std::string_view matrixKey) {
  return listOf(bones, [matrixKey](Value bone) {
    return Bone{std::string(bone["node"].text()), matrixOf(bone[matrixKey].required())};
  });
}

Use useOf(Value use) {
  return {std::string(use["meshpartid"].text()), nameOf(use["materialid"]), bonesOf(use["bones"], "transform")};
}

void addTree(File& file, Value node, Index parent) {
  const bool old = file.version < 3;
  // The old layout misspells the key.
  const Value transform = node["tansform"] ? node["tansform"] : node["transform"];
  const Index index = append(file.nodes, Node{nameOf(node["id"]), parent, node["skeleton"].flag(old),
                                              matrixOf(transform), listOf(node["parts"], useOf)});
  for (const Value child : node["children"].elements()) addTree(file, child, index);
}

Key keyOf(Value key) {
  Key result{key["keytime"].number()};
  if (key["rotation"]) result.rotation = vectorOf(key["rotation"], Vec4());
  if (key["scale"]) result.scale = vectorOf(key["scale"], Vec3());
  if (key["translation"]) result.translation = vectorOf(key["translation"], Vec3());
  return result;
}

Animation animationOf(Value animation) {
  const auto track = [](Value bone) { return Track{nameOf(bone["boneId"]), listOf(bone["keyframes"], keyOf)}; };
  return {nameOf(animation["id"]), animation["length"].number(), listOf(animation["bones"], track)};
}

void readOldLayout(File& file, Value root) {
  const Value mesh = firstOf(root["mesh"].required());
  const Value body = firstOf(mesh["body"].required());
  file.meshes.push_back(meshOf(mesh, body));
  file.meshes[0].parts = {{"", listOf(body["indices"], naturalOf)}};

  if (!root["material"].elements().empty()) {
    const Value material = firstOf(root["material"]);
    const Value name = material["textures"].isText() ? material["textures"] : firstOf(material["base"])["filename"];
    file.materials.push_back({.textures = {{.file = nameOf(name)}}});
  }

  const auto skin = root["skin"].elements();
  if (skin.size() > 1) addTree(file, skin[1], kNone);
  addSoleNode(file, skin.empty() ? std::vector<Bone>() : bonesOf(skin[0]["bones"], "bindshape"));
  file.animations = listOf(root["animation"], animationOf);
}

}  // namespace
}  // namespace c3

Description readC3t(json::Value root) {
  c3::File file{.version = c3::versionOf(root["version"])};
  if (file.version < 3) {
    c3::readOldLayout(file, root);
  } else {
    file.meshes = c3::listOf(root["meshes"], [](json::Value mesh) { return c3::meshOf(mesh, mesh); });
    file.materials = c3::listOf(root["materials"], c3::materialOf);
    for (const json::Value node : root["nodes"].elements()) c3::addTree(file, node, kNone);
    file.animations = c3::listOf(root["animations"], c3::animationOf);
  }
  return c3::convert(file, "c3t");
}

}  // namespace butai::model
