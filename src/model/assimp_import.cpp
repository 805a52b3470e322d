// OBJ and FBX, through assimp.

#include <algorithm>
#include <map>

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "core/text.hpp"
#include "model/influences.hpp"
#include "model/obj_text.hpp"
#include "model/readers.hpp"

namespace butai::model {
namespace {

/// Gives assimp the model under a name with the right extension, and its material libraries, and nothing else.
class ImportFiles final : public Assimp::IOSystem {
 public:
  explicit ImportFiles(const std::map<std::string, std::string>& files) : files_(files) {}

  bool Exists(const char* file) const override { return files_.contains(std::string(path::fileName(file))); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
    const auto found = files_.find(std::string(path::fileName(file)));
    if (found == files_.end()) return nullptr;
    return new Assimp::MemoryIOStream(asBytes(found->second).data(), found->second.size());
  }

 private:
  const std::map<std::string, std::string>& files_;
};

Vec3 vectorFrom(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Mat4 matrixFrom(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, std::string_view file) : scene_(scene), file_(file) {}

  Description convert() {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) addMaterial(*material);
    std::vector<const aiNode*> sources = {scene_.mRootNode};
    model_.nodes.emplace_back();
    for (Index i = 0; i < sources.size(); ++i) {
      model_.nodes[i].name = sources[i]->mName.C_Str();
      model_.nodes[i].setTransform(matrixFrom(sources[i]->mTransformation));
      nodes_.emplace(model_.nodes[i].name, i);
      for (const aiNode* child : std::span(sources[i]->mChildren, sources[i]->mNumChildren)) {
        sources.push_back(child);
        model_.nodes.push_back({.parent = i});
      }
    }
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) model_.meshes.push_back(meshFrom(*mesh));
    for (Index i = 0; i < sources.size(); ++i) {
      for (const unsigned mesh : std::span(sources[i]->mMeshes, sources[i]->mNumMeshes)) addPart(i, mesh);
    }
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) addClip(*animation);
    return std::move(model_);
  }

 private:
  TextureUse useOf(const aiMaterial& material, aiTextureType type) {
    aiString name;
    if (material.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) return {};
    const auto [entry, added] = pictures_.try_emplace(name.C_Str(), static_cast<Index>(model_.pictures.size()));
    if (added) {
      Picture picture{.path = name.C_Str()};
      // A height of 0 marks the bytes of an image file.
      if (const aiTexture* inside = scene_.GetEmbeddedTexture(name.C_Str());
          inside != nullptr && inside->mHeight == 0) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(inside->pcData);
        picture = {fmt::format("{} ({})", file_, path::fileName(picture.path)), Bytes(bytes, bytes + inside->mWidth)};
      }
      model_.pictures.push_back(std::move(picture));
    }
    return {entry->second};
  }

  void addMaterial(const aiMaterial& source) {
    Material material{.name = source.GetName().C_Str(),
                      .texture = useOf(source, aiTextureType_DIFFUSE),
                      .normalMap = useOf(source, aiTextureType_NORMALS),
                      .emissionMap = useOf(source, aiTextureType_EMISSIVE)};
    // In these formats' editors a texture takes the place of its colour, which exporters leave at any value.
    aiColor3D color(1, 1, 1);
    if (material.texture.picture == kNone) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    aiColor3D emission(material.emissionMap.picture == kNone ? 0.0F : 1.0F);
    if (material.emissionMap.picture == kNone) source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    float opacity = 1;
    source.Get(AI_MATKEY_OPACITY, opacity);
    material.color = {color.r, color.g, color.b, std::clamp(opacity, 0.0F, 1.0F)};
    material.emission = {emission.r, emission.g, emission.b};
    if (opacity < 1 || source.GetTextureCount(aiTextureType_OPACITY) > 0) material.alpha = Alpha::Blend;
    model_.materials.push_back(std::move(material));
  }

  static Mesh meshFrom(const aiMesh& source) {
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
      mesh.positions.push_back(vectorFrom(source.mVertices[i]));
      if (source.HasNormals()) mesh.normals.push_back(vectorFrom(source.mNormals[i]));
      if (source.HasTextureCoords(0))
        mesh.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
      if (source.HasVertexColors(0)) {
        const aiColor4D& color = source.mColors[0][i];
        mesh.colors.push_back(Color{color.r, color.g, color.b, color.a}.bytes());
      }
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
      MorphTarget& target = mesh.targets.emplace_back(MorphTarget{shape->mName.C_Str()});
      for (unsigned i = 0; i < std::min(shape->mNumVertices, source.mNumVertices); ++i) {
        if (shape->HasPositions()) target.positions.push_back(vectorFrom(shape->mVertices[i]) - mesh.positions[i]);
        if (shape->HasNormals() && source.HasNormals()) {
          target.normals.push_back(vectorFrom(shape->mNormals[i]) - mesh.normals[i]);
        }
      }
    }
    if (source.HasBones()) mesh.influences = influencesFrom(source);
    return mesh;
  }

  /// A vertex that no bone holds follows the mesh's own node, which is the joint after the bones.
  static std::vector<Influences> influencesFrom(const aiMesh& source) {
    if (source.mNumBones >= limits::kBones) {
      refuse({}, fmt::format("more bones than the limit of {}", limits::kBones), ErrorCode::LimitExceeded);
    }
    std::vector<Influences> result(source.mNumVertices, {.joints = {static_cast<std::uint16_t>(source.mNumBones)}});
    for (unsigned bone = 0; bone < source.mNumBones; ++bone) {
      for (const aiVertexWeight& weight : std::span(source.mBones[bone]->mWeights, source.mBones[bone]->mNumWeights)) {
        if (weight.mVertexId >= result.size()) continue;
        keepIfStronger(result[weight.mVertexId], static_cast<std::uint16_t>(bone), weight.mWeight);
      }
    }
    for (Influences& influences : result) normalizeWeights(influences);
    return result;
  }

  [[nodiscard]] Index nodeNamed(std::string_view name) const {
    const auto found = nodes_.find(name);
    return found == nodes_.end() ? kNone : found->second;
  }

  void addPart(Index node, unsigned mesh) {
    const aiMesh& source = *scene_.mMeshes[mesh];
    if (model_.meshes[mesh].indices.empty()) return;
    Part part{source.mName.C_Str(), node, mesh, source.mMaterialIndex};
    if (source.HasBones()) {
      Skin skin;
      for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        skin.joints.push_back({nodeNamed(bone->mName.C_Str()), matrixFrom(bone->mOffsetMatrix)});
        if (skin.joints.back().node == kNone) refuse({}, fmt::format("there is no bone \"{}\"", bone->mName.C_Str()));
      }
      skin.joints.push_back({node});
      part.skin = append(model_.skins, std::move(skin));
    }
    std::vector<float>& weights = model_.nodes[node].morphWeights;
    weights.resize(std::max<std::size_t>(weights.size(), source.mNumAnimMeshes));
    model_.parts.push_back(std::move(part));
  }

  void addClip(const aiAnimation& animation) {
    const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    Clip clip{animation.mName.C_Str(), static_cast<float>(std::max(animation.mDuration, 0.0) / ticksPerSecond)};
    const auto add = [&](Index node, Property property, auto keys, auto addValue) {
      if (node == kNone || keys.empty()) return;
      Channel& channel = clip.channels.emplace_back(Channel{node, property});
      for (const auto& key : keys) {
        channel.times.push_back(static_cast<float>(key.mTime / ticksPerSecond));
        addValue(channel.values, key);
      }
    };
    const auto addVector = [](std::vector<float>& to, const aiVectorKey& key) {
      to.insert(to.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
    };
    const auto addRotation = [](std::vector<float>& to, const aiQuatKey& key) {
      to.insert(to.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    };
    for (const aiNodeAnim* track : std::span(animation.mChannels, animation.mNumChannels)) {
      const Index node = nodeNamed(track->mNodeName.C_Str());
      add(node, Property::Position, std::span(track->mPositionKeys, track->mNumPositionKeys), addVector);
      add(node, Property::Rotation, std::span(track->mRotationKeys, track->mNumRotationKeys), addRotation);
      add(node, Property::Scale, std::span(track->mScalingKeys, track->mNumScalingKeys), addVector);
    }
    for (const aiMeshMorphAnim* track : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
      // assimp names these tracks after their node, with "*" and a number appended.
      const std::string_view name = track->mName.C_Str();
      const Index node = nodeNamed(name.substr(0, name.rfind('*')));
      if (node == kNone || model_.nodes[node].morphWeights.empty()) continue;
      std::vector<float> weights = model_.nodes[node].morphWeights;
      add(node, Property::MorphWeights, std::span(track->mKeys, track->mNumKeys),
          [&weights](std::vector<float>& to, const aiMeshMorphKey& key) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
              if (key.mValues[i] < weights.size()) weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
            }
            to.insert(to.end(), weights.begin(), weights.end());
          });
    }
    model_.clips.push_back(std::move(clip));
  }

  const aiScene& scene_;
  std::string_view file_;
  Description model_;
  std::map<std::string, Index, std::less<>> nodes_, pictures_;
};

Description importFile(const Source& source, const std::string& name, const std::map<std::string, std::string>& files) {
  Assimp::Importer importer;
  importer.SetIOHandler(new ImportFiles(files));
  // Folded pivots leave one node for each of the artist's, so that joints keep their names.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
  if (scene == nullptr || scene->mRootNode == nullptr) refuse({}, std::string(trimmed(importer.GetErrorString())));
  return SceneConverter(*scene, source.path).convert();
}

}  // namespace

Description readObj(const Source& source) {
  CleanObj obj = cleanObj(source);
  Description model =
      importFile(source, "model.obj", {{"model.obj", std::move(obj.text)}, {std::string(kLibraryName), obj.materials}});
  model.format = "OBJ";
  model.nodes[0].name.clear();
  model.warnings = std::move(obj.warnings);
  return model;
}

Description readFbx(const Source& source) {
  const std::string_view bytes = asText(source.content);
  Description model = importFile(
      source, "model.fbx", {{"model.fbx", bytes.starts_with("Kaydara") ? std::string(bytes) : decodedText(bytes)}});
  model.format = "FBX";
  return model;
}

}  // namespace butai::model
