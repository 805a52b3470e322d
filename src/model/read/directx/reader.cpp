// DirectX's X files, through assimp, which also turns them right-handed.

#include <algorithm>
#include <map>

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <assimp/Importer.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "model/read/influences.hpp"
#include "model/read/phong_material.hpp"

namespace butai::model {
namespace {

Vec3 vectorFrom(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Mat4 matrixFrom(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Direct3D's own rate is 4800, but many exporters that state none count frames.
double unstatedTickRate(const aiAnimation& animation) {
  constexpr double kDirect3DRate = 4800, kFrameRate = 30, kShortestFrame = kDirect3DRate / 60;
  for (const aiNodeAnim* track : std::span(animation.mChannels, animation.mNumChannels)) {
    for (unsigned i = 1; i < track->mNumRotationKeys; ++i) {
      const double gap = track->mRotationKeys[i].mTime - track->mRotationKeys[i - 1].mTime;
      if (gap > 0 && gap < kShortestFrame / 2) return kFrameRate;
    }
  }
  return animation.mDuration < kShortestFrame * 10 ? kFrameRate : kDirect3DRate;
}

/// assimp takes the comma of "1,0" for a decimal point, and names materials after lines that it counts unevenly.
std::string respeltForAssimp(std::string_view text) {
  std::string spaced;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\r\n") continue;
    const char c = text[i] == '\r' ? '\n' : text[i];
    spaced += c;
    quoted = c != '\n' && quoted != (c == '"');
    if (c == ',' && !quoted) spaced += ' ';
  }
  return spaced;
}

class SceneConverter {
 public:
  explicit SceneConverter(const aiScene& scene) : scene_(scene) {}

  Description convert() {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) addMaterial(*material);
    std::vector<const aiNode*> sources = {scene_.mRootNode};
    model_.nodes.emplace_back();
    for (Index i = 0; i < sources.size(); ++i) {
      model_.nodes[i].name = printable(sources[i]->mName.C_Str());
      model_.nodes[i].setTransform(matrixFrom(sources[i]->mTransformation));
      nodes_.emplace(sources[i]->mName.C_Str(), i);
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
  void addMaterial(const aiMaterial& source) {
    aiColor3D color(1, 1, 1), emission(0, 0, 0);
    float opacity = 1;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    source.Get(AI_MATKEY_OPACITY, opacity);
    PhongMaterial stated{{.name = printable(source.GetName().C_Str()),
                          .color = {color.r, color.g, color.b, opacity},
                          .emission = {emission.r, emission.g, emission.b}}};
    // assimp sorts a material's one texture by guesses from its name, though Direct3D shows it whatever it is called.
    for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_HEIGHT, aiTextureType_NORMALS,
                                     aiTextureType_SPECULAR, aiTextureType_AMBIENT, aiTextureType_EMISSIVE}) {
      aiString name;
      if (source.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) continue;
      // MikuMikuDance's accessories add a sphere map, as in "blade.png*shine.sph".
      const std::string stored = printable(name.C_Str()), file = stored.substr(0, stored.find('*'));
      if (path::extension(file) == ".sph" || path::extension(file) == ".spa") continue;
      stated.material.texture.picture = appendOnce(pictures_, file, model_.pictures, [&] { return Picture{file}; });
      break;
    }
    stated.addTo(model_);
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
    Part part{printable(source.mName.C_Str()), node, mesh, source.mMaterialIndex};
    if (source.HasBones()) {
      Skin skin;
      for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        skin.joints.push_back({nodeNamed(bone->mName.C_Str()), matrixFrom(bone->mOffsetMatrix)});
        if (skin.joints.back().node != kNone) continue;
        skin.joints.back() = {node};
        model_.warnings.push_back({.code = ErrorCode::UnknownName,
                                   .cause = fmt::format("there is no bone \"{}\"", printable(bone->mName.C_Str())),
                                   .remedy = "its vertices stay with their mesh"});
      }
      skin.joints.push_back({node});
      part.skin = append(model_.skins, std::move(skin));
    }
    model_.parts.push_back(std::move(part));
  }

  void addClip(const aiAnimation& animation) {
    const double ticksPerSecond =
        animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : unstatedTickRate(animation);
    Clip clip{printable(animation.mName.C_Str()),
              static_cast<float>(std::max(animation.mDuration, 0.0) / ticksPerSecond)};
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
    model_.clips.push_back(std::move(clip));
  }

  const aiScene& scene_;
  Description model_;
  std::map<std::string, Index, std::less<>> nodes_, pictures_;
};

}  // namespace

Description readDirectX(const Source& source) {
  const std::string stored = uncheckedText(asText(source.content));
  const bool isText = stored.size() > 12 && stored.substr(8, 4) == "txt ";
  const std::string content = isText ? respeltForAssimp(stored) : stored;
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFileFromMemory(content.data(), content.size(),
                                                     aiProcess_Triangulate | aiProcess_JoinIdenticalVertices, "x");
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw Failure({.cause = "this DirectX X file cannot be read: " + printable(trimmed(importer.GetErrorString())),
                   .remedy = "export it again from its editor, as glTF or FBX"});
  }
  Description model = SceneConverter(*scene).convert();
  model.format = "DirectX X";
  return model;
}

}  // namespace butai::model
