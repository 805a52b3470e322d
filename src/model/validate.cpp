#include "model/validate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/finite.hpp"
#include "butai/core/limits.hpp"

namespace butai::model {
namespace {

using butai::isFinite;

bool isFinite(const Influences& influences) {
  return std::isfinite(influences.weights[0] + influences.weights[1] + influences.weights[2] + influences.weights[3]);
}
bool isFinite(const Color& color) { return std::isfinite(color.r + color.g + color.b + color.a); }

/// One element of a model, to blame for what is found in it.
struct Subject {
  std::string_view kind;
  std::size_t number;
  std::string_view name;

  [[noreturn]] void fail(std::string cause) const {
    refuse(name.empty() ? fmt::format("{} {}", kind, number) : fmt::format("{} \"{}\"", kind, name), std::move(cause));
  }

  void index(std::size_t value, std::size_t count, std::string_view of) const {
    if (value >= count) fail(fmt::format("it uses {} {}, and there are {}", of, value, count));
  }

  template <class... Values>
  void finite(const Values&... values) const {
    if (!(isFinite(values) && ...)) fail("it holds a number that is not finite");
  }

  template <class T>
  void allFinite(const std::vector<T>& values) const {
    for (const T& value : values) finite(value);
  }

  template <class T>
  void perVertex(const std::vector<T>& values, const Mesh& mesh, std::string_view of) const {
    if (!values.empty() && values.size() != mesh.positions.size()) {
      fail(fmt::format("it has {} positions and {} {}", mesh.positions.size(), values.size(), of));
    }
    if constexpr (!std::is_same_v<T, Rgba8>) allFinite(values);
  }
};

/// Returns how many joints a skin needs for this mesh.
std::size_t checkMesh(const Subject& subject, const Mesh& mesh) {
  subject.allFinite(mesh.positions);
  subject.perVertex(mesh.normals, mesh, "normals");
  for (const MapSlot& map : kMaps) subject.perVertex(mesh.*map.uvs, mesh, "texture coordinates");
  subject.perVertex(mesh.colors, mesh, "colours");
  subject.perVertex(mesh.influences, mesh, "sets of weights");
  for (const MorphTarget& target : mesh.targets) {
    subject.perVertex(target.positions, mesh, "morphed positions");
    subject.perVertex(target.normals, mesh, "morphed normals");
  }
  if (mesh.indices.size() % 3 != 0) subject.fail(fmt::format("{} corners do not make triangles", mesh.indices.size()));
  for (const std::uint32_t vertex : mesh.indices) subject.index(vertex, mesh.positions.size(), "vertex");
  std::size_t joints = 0;
  for (const Influences& influences : mesh.influences) {
    joints = std::max<std::size_t>(joints, std::ranges::max(influences.joints) + 1U);
  }
  return joints;
}

void checkPart(const Subject& subject, const Part& part, const Description& model,
               std::span<const std::size_t> joints) {
  subject.index(part.node, model.nodes.size(), "node");
  subject.index(part.mesh, model.meshes.size(), "mesh");
  subject.index(part.material, model.materials.size(), "material");
  const Mesh& mesh = model.meshes[part.mesh];
  if (mesh.targets.size() > model.nodes[part.node].morphWeights.size()) {
    subject.fail("its node has fewer morph weights than its mesh has targets");
  }
  if (part.skin == kNone) return;
  subject.index(part.skin, model.skins.size(), "skin");
  if (mesh.influences.size() != mesh.positions.size()) subject.fail("it has a skin and no weights");
  if (joints[part.mesh] > 0) subject.index(joints[part.mesh] - 1, model.skins[part.skin].joints.size(), "joint");
}

void checkClip(const Subject& subject, const Clip& clip, const Description& model) {
  subject.finite(clip.duration);
  if (clip.duration < 0) subject.fail("its length is negative");
  for (const Channel& channel : clip.channels) {
    subject.index(channel.node, model.nodes.size(), "node");
    subject.allFinite(channel.times);
    subject.allFinite(channel.values);
    if (channel.times.empty()) subject.fail("a channel has no keys");
    if (!std::ranges::is_sorted(channel.times)) subject.fail("the times of its keys run backwards");
    const std::size_t perKey = widthOf(channel, model) * (channel.interpolation == Interpolation::Cubic ? 3 : 1);
    if (channel.values.size() != channel.times.size() * perKey) {
      subject.fail(fmt::format("{} keys need {} numbers, and there are {}", channel.times.size(),
                               channel.times.size() * perKey, channel.values.size()));
    }
  }
}

std::vector<Index> parentsFirst(const std::vector<Node>& nodes) {
  enum class Mark : std::uint8_t { New, Climbing, Placed };
  std::vector<Mark> marks(nodes.size(), Mark::New);
  std::vector<Index> order;
  for (Index start = 0; start < nodes.size(); ++start) {
    const auto first = static_cast<std::ptrdiff_t>(order.size());
    for (Index node = start; node != kNone && marks[node] != Mark::Placed; node = nodes[node].parent) {
      if (marks[node] == Mark::Climbing) Subject{"node", node, nodes[node].name}.fail("it is its own ancestor");
      marks[node] = Mark::Climbing;
      order.push_back(node);
    }
    std::reverse(order.begin() + first, order.end());
    std::for_each(order.begin() + first, order.end(), [&](Index node) { marks[node] = Mark::Placed; });
  }
  return order;
}

}  // namespace

void NumberBudget::spend(std::size_t numbers) {
  if (numbers > limits::kModelNumbers - spent_) {
    refuse({}, fmt::format("the model unpacks to more than the limit of {} numbers", limits::kModelNumbers),
           ErrorCode::LimitExceeded);
  }
  spent_ += numbers;
}

std::size_t widthOf(const Channel& channel, const Description& model) {
  if (channel.property == Property::MorphWeights) return model.nodes[channel.node].morphWeights.size();
  return channel.property == Property::Rotation ? 4 : 3;
}

std::vector<Index> validate(const Description& model) {
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const Node& node = model.nodes[i];
    const Subject subject{"node", i, node.name};
    if (node.parent != kNone) subject.index(node.parent, model.nodes.size(), "node");
    subject.finite(node.position, node.rotation, node.scale, node.sheared.value_or(Mat4(1)));
    subject.allFinite(node.morphWeights);
  }
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    const Material& material = model.materials[i];
    const Subject subject{"material", i, material.name};
    subject.finite(material.color, material.emission, material.glow, material.cutoff);
    for (const MapSlot& map : kMaps) {
      const TextureUse& use = material.*map.use;
      if (use.picture != kNone) subject.index(use.picture, model.pictures.size(), "picture");
    }
  }
  for (std::size_t i = 0; i < model.skins.size(); ++i) {
    const Subject subject{"skin", i, {}};
    if (model.skins[i].joints.size() > limits::kBones) {
      refuse(fmt::format("skin {}", i), fmt::format("more joints than the limit of {}", limits::kBones),
             ErrorCode::LimitExceeded);
    }
    for (const Joint& joint : model.skins[i].joints) {
      subject.index(joint.node, model.nodes.size(), "node");
      subject.finite(joint.inverseBind);
    }
  }
  std::vector<std::size_t> joints(model.meshes.size());
  for (std::size_t i = 0; i < joints.size(); ++i) joints[i] = checkMesh({"mesh", i, {}}, model.meshes[i]);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    checkPart({"part", i, model.parts[i].name}, model.parts[i], model, joints);
  }
  for (std::size_t i = 0; i < model.clips.size(); ++i) {
    checkClip({"animation", i, model.clips[i].name}, model.clips[i], model);
  }
  return parentsFirst(model.nodes);
}

}  // namespace butai::model
