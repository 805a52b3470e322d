#include "model/read/fbx/deformers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "model/read/influences.hpp"

namespace butai::model::fbx {

SkinBinding readSkin(Document& document, const Object& geometry, const NodeTree& nodes, Index node) {
  SkinBinding binding;
  const Object* skin = geometry.first("Skin");
  if (skin == nullptr) return binding;
  const std::size_t points = geometry["Vertices"].numbers.size() / 3;
  document.budget().spend((points * 6) + skin->members.size());
  binding.points.resize(points);
  std::vector<Joint>& joints = binding.skin.joints;
  for (const Object* cluster : skin->all("Cluster")) {
    const Index bone = nodes.nodeOf(cluster->first("Model"));
    const Record &indices = (*cluster)["Indexes"], &weights = (*cluster)["Weights"];
    const Record& transform = (*cluster)["Transform"];
    if (bone == kNone || transform.numbers.size() != 16) continue;
    if (joints.size() + 1 >= limits::kBones) {
      document.fail(*skin->record, fmt::format("more bones than the limit of {}", limits::kBones),
                    ErrorCode::LimitExceeded);
    }
    document.budget().spend(indices.numbers.size() + 16);
    for (std::size_t i = 0; i < indices.numbers.size(); ++i) {
      // A mesh that lost points after binding leaves their weights behind.
      if (!(indices.numbers[i] >= 0 && indices.numbers[i] < static_cast<double>(points))) continue;
      keepIfStronger(binding.points[static_cast<std::size_t>(indices.numbers[i])],
                     static_cast<std::uint16_t>(joints.size()), static_cast<float>(weights.number(i)));
    }
    // This is from the mesh to the bone as they were bound, wherever either has been moved since.
    Mat4& matrix = joints.emplace_back(Joint{bone}).inverseBind;
    for (int i = 0; i < 16; ++i)
      matrix[i / 4][i % 4] = static_cast<float>(transform.number(static_cast<std::size_t>(i)));
  }
  if (joints.empty()) return {};
  for (Influences& influences : binding.points) {
    if (influences.weights == Influences().weights) influences.joints[0] = static_cast<std::uint16_t>(joints.size());
    normalizeWeights(influences);
  }
  joints.push_back({node});
  return binding;
}

BlendShapes::BlendShapes(Document& document, const Object& geometry) : document_(&document) {
  const auto addShape = [&](const Record& record, std::string name, double percent) {
    document.budget().spend(sizeof(Shape) + name.size());
    sliders_.back().shapes.push_back({&record, std::move(name), percent});
  };
  // Version 6 keeps shapes within the mesh, each with a property of its name.
  for (const Record& record : geometry.record->children) {
    if (record.name != "Shape") continue;
    sliders_.push_back({&geometry, record.text(), geometry.number(record.text()), {}});
    addShape(record, printable(record.text()), 100);
  }
  for (const Object* deformer : geometry.all("BlendShape")) {
    for (const Object* channel : deformer->all("BlendShapeChannel")) {
      document.budget().spend(sizeof(Slider));
      const double rest = channel->ownProperty("DeformPercent").number(0, (*channel)["DeformPercent"].number());
      sliders_.push_back({channel, "DeformPercent", rest, {}});
      const std::vector<const Object*> shapes = channel->all("Shape");
      for (std::size_t i = 0; i < shapes.size(); ++i) {
        // Blender fills the list of a lone shape with a weight for each point.
        const double percent = shapes.size() == 1 ? 100 : (*channel)["FullWeights"].number(i, 100);
        addShape(*shapes[i]->record,
                 i + 1 == shapes.size() ? channel->name : fmt::format("{} at {}%", channel->name, percent), percent);
      }
    }
  }
}

std::vector<MorphTarget> BlendShapes::targets(std::span<const Corner> vertices, const Mat4& transform) const {
  std::multimap<double, std::size_t> atPoint;
  for (std::size_t i = 0; i < vertices.size() && !sliders_.empty(); ++i) atPoint.emplace(vertices[i].point, i);
  const auto offsets = [&](const Record& indices, const Record& stored, const glm::mat3& turn) {
    std::vector<Vec3> result;
    document_->budget().spend(indices.numbers.size());
    for (std::size_t i = 0; i < indices.numbers.size(); ++i) {
      const Vec3 offset = turn * Vec3(stored.number(3 * i), stored.number((3 * i) + 1), stored.number((3 * i) + 2));
      if (!(glm::length(offset) > 0 && indices.numbers[i] >= 0)) continue;
      for (auto [each, end] = atPoint.equal_range(indices.numbers[i]); each != end; ++each) {
        document_->budget().spend(result.empty() ? vertices.size() * 3 : 1);
        result.resize(vertices.size(), Vec3(0));
        result[each->second] = offset;
      }
    }
    return result;
  };
  std::vector<MorphTarget> result;
  for (const Slider& slider : sliders_) {
    for (const auto& [record, name, percent] : slider.shapes) {
      document_->budget().spend(sizeof(MorphTarget) + name.size());
      const Record& indices = (*record)["Indexes"];
      result.push_back({name, offsets(indices, (*record)["Vertices"], glm::mat3(transform)),
                        offsets(indices, (*record)["Normals"], glm::transpose(glm::inverse(glm::mat3(transform))))});
    }
  }
  return result;
}

std::vector<double> BlendShapes::weightsAt(const Take& take, double time) const {
  std::vector<double> weights;
  for (const auto& [owner, property, rest, shapes] : sliders_) {
    if (shapes.empty()) continue;
    const double value = layeredValue(take.tracksOf(owner, property), time, glm::dvec3(rest)).x;
    // The slider's stops are its shapes, with the plain mesh among them at 0. Past the outer ones it goes on straight.
    const auto plain = static_cast<std::size_t>(std::ranges::count_if(shapes, [](auto& s) { return s.percent < 0; }));
    const auto stop = [&, &list = shapes](std::size_t i) {
      return i == plain ? 0 : list[i - (i > plain ? 1 : 0)].percent;
    };
    std::size_t low = 0;
    while (low + 1 < shapes.size() && value > stop(low + 1)) ++low;
    const double share = stop(low + 1) != stop(low) ? (value - stop(low)) / (stop(low + 1) - stop(low)) : 0;
    for (std::size_t i = 0; i <= shapes.size(); ++i) {
      if (i != plain) weights.push_back(i == low ? 1 - share : (i == low + 1 ? share : 0));
    }
  }
  return weights;
}

void BlendShapes::addChannel(const Take& take, Index node, Clip& clip) const {
  std::vector<Knot> knots;
  bool keyed = false;
  document_->budget().spend(sliders_.size());
  for (const Slider& slider : sliders_) {
    const std::span<const LayerTrack> layers = take.tracksOf(slider.owner, slider.property);
    keyed = keyed || (!layers.empty() && !slider.shapes.empty());
    take.addKnots(knots, layers, document_->budget());
  }
  if (!keyed) return;
  const Motion motion = [&](double time) { return weightsAt(take, take.start + time); };
  clip.channels.push_back(sampledChannel(node, Property::MorphWeights, motion, std::move(knots), take.stop - take.start,
                                         document_->budget()));
}

}  // namespace butai::model::fbx
