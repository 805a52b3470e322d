#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/model/description.hpp"

/// What a cocos2d-x model holds, in the form of version 0.3 and later. The binary and the text reader both fill it.
namespace butai::model::c3 {

enum class Meaning { Position, Normal, Color, Uv, Weights, Joints, Unused };

struct Attribute {
  std::uint32_t components = 0;
  Meaning meaning = Meaning::Unused;
};

struct MeshPart {
  std::string id;
  std::vector<std::uint32_t> indices;
};

struct Mesh {
  std::vector<Attribute> attributes;
  std::vector<float> vertices;  ///< Interleaved.
  std::vector<MeshPart> parts;
};

struct Texture {
  std::string file;
  std::string role = "DIFFUSE";
  std::string wrapU = "REPEAT";
  std::string wrapV = "REPEAT";
};

struct Material {
  std::string id;
  Vec3 diffuse{1};
  std::vector<Texture> textures;
};

struct Bone {
  std::string node;
  Mat4 inverseBind{1};
};

struct Use {
  std::string part;
  std::string material;
  std::vector<Bone> bones;
};

/// Parents come before their children.
struct Node {
  std::string id;
  Index parent = kNone;
  bool skeleton = false;
  Mat4 transform{1};
  std::vector<Use> uses;
};

struct Key {
  float fraction = 0;  ///< Of the animation's length.
  std::optional<Vec4> rotation;
  std::optional<Vec3> scale;
  std::optional<Vec3> translation;
};

struct Track {
  std::string node;
  std::vector<Key> keys;
};

struct Animation {
  std::string id;
  float length = 0;
  std::vector<Track> tracks;
};

struct File {
  int version = 0;  ///< 3 for "0.3".
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Node> nodes;
  std::vector<Animation> animations;
};

/// From "VERTEX_ATTRIB_POSITION" and the like.
[[nodiscard]] Meaning meaningNamed(std::string_view name);

/// Versions 0.1 and 0.2 have no node list: this adds the node that draws their mesh, after any skeleton.
void addSoleNode(File& file, std::vector<Bone> bones);

/// `kind` is "c3b" or "c3t".
[[nodiscard]] Description convert(const File& file, std::string_view kind);

}  // namespace butai::model::c3
