#include "butai/model/prototype.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "model/compiled.hpp"
#include "model/names.hpp"
#include "model/validate.hpp"

namespace butai::model {
namespace {

void compileRestPose(Compiled& model) {
  const std::vector<Node>& nodes = model.description.nodes;
  std::vector<float>& pose = model.restPose;
  model.blocks = (nodes.size() + kLanes - 1) / kLanes;
  pose.resize(model.blocks * kBlockFloats);
  const Node padding;
  for (Index i = 0; i < model.blocks * kLanes; ++i) {
    const Node& node = i < nodes.size() ? nodes[i] : padding;
    const Vec4 turn = unitRotation({node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w});
    std::size_t row = 0;
    for (const float number : {node.position.x, node.position.y, node.position.z, turn.x, turn.y, turn.z, turn.w,
                               node.scale.x, node.scale.y, node.scale.z}) {
      pose[poseOffset(i, row++)] = number;
    }
    model.weightOffsets.push_back(pose.size());
    pose.insert(pose.end(), node.morphWeights.begin(), node.morphWeights.end());
    if (node.sheared) model.shearedNodes.push_back(i);
  }
  pose.resize((pose.size() + kLanes - 1) / kLanes * kLanes);
}

void compileSkins(Compiled& model) {
  for (const Skin& skin : model.description.skins) {
    model.skinOffsets.push_back((model.blocks * kLanes) + model.jointNodes.size());
    for (const Joint& joint : skin.joints) {
      model.jointNodes.push_back(joint.node);
      model.inverseBinds.push_back(MatrixRows::from(Affine3::from(joint.inverseBind)));
    }
  }
}

MeshExtent extentOf(const Mesh& mesh) {
  MeshExtent extent;
  for (const Vec3 position : mesh.positions) extent.whole.add(position);
  for (const MorphTarget& target : mesh.targets) {
    Vec3& reach = extent.morphReach.emplace_back(0);
    for (const Vec3 offset : target.positions) reach = glm::max(reach, glm::abs(offset));
  }
  std::map<Index, Box> boxes;
  for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
    const auto& [joints, weights] = mesh.influences[vertex];
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    if (std::ranges::min(weights) < 0 || std::abs(sum - 1) > 1e-4F) return extent;
    for (std::size_t i = 0; i < 4; ++i) {
      if (weights[i] > 0) boxes[joints[i]].add(mesh.positions[vertex]);
    }
  }
  extent.byJoint.assign(boxes.begin(), boxes.end());
  return extent;
}

template <class Named>
Result<Index> findIn(const std::vector<Named>& list, std::string_view kind, NameOrIndex wanted,
                     const Description& model) {
  const auto named = [&] { return std::ranges::find(list, wanted.name, &Named::name) - list.begin(); };
  const std::size_t index = wanted.index ? *wanted.index : static_cast<std::size_t>(named());
  if (index < list.size()) return static_cast<Index>(index);
  std::vector<std::string_view> names;
  names.reserve(list.size());
  for (const Named& element : list) names.push_back(element.name);
  return failure(notAmong(kind, wanted, names, model));
}

}  // namespace

Error notAmong(std::string_view kind, NameOrIndex wanted, const std::vector<std::string_view>& names,
               const Description& model) {
  Error error = wanted.index
                    ? Error{.code = ErrorCode::UnknownName,
                            .cause = fmt::format("no {} number {}: there are {}", kind, *wanted.index, names.size())}
                    : unknownName(kind, wanted.name, names);
  error.file = model.file;
  return error;
}

Prototype::Prototype() : compiled_(std::make_shared<const Compiled>()) {}

Result<Prototype> Prototype::create(Description description) {
  const std::string file = description.file;
  return guarded(file, [&] {
    const std::vector<Index> order = validate(description);
    auto model = std::make_shared<Compiled>(Compiled{std::move(description)});
    Description& checked = model->description;
    compileRestPose(*model);
    compileSkins(*model);
    for (const Index node : order) {
      if (checked.nodes[node].parent != kNone) model->links.push_back({node, checked.nodes[node].parent});
    }
    for (Clip& clip : checked.clips) {
      if (clip.name.empty()) clip.name = fmt::format("animation_{}", model->clips.size());
      model->clips.push_back(compileClip(clip, *model));
    }
    for (const Mesh& mesh : checked.meshes) model->extents.push_back(extentOf(mesh));
    for (const Part& part : checked.parts) model->triangles += checked.meshes[part.mesh].indices.size() / 3;
    return Prototype(std::move(model));
  });
}

const Description& Prototype::description() const { return compiled_->description; }

std::size_t Prototype::triangleCount() const { return compiled_->triangles; }

Result<Index> Prototype::findClip(NameOrIndex clip) const {
  return findIn(description().clips, "animation", clip, description());
}

Result<Index> Prototype::findNode(NameOrIndex node) const {
  return findIn(description().nodes, "joint", node, description());
}

Result<Index> Prototype::findMaterial(NameOrIndex material) const {
  return findIn(description().materials, "material", material, description());
}

}  // namespace butai::model
