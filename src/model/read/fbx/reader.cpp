// Puts an FBX file's nodes, meshes and takes together as a model.

#include <algorithm>

#include "model/read/fbx/deformers.hpp"
#include "model/read/fbx/faces.hpp"

namespace butai::model {
namespace fbx {
namespace {

class SceneReader {
 public:
  explicit SceneReader(const Source& source)
      : document_(source),
        takes_(readTakes(document_)),
        nodes_(document_, takes_, model_),
        materials_(document_, source.path, model_) {}

  Description read() {
    model_.format = "FBX";
    model_.metersPerUnit = static_cast<float>(document_.settings().number("UnitScaleFactor", 1) / 100);
    for (const NodeTree::Entry& entry : nodes_.entries()) {
      // In version 6 a node holds its mesh itself.
      if ((*entry.object)["Vertices"]) addMesh(*entry.object, *entry.object, entry.node);
      for (const Object* geometry : entry.object->all("Geometry")) addMesh(*geometry, *entry.object, entry.node);
    }
    for (const Take& take : takes_) {
      Clip clip{take.name, static_cast<float>(take.stop - take.start)};
      nodes_.addChannels(take, clip);
      for (const auto& [node, shapes] : morphed_) shapes.addChannel(take, node, clip);
      // Exporters leave empty takes beside the real one.
      if (!clip.channels.empty()) model_.clips.push_back(std::move(clip));
    }
    return std::move(model_);
  }

 private:
  void addMesh(const Object& geometry, const Object& owner, Index node) {
    if (!geometry["PolygonVertexIndex"]) return;
    const Mat4 transform = geometricTransform(owner);
    SkinBinding binding = readSkin(document_, geometry, nodes_, node);
    BlendShapes shapes(document_, geometry);
    const std::vector<double> weights = morphed_.contains(node) ? std::vector<double>() : shapes.weightsAt({}, 0);

    // Nodes that show a mesh in the same way share it.
    const Use use{&geometry, owner.all("Material"), weights.size()};
    const auto known = uses_.find(use);
    const bool shared = known != uses_.end() && known->second.first == transform;
    std::vector<Part> parts = shared ? known->second.second : std::vector<Part>();
    if (!shared) {
      for (const FaceGroup& group : readFaces(document_, geometry, owner, transform, materials_)) {
        Mesh mesh = group.faces.mesh();
        if (!weights.empty()) mesh.targets = shapes.targets(group.faces.vertices(), transform);
        for (const Corner& vertex : group.faces.vertices()) {
          if (!binding.points.empty()) mesh.influences.push_back(binding.points[vertex.point]);
        }
        parts.push_back({.mesh = append(model_.meshes, std::move(mesh)), .material = group.material});
      }
      uses_.try_emplace(use, transform, parts);
    }

    const Index skin = binding.points.empty() ? kNone : append(model_.skins, std::move(binding.skin));
    for (Part& part : parts) {
      part.name = geometry.name.empty() ? owner.name : geometry.name;
      part.node = node;
      part.skin = skin;
      document_.budget().spend(sizeof(Part) + part.name.size());
      model_.parts.push_back(std::move(part));
    }
    if (weights.empty()) return;
    for (const double weight : weights) model_.nodes[node].morphWeights.push_back(static_cast<float>(weight));
    morphed_.emplace(node, std::move(shapes));
  }

  /// A geometry, its materials and its number of morph targets.
  using Use = std::tuple<const Object*, std::vector<const Object*>, std::size_t>;

  Description model_;
  Document document_;
  std::vector<Take> takes_;
  NodeTree nodes_;
  MaterialTable materials_;
  std::map<Use, std::pair<Mat4, std::vector<Part>>> uses_;
  std::map<Index, BlendShapes> morphed_;
};

}  // namespace
}  // namespace fbx

Description readFbx(const Source& source) { return fbx::SceneReader(source).read(); }

}  // namespace butai::model
