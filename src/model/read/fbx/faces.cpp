#include "model/read/fbx/faces.hpp"

#include <algorithm>
#include <cmath>

namespace butai::model::fbx {
namespace {

/// A corner, by each of the ways in which a layer may count.
struct CornerPlace {
  std::size_t point, corner, face;
};

/// Normals, colours, texture coordinates or material numbers, for each point, corner or face.
class LayerElement {
 public:
  LayerElement(const Record& layer, std::string_view values, std::string_view indices, std::size_t width)
      : name(layer["Name"].text()), values_(layer[values].numbers), width_(width) {
    if (layer["ReferenceInformationType"].text() != "Direct" && !indices.empty()) indices_ = layer[indices].numbers;
    const std::string_view mapping = layer["MappingInformationType"].text();
    if (mapping == "ByVertex" || mapping == "ByVertice" || mapping == "ByControlPoint") place_ = &CornerPlace::point;
    if (mapping == "ByPolygonVertex") place_ = &CornerPlace::corner;
    if (mapping == "ByPolygon") place_ = &CornerPlace::face;
  }

  /// Exporters leave gaps, and mark corners that have no value with -1. Those get the fallback.
  [[nodiscard]] Vec4 at(const CornerPlace& corner, Vec4 fallback) const {
    std::size_t index = place_ != nullptr ? corner.*place_ : 0;
    const std::size_t count = values_.size() / width_;
    if (!indices_.empty()) {
      const double stored = index < indices_.size() ? indices_[index] : -1;
      index = stored >= 0 && stored < static_cast<double>(count) ? static_cast<std::size_t>(stored) : count;
    }
    for (std::size_t i = 0; i < width_ && index < count; ++i) {
      const double number = values_[(index * width_) + i];
      if (std::abs(number) < 1e30) fallback[static_cast<int>(i)] = static_cast<float>(number);
    }
    return fallback;
  }

  /// The object whose number it gives, or null.
  [[nodiscard]] const Object* choose(const CornerPlace& corner, std::span<const Object* const> objects) const {
    const float number = at(corner, Vec4(-1)).x;
    return number >= 0 && number < static_cast<float>(objects.size()) ? objects[static_cast<std::size_t>(number)]
                                                                      : nullptr;
  }

  std::string_view name;

 private:
  std::span<const double> values_, indices_;
  std::size_t width_;
  std::size_t CornerPlace::* place_ = nullptr;
};

class FaceReader {
 public:
  FaceReader(Document& document, const Object& geometry, const Object& node, const Mat4& transform,
             MaterialTable& materials)
      : document_(document),
        geometry_(geometry),
        materials_(materials),
        transform_(transform),
        normalTransform_(glm::transpose(glm::inverse(glm::mat3(transform)))),
        points_(geometry["Vertices"].numbers),
        normals_(geometry["LayerElementNormal"], "Normals", "NormalsIndex", 3),
        colors_(geometry["LayerElementColor"], "Colors", "ColorIndex", 4),
        materialNumbers_(geometry["LayerElementMaterial"], "Materials", {}, 1),
        textureNumbers_(geometry["LayerElementTexture"], "TextureId", {}, 1),
        nodeMaterials_(node.all("Material")),
        nodeTextures_(node.all("Texture")) {
    document.budget().spend(geometry.record->children.size());
    for (const Record& layer : geometry.record->children) {
      if (layer.name == "LayerElementUV") uvSets_.emplace_back(layer, "UV", "UVIndex", 2);
    }
  }

  std::vector<FaceGroup> read() {
    const Record& indices = geometry_["PolygonVertexIndex"];
    document_.budget().spend(indices.numbers.size());
    std::vector<CornerPlace> face;
    for (std::size_t corner = 0, faces = 0; corner < indices.numbers.size(); ++corner) {
      // The last corner of a face has its bits flipped.
      const double stored = indices.numbers[corner];
      face.push_back({document_.index(indices, stored < 0 ? -1 - stored : stored, points_.size() / 3), corner, faces});
      if (stored >= 0 && corner + 1 < indices.numbers.size()) continue;
      if (face.size() >= 3) addFace(face);
      face.clear();
      ++faces;
    }
    std::vector<FaceGroup> groups;
    groups.reserve(groups_.size());
    for (auto& [slot, group] : groups_) groups.push_back(std::move(group.result));
    return groups;
  }

 private:
  struct Group {
    FaceGroup result;
    std::array<const LayerElement*, kMaps.size()> uvSets{};
  };

  Group& groupOf(const CornerPlace& place) {
    const Object* material = materialNumbers_.choose(place, nodeMaterials_);
    if (material == nullptr && !nodeMaterials_.empty()) material = nodeMaterials_[0];
    const Index index = materials_.indexOf(material, textureNumbers_.choose(place, nodeTextures_));
    const auto [entry, added] = groups_.try_emplace(index, Group{{index}});
    Group& group = entry->second;
    for (std::size_t map = 0; map < kMaps.size() && added && !uvSets_.empty(); ++map) {
      const auto named = std::ranges::find(uvSets_, materials_[index].placementOf(map).uvSet, &LayerElement::name);
      group.uvSets[map] = named != uvSets_.end() && !named->name.empty() ? &*named : uvSets_.data();
      group.result.faces.hasUvs = true;
    }
    return group;
  }

  void addFace(std::span<const CornerPlace> places) {
    Group& group = groupOf(places[0]);
    corners_.clear();
    for (const CornerPlace& place : places) {
      Corner& corner = corners_.emplace_back(Corner{static_cast<std::uint32_t>(place.point)});
      const std::span<const double> point = points_.subspan(place.point * 3, 3);
      corner.position = Vec3(transform_ * Vec4(point[0], point[1], point[2], 1));
      const Vec3 normal = normalTransform_ * Vec3(normals_.at(place, Vec4(0)));
      if (const float length = glm::length(normal); length > 0 && std::isfinite(length))
        corner.normal = normal / length;
      // Editors do not show the alpha of vertices, so it holds all sorts of data.
      const Vec4 color = colors_.at(place, Vec4(1));
      corner.color = Color{color.r, color.g, color.b}.bytes();
      for (std::size_t map = 0; map < kMaps.size() && !uvSets_.empty(); ++map) {
        corner.uvs[map] = materials_[group.result.material].placed(map, Vec2(group.uvSets[map]->at(place, Vec4(0))));
      }
    }
    if (glm::determinant(normalTransform_) < 0) std::ranges::reverse(corners_);
    group.result.faces.addFace(corners_, document_.budget());
  }

  Document& document_;
  const Object& geometry_;
  MaterialTable& materials_;
  Mat4 transform_;
  glm::mat3 normalTransform_;
  std::span<const double> points_;
  LayerElement normals_, colors_, materialNumbers_, textureNumbers_;
  std::vector<LayerElement> uvSets_;
  std::vector<const Object*> nodeMaterials_, nodeTextures_;
  std::map<Index, Group> groups_;
  std::vector<Corner> corners_;
};

}  // namespace

std::vector<FaceGroup> readFaces(Document& document, const Object& geometry, const Object& node, const Mat4& transform,
                                 MaterialTable& materials) {
  return FaceReader(document, geometry, node, transform, materials).read();
}

}  // namespace butai::model::fbx
