#include "model/read/fbx/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/base64.hpp"
#include "butai/core/path.hpp"

namespace butai::model::fbx {
namespace {

/// For each of kMaps, the properties that take its texture: FBX's own, then those of Maya's and 3ds Max's shaders.
const std::array<std::vector<std::string_view>, kMaps.size()> kMapProperties = {{
    {"DiffuseColor", "Maya|baseColor", "Maya|base_color", "Maya|color", "Maya|TEX_color_map", "Maya|DiffuseTexture",
     "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map", "3dsMax|main|baseColorMap"},
    {"NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", "Maya|NormalTexture", "3dsMax|main|norm_map",
     "3dsMax|main|normalMap"},
    {"EmissiveColor", "Maya|emissionColor", "Maya|TEX_emissive_map", "3dsMax|Parameters|emit_color_map",
     "3dsMax|main|emit_color_map", "3dsMax|main|emissionMap"},
    {"TransparentColor", "TransparencyFactor", "3dsMax|Parameters|cutout_map", "3dsMax|main|opacity_map"},
}};

std::string storedFileName(const Object& object) {
  for (const std::string_view key : {"RelativeFilename", "FileName", "Filename"}) {
    if (!object[key].text().empty()) return printable(object[key].text());
  }
  return {};
}

/// The texture that names a file: the object itself, or the first within layers and filters. Null if there is none.
const Object* fileTexture(const Object* object) {
  for (int depth = 0; object != nullptr && depth < 8; ++depth, object = object->first("Texture")) {
    if (object->kind() == "Texture" && !storedFileName(*object).empty()) return object;
  }
  return nullptr;
}

Color colorOf(glm::dvec3 color) {
  return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b)};
}

}  // namespace

MaterialTable::MaterialTable(Document& document, std::string_view file, Description& model)
    : document_(document), file_(file), model_(model) {
  for (const Object* video : document.all("Video")) {
    const auto& content = (*video)["Content"].texts;
    if (std::ranges::any_of(content, [](std::string_view piece) { return !piece.empty(); })) {
      embedded_.emplace(storedFileName(*video), video);
    }
  }
}

Index MaterialTable::indexOf(const Object* material, const Object* texture) {
  texture = fileTexture(texture);
  const auto [entry, added] = materials_.try_emplace({material, texture});
  if (!added) return entry->second;
  PhongMaterial stated = material != nullptr ? read(*material) : defaultMaterial(0.8F);
  document_.budget().spend(sizeof(PhongMaterial) + stated.material.name.size());
  if (texture != nullptr) setMap(stated, 0, *texture);
  entry->second = stated.addTo(model_);
  stated_.push_back(std::move(stated));
  return entry->second;
}

PhongMaterial MaterialTable::read(const Object& material) {
  const auto product = [&](const std::string& name, double fallback) {
    // Early files have one colour in place of the two.
    const bool early = !material.property(name + "Color") && material.property(name);
    return colorOf(early ? material.vector(name)
                         : material.vector(name + "Color", fallback) * material.number(name + "Factor", 1));
  };
  PhongMaterial stated{{.name = material.name, .color = product("Diffuse", 0.8), .emission = product("Emissive", 0)}};
  const glm::dvec3 clear = material.vector("TransparentColor") * material.number("TransparencyFactor", 1);
  stated.material.color.a =
      static_cast<float>(material.ownProperty("Opacity").number(0, 1 - ((clear.r + clear.g + clear.b) / 3)));

  for (std::size_t map = 0; map < kMaps.size(); ++map) {
    for (const std::string_view property : kMapProperties[map]) {
      const auto link = std::ranges::find_if(material.members, [property](const Link& each) {
        return each.property == property && fileTexture(each.object) != nullptr;
      });
      if (link == material.members.end()) continue;
      setMap(stated, map, *fileTexture(link->object));
      break;
    }
  }
  // A map takes the place of its colour.
  if (stated.material.emissionMap.picture != kNone) stated.material.emission = {1, 1, 1};
  if (stated.material.mask.picture != kNone) stated.material.color.a = 1;
  return stated;
}

void MaterialTable::setMap(PhongMaterial& material, std::size_t map, const Object& texture) {
  const std::string name = storedFileName(texture);
  TextureUse& use = material.material.*kMaps[map].use;
  use.picture = appendOnce(pictures_, name, model_.pictures, [&] {
    const Object* video = texture.first("Video");
    auto inside = embedded_.find(name);
    if (inside == embedded_.end() && video != nullptr) inside = embedded_.find(storedFileName(*video));
    if (inside == embedded_.end()) return Picture{name};
    return Picture{fmt::format("{} ({})", file_, path::fileName(name)), contentOf(*inside->second)};
  });
  use.sampling.repeatX = texture.number("WrapModeU") == 0;
  use.sampling.repeatY = texture.number("WrapModeV") == 0;

  const auto pairOf = [&](std::string_view property, std::string_view older, double fallback) {
    const Record& found = texture.ownProperty(property) ? texture.ownProperty(property) : texture[older];
    return Vec2(found.number(0, fallback), found.number(1, fallback));
  };
  const Vec2 scale = pairOf("Scaling", "ModelUVScaling", 1);
  material.placements[map] = {
      Affine::from(pairOf("Translation", "ModelUVTranslation", 0), static_cast<float>(texture.vector("Rotation").z),
                   scale == Vec2(0) ? Vec2(1) : scale),
      std::string(texture.property("UVSet").texts.empty() ? "" : texture.property("UVSet").texts.back())};
}

Bytes MaterialTable::contentOf(const Object& video) {
  Bytes content;
  for (const std::string_view piece : video["Content"].texts) {
    document_.budget().spend(piece.size() / 4);
    const std::optional<Bytes> bytes = document_.isText() ? fromBase64(piece) : Bytes(piece.begin(), piece.end());
    if (!bytes) document_.fail(video["Content"], "an embedded texture is not base64");
    content.insert(content.end(), bytes->begin(), bytes->end());
  }
  return content;
}

}  // namespace butai::model::fbx
