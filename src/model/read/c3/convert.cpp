#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/read/c3/file.hpp"
#include "model/read/readers.hpp"

namespace butai::model::c3 {
namespace {

using NameTable = std::map<std::string_view, Index>;

/// Unpacks the parts of one mesh. Each gets only the vertices that it uses, since each has a bone list of its own.
class PartUnpacker {
 public:
  explicit PartUnpacker(const Mesh& mesh) : mesh_(mesh) {
    for (const Attribute& attribute : mesh.attributes) {
      if (attribute.components < 1 || attribute.components > 4) {
        refuse("meshes", fmt::format("a vertex attribute has {} components", attribute.components));
      }
      if (attribute.meaning != Meaning::Unused) fields_.try_emplace(attribute.meaning, stride_, attribute.components);
      stride_ += attribute.components;
    }
    if (!has(Meaning::Position)) refuse("meshes", "a mesh has no positions");
    if (mesh.vertices.size() % stride_ != 0) {
      refuse("meshes", fmt::format("{} numbers do not make whole vertices of {}", mesh.vertices.size(), stride_));
    }
    renumbered_.assign(mesh.vertices.size() / stride_, kNone);
  }

  model::Mesh unpack(const MeshPart& part) {
    model::Mesh result;
    for (const std::uint32_t vertex : part.indices) {
      if (vertex >= renumbered_.size()) {
        refuse(fmt::format("part \"{}\"", part.id),
               fmt::format("it uses vertex {} of a mesh that has {}", vertex, renumbered_.size()));
      }
      if (renumbered_[vertex] == kNone) renumbered_[vertex] = addVertex(result, vertex);
      result.indices.push_back(renumbered_[vertex]);
    }
    for (const std::uint32_t vertex : part.indices) renumbered_[vertex] = kNone;
    return result;
  }

 private:
  [[nodiscard]] bool has(Meaning meaning) const { return fields_.contains(meaning); }

  [[nodiscard]] Vec4 field(Meaning meaning, std::size_t vertex, Vec4 value = Vec4(0)) const {
    const auto [offset, components] = fields_.at(meaning);
    for (std::uint32_t i = 0; i < components; ++i) {
      value[static_cast<int>(i)] = mesh_.vertices[(vertex * stride_) + offset + i];
    }
    return value;
  }

  Index addVertex(model::Mesh& to, std::size_t vertex) const {
    if (has(Meaning::Normal)) to.normals.emplace_back(field(Meaning::Normal, vertex));
    if (has(Meaning::Uv)) {
      const Vec4 uv = field(Meaning::Uv, vertex);
      to.uvs.emplace_back(uv.x, 1 - uv.y);
    }
    if (has(Meaning::Color)) {
      const Vec4 color = field(Meaning::Color, vertex, Vec4(1));
      to.colors.push_back(Color{color.r, color.g, color.b, color.a}.bytes());
    }
    if (has(Meaning::Weights) && has(Meaning::Joints)) {
      const Vec4 weights = field(Meaning::Weights, vertex);
      const Vec4 joints = field(Meaning::Joints, vertex);
      Influences& influences = to.influences.emplace_back();
      for (int i = 0; i < 4; ++i) {
        if (weights[i] == 0) continue;
        if (!(joints[i] >= 0 && joints[i] < 65'535)) refuse("meshes", fmt::format("{} is no bone's number", joints[i]));
        influences.joints[static_cast<std::size_t>(i)] = static_cast<std::uint16_t>(joints[i]);
        influences.weights[static_cast<std::size_t>(i)] = weights[i];
      }
    }
    return append(to.positions, Vec3(field(Meaning::Position, vertex)));
  }

  const Mesh& mesh_;
  std::map<Meaning, std::pair<std::size_t, std::uint32_t>> fields_;  // Offset and components.
  std::size_t stride_ = 0;
  std::vector<Index> renumbered_;
};

class Converter {
 public:
  explicit Converter(const File& file) : file_(file) {}

  Description convert() {
    for (const Mesh& mesh : file_.meshes) {
      PartUnpacker unpacker(mesh);
      for (const MeshPart& part : mesh.parts) meshes_.emplace(part.id, append(model_.meshes, unpacker.unpack(part)));
    }
    for (const Material& material : file_.materials) addMaterial(material);
    addNodes();
    for (Index node = 0; node < file_.nodes.size(); ++node) {
      for (const Use& use : file_.nodes[node].uses) addPart(node, use);
    }
    for (const Animation& animation : file_.animations) addClip(animation);
    return std::move(model_);
  }

 private:
  TextureUse useOf(const Texture& texture) {
    TextureUse use{appendOnce(pictures_, texture.file, model_.pictures, [&] { return Picture{texture.file}; })};
    use.sampling.repeatX = texture.wrapU != "CLAMP";
    use.sampling.repeatY = texture.wrapV != "CLAMP";
    return use;
  }

  void addMaterial(const Material& material) {
    model::Material result{.name = material.id};
    for (const Texture& texture : material.textures) {
      if (texture.role == "TRANSPARENCY") result.alpha = Alpha::Blend;
      if (texture.file.empty()) continue;
      if (texture.role == "DIFFUSE" && result.texture.picture == kNone) result.texture = useOf(texture);
      if (texture.role == "NORMAL" && result.normalMap.picture == kNone) result.normalMap = useOf(texture);
    }
    // cocos2d-x ignores a material's colour, so textured art has not been checked with it.
    if (result.texture.picture == kNone) result.color = {material.diffuse.r, material.diffuse.g, material.diffuse.b};
    materials_.emplace(material.id, append(model_.materials, std::move(result)));
  }

  void addNodes() {
    std::vector<Index> skeletons;
    std::vector<Index> otherRoots;
    std::vector<bool> isBone;
    for (Index i = 0; i < file_.nodes.size(); ++i) {
      const Node& node = file_.nodes[i];
      if (node.parent == kNone) (node.skeleton ? skeletons : otherRoots).push_back(i);
      isBone.push_back(node.parent == kNone ? node.skeleton : static_cast<bool>(isBone[node.parent]));
      if (isBone[i]) nodes_.emplace(node.id, i);
    }
    for (Index i = 0; i < file_.nodes.size(); ++i) {
      const Node& node = file_.nodes[i];
      // Before 0.7 these nodes store a turn that the exporter had already applied to the vertices.
      const bool skinned = std::ranges::any_of(node.uses, [](const Use& use) { return !use.bones.empty(); });
      const bool stale = file_.version < 7 && (skinned || skeletons.size() + otherRoots.size() == 1);
      model_.nodes.push_back({.name = node.id, .parent = node.parent});
      if (!stale) model_.nodes.back().setTransform(node.transform);
      nodes_.emplace(node.id, i);
    }
    // A sole root with parts stands for the whole model, and carries the skeletons with it.
    if (otherRoots.size() == 1 && !file_.nodes[otherRoots[0]].uses.empty()) {
      for (const Index skeleton : skeletons) model_.nodes[skeleton].parent = otherRoots[0];
    }
  }

  Index materialNamed(std::string_view id) {
    return appendOnce(materials_, id, model_.materials, [id] { return model::Material{.name = std::string(id)}; });
  }

  void addPart(Index node, const Use& use) {
    const auto place = [&] { return fmt::format("node \"{}\"", file_.nodes[node].id); };
    const auto mesh = meshes_.find(use.part);
    if (mesh == meshes_.end()) refuse(place(), fmt::format("there is no mesh part \"{}\"", use.part));
    Skin skin;
    for (const Bone& bone : use.bones) {
      const auto found = nodes_.find(bone.node);
      if (found == nodes_.end()) refuse(place(), fmt::format("there is no bone \"{}\"", bone.node));
      skin.joints.push_back({found->second, bone.inverseBind});
    }
    const bool skinned = !skin.joints.empty() && !model_.meshes[mesh->second].influences.empty();
    model_.parts.push_back(
        {use.part, node, mesh->second, materialNamed(use.material), skinned ? append(model_.skins, skin) : kNone});
  }

  /// A property with no key is neutral, since a track replaces its node's whole transform.
  template <class Vector>
  static Channel channelOf(const Track& track, float length, std::optional<Vector> Key::* member, Vector neutral) {
    Channel channel;
    const auto addKey = [&channel](float time, Vector value) {
      channel.times.push_back(time);
      for (int i = 0; i < Vector::length(); ++i) channel.values.push_back(value[i]);
    };
    for (const Key& key : track.keys) {
      if (key.*member) addKey(key.fraction * length, *(key.*member));
    }
    if (channel.times.empty()) addKey(0, neutral);
    return channel;
  }

  void addClip(const Animation& animation) {
    Clip clip{animation.id, animation.length};
    for (const Track& track : animation.tracks) {
      const auto node = nodes_.find(track.node);
      if (node == nodes_.end() || track.keys.empty()) continue;
      const auto add = [&](Property property, Channel channel) {
        channel.node = node->second;
        channel.property = property;
        clip.channels.push_back(std::move(channel));
      };
      add(Property::Position, channelOf(track, animation.length, &Key::translation, Vec3(0)));
      add(Property::Rotation, channelOf(track, animation.length, &Key::rotation, Vec4(0, 0, 0, 1)));
      add(Property::Scale, channelOf(track, animation.length, &Key::scale, Vec3(1)));
    }
    model_.clips.push_back(std::move(clip));
  }

  const File& file_;
  Description model_;
  NameTable meshes_, materials_, pictures_;
  NameTable nodes_;  // A bone wins over another node of the same name.
};

}  // namespace

Meaning meaningNamed(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames = {"VERTEX_ATTRIB_POSITION",     "VERTEX_ATTRIB_NORMAL",
                                                      "VERTEX_ATTRIB_COLOR",        "VERTEX_ATTRIB_TEX_COORD",
                                                      "VERTEX_ATTRIB_BLEND_WEIGHT", "VERTEX_ATTRIB_BLEND_INDEX"};
  return static_cast<Meaning>(std::ranges::find(kNames, name) - kNames.begin());
}

void addSoleNode(File& file, std::vector<Bone> bones) {
  if (!file.meshes.empty()) file.nodes.push_back({.uses = {{.bones = std::move(bones)}}});
}

Description convert(const File& file, std::string_view kind) {
  if (file.meshes.empty() && file.nodes.empty() && file.animations.empty()) refuse({}, "the file holds no model");
  Description model = Converter(file).convert();
  model.format = fmt::format("{} 0.{}", kind, file.version);
  return model;
}

}  // namespace butai::model::c3
