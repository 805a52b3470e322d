#include "model/clip_transfer.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "model/compiled.hpp"
#include "model/joint_matching.hpp"
#include "model/key_sampling.hpp"
#include "model/validate.hpp"

namespace butai::model {
namespace {

Mat4 localMatrixOf(const Node& node) {
  return node.sheared.value_or(glm::translate(Mat4(1), node.position) * glm::mat4_cast(glm::normalize(node.rotation)) *
                               glm::scale(Mat4(1), node.scale));
}

/// From a node's space at rest to that of an ancestor, or with kNone the model's.
Mat4 restMatrixOf(const Description& model, Index node, Index ancestor = kNone) {
  Mat4 matrix(1);
  for (; node != ancestor && node != kNone; node = model.nodes[node].parent) {
    matrix = localMatrixOf(model.nodes[node]) * matrix;
  }
  return matrix;
}

bool isNearlyIdentity(const Mat4& matrix) {
  float stray = 0;
  for (int column = 0; column < 4; ++column) stray += glm::distance(matrix[column], Mat4(1)[column]);
  return stray < 1e-5F;
}

/// A channel of a position, rotation or scale, as it plays.
Vec4 channelValueAt(const Channel& channel, double time) {
  const bool isRotation = channel.property == Property::Rotation, cubic = channel.interpolation == Interpolation::Cubic;
  const auto stored = [&](std::size_t key, std::size_t run) {
    const float* at = &channel.values[(cubic ? (3 * key) + run : key) * (isRotation ? 4 : 3)];
    return Vec4(at[0], at[1], at[2], isRotation ? at[3] : 0);
  };
  const auto& times = channel.times;
  const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  if (next == 0) return stored(0, 1);
  if (next == times.size() || channel.interpolation == Interpolation::Step) return stored(next - 1, 1);
  const float length = times[next] - times[next - 1];
  const auto t = static_cast<float>((time - times[next - 1]) / length);
  Vec4 a = stored(next - 1, 1), b = stored(next, 1);
  if (cubic) {
    return glm::mix(a, b, t * t * (3 - (2 * t))) +
           (((stored(next - 1, 2) * (1 - t)) - (stored(next, 0) * t)) * (length * t * (1 - t)));
  }
  if (!isRotation) return glm::mix(a, b, t);
  a = unitRotation(a);
  b = unitRotation(b);
  const Quat turn = glm::slerp(Quat(a.w, a.x, a.y, a.z), Quat(b.w, b.x, b.y, b.z), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

Node posedNode(const Node& rest, std::span<const Channel* const> channels, double time) {
  Node node{.position = rest.position, .rotation = rest.rotation, .scale = rest.scale};
  if (channels[0] != nullptr) node.position = Vec3(channelValueAt(*channels[0], time));
  if (channels[1] != nullptr) {
    const Vec4 turn = channelValueAt(*channels[1], time);
    node.rotation = Quat(turn.w, turn.x, turn.y, turn.z);
  }
  if (channels[2] != nullptr) node.scale = Vec3(channelValueAt(*channels[2], time));
  if (std::ranges::count(channels.first(3), nullptr) == 3) node.sheared = rest.sheared;
  return node;
}

std::vector<double> numbersOfProperty(const Node& node, Property property) {
  if (property == Property::Rotation) {
    const glm::dquat turn = glm::normalize(glm::dquat(node.rotation));
    return {turn.x, turn.y, turn.z, turn.w};
  }
  const Vec3 vector = property == Property::Position ? node.position : node.scale;
  return {vector.x, vector.y, vector.z};
}

bool holdsOnly(const Channel& channel, const std::vector<double>& value) {
  const auto isNear = [&](double sign) {
    return std::ranges::equal(channel.values, value, [sign](float a, double b) {
      return std::abs(a - (sign * b)) <= 1e-4 * (1 + std::abs(b));
    });
  };
  return isNear(1) || (channel.property == Property::Rotation && isNear(-1));
}

float medianOf(std::vector<float> numbers) {
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 2];
}

/// The morph targets of the parts on a node.
std::span<const MorphTarget> targetsOn(const Description& model, Index node) {
  const auto part = std::ranges::find(model.parts, node, &Part::node);
  return part == model.parts.end() ? std::span<const MorphTarget>() : model.meshes[part->mesh].targets;
}

}  // namespace

ClipTransfer::ClipTransfer(const Description& model, const Description& source)
    : model_(model), source_(source), isAnimated_(source.nodes.size()), isUsed_(source.nodes.size()) {
  for (const Clip& clip : source.clips) {
    for (const Channel& channel : clip.channels) {
      const bool cubic = channel.interpolation == Interpolation::Cubic;
      const std::size_t step = widthOf(channel, source) * (cubic ? 3 : 1);
      for (std::size_t i = step; i < channel.values.size() && channel.property != Property::MorphWeights; ++i) {
        if (std::abs(channel.values[i] - channel.values[i % step]) > 1e-5F) isAnimated_[channel.node] = true;
      }
    }
  }
  // Walks up the trees cost their depth for each node, which only a hostile file makes large.
  for (const Description* each : {&model, &source}) {
    for (const Node& node : each->nodes) {
      for (Index above = node.parent; above != kNone; above = each->nodes[above].parent) budget_.spend(16);
    }
  }
  matches_ = matchJoints(model, source, isAnimated_);
  for (Index node = 0; node < matches_.size(); ++node) {
    if (matches_[node] != kNone) addJointPath(node);
  }
  measureSkeletons();
}

void ClipTransfer::addJointPath(Index node) {
  Index anchor = model_.nodes[node].parent;
  while (anchor != kNone && matches_[anchor] == kNone) anchor = model_.nodes[anchor].parent;
  JointPath joint{node, anchor == kNone, glm::inverse(restMatrixOf(model_, model_.nodes[node].parent, anchor))};
  // A node under one that is scaled to nothing cannot be placed.
  if (!std::isfinite(glm::determinant(joint.before))) return;
  for (Index each = matches_[node]; each != kNone; each = source_.nodes[each].parent) joint.down.push_back(each);
  for (Index each = joint.isTop ? kNone : matches_[anchor]; each != kNone; each = source_.nodes[each].parent) {
    joint.up.push_back(each);
  }
  while (!joint.up.empty() && joint.down.size() > 1 && joint.up.back() == joint.down.back()) {
    joint.up.pop_back();
    joint.down.pop_back();
  }
  for (const Index each : joint.down) isUsed_[each] = true;
  joints_.push_back(std::move(joint));
}

/// Files misstate their units, and converters move them between nodes, so the bones themselves are compared.
void ClipTransfer::measureSkeletons() {
  std::vector<float> world, local;
  for (const JointPath& joint : joints_) {
    if (joint.isTop || !joint.up.empty()) continue;
    Index anchor = model_.nodes[joint.node].parent;
    while (matches_[anchor] == kNone) anchor = model_.nodes[anchor].parent;
    const auto lengths = [](const Description& model, Index node, Index above) {
      const Vec3 bone(restMatrixOf(model, node, above)[3]);
      return Vec2(glm::length(glm::mat3(restMatrixOf(model, above)) * bone), glm::length(bone));
    };
    const Vec2 ratio = lengths(model_, joint.node, anchor) / lengths(source_, matches_[joint.node], matches_[anchor]);
    if (!std::isnormal(ratio.x) || !std::isnormal(ratio.y)) continue;
    world.push_back(ratio.x);
    local.push_back(ratio.y);
  }
  constexpr std::size_t kEnoughBones = 3;
  if (world.size() >= kEnoughBones) {
    worldRatio_ = medianOf(world);
    localRatio_ = medianOf(local);
    const auto agree =
        std::ranges::count_if(local, [&](float each) { return std::abs((each / localRatio_) - 1) < 0.01F; });
    sameProportions_ = static_cast<std::size_t>(agree) * 4 >= local.size() * 3;
  } else if (!joints_.empty()) {
    const float stated = source_.metersPerUnit / model_.metersPerUnit;
    worldRatio_ = std::isnormal(stated) && stated > 0 ? stated : 1;
    const auto size = [](const Description& model, Index node) {
      return std::cbrt(std::abs(glm::determinant(restMatrixOf(model, node))));
    };
    const Index node = joints_[0].node;
    const float inner = worldRatio_ * size(source_, matches_[node]) / size(model_, node);
    // Only what comes near a change of unit is taken for one, since a file's rest pose may be any moment of its clip.
    localRatio_ = std::isnormal(inner) && (inner > 20 || inner < 0.05F) ? inner : 1;
  }
  for (float* ratio : {&worldRatio_, &localRatio_}) {
    if (std::abs(*ratio - 1) < 1e-3F) *ratio = 1;
  }
}

Node ClipTransfer::poseOf(const JointPath& joint, std::span<const NodeChannels> channels, double time) const {
  const auto product = [&](std::span<const Index> nodes) {
    Mat4 matrix(1);
    for (const Index node : nodes)
      matrix = localMatrixOf(posedNode(source_.nodes[node], channels[node], time)) * matrix;
    return matrix;
  };
  Node node = posedNode(source_.nodes[joint.down[0]], channels[joint.down[0]], time);
  node.position *= localRatio_;
  const Mat4 between = glm::inverse(product(joint.up)) * product(std::span(joint.down).subspan(1));
  const Mat4 above = joint.before * glm::scale(Mat4(1), Vec3(joint.isTop ? worldRatio_ : localRatio_)) * between *
                     glm::scale(Mat4(1), Vec3(1 / localRatio_));
  // Without a matrix, scales of zero and mirrors come through as they were keyed.
  if (!isNearlyIdentity(above) && std::isfinite(glm::determinant(above)))
    node.setTransform(above * localMatrixOf(node));
  return node;
}

void ClipTransfer::addChannels(const JointPath& joint, std::span<const NodeChannels> channels, Clip& clip) {
  for (const Property property : {Property::Position, Property::Rotation, Property::Scale}) {
    std::vector<Knot> knots;
    const auto addKnots = [&](const Channel* channel) {
      for (std::size_t i = 0; channel != nullptr && i < channel->times.size(); ++i) {
        const bool doubled = i > 0 && channel->times[i] == channel->times[i - 1];
        knots.push_back({channel->times[i], doubled || channel->interpolation == Interpolation::Step});
      }
    };
    const Channel* own = channels[joint.down[0]][static_cast<std::size_t>(property)];
    addKnots(own);
    for (const std::span<const Index> nodes : {std::span(joint.up), std::span(joint.down).subspan(1)}) {
      for (const Index node : nodes) std::for_each_n(channels[node].begin(), 3, addKnots);
    }
    const Motion motion = [&](double time) {
      budget_.spend(joint.up.size() + joint.down.size());
      return numbersOfProperty(poseOf(joint, channels, time), property);
    };
    Channel channel = sampledChannel(joint.node, property, motion, std::move(knots), clip.duration, budget_);
    if (channel.times.size() == 1) {
      // A character of other proportions keeps the lengths of its own bones.
      if (property == Property::Position && !joint.isTop && !sameProportions_) continue;
      // What the clip leaves alone is left to lower tracks, unless its file holds it in another pose.
      if (own == nullptr && holdsOnly(channel, numbersOfProperty(model_.nodes[joint.node], property))) continue;
    }
    clip.channels.push_back(std::move(channel));
  }
}

void ClipTransfer::addMorphChannel(const Channel& channel, Clip& clip) {
  const auto node = std::ranges::find_if(model_.nodes, [&](const Node& each) {
    return !each.morphWeights.empty() && each.name == source_.nodes[channel.node].name;
  });
  if (node == model_.nodes.end()) return;
  Channel moved{static_cast<Index>(node - model_.nodes.begin()), channel.property, channel.interpolation,
                channel.times};
  const std::span<const MorphTarget> own = targetsOn(model_, moved.node), theirs = targetsOn(source_, channel.node);
  const std::size_t width = widthOf(channel, source_), ownWidth = node->morphWeights.size();
  const bool cubic = channel.interpolation == Interpolation::Cubic;
  const std::size_t runs = channel.times.size() * (cubic ? 3 : 1);
  budget_.spend(runs * ownWidth);
  moved.values.resize(runs * ownWidth);
  for (std::size_t i = 0; i < ownWidth; ++i) {
    // Targets with no names go by their order.
    std::size_t from = i;
    if (i < own.size() && !own[i].name.empty()) {
      const auto namesake = std::ranges::find(theirs, own[i].name, &MorphTarget::name);
      from = namesake == theirs.end() ? width : static_cast<std::size_t>(namesake - theirs.begin());
    }
    for (std::size_t run = 0; run < runs; ++run) {
      const float rest = cubic && run % 3 != 1 ? 0 : node->morphWeights[i];
      moved.values[(run * ownWidth) + i] = from < width ? channel.values[(run * width) + from] : rest;
    }
  }
  clip.channels.push_back(std::move(moved));
}

Clip ClipTransfer::transferred(const Clip& clip) {
  Clip result{clip.name, clip.duration};
  std::vector<NodeChannels> channels(source_.nodes.size());
  for (const Channel& channel : clip.channels) {
    channels[channel.node][static_cast<std::size_t>(channel.property)] = &channel;
    if (channel.property == Property::MorphWeights) addMorphChannel(channel, result);
  }
  for (const JointPath& joint : joints_) addChannels(joint, channels, result);
  return result;
}

std::vector<std::string_view> ClipTransfer::animatedNames(bool used) const {
  std::vector<std::string_view> names;
  for (Index node = 0; node < isAnimated_.size(); ++node) {
    if (isAnimated_[node] && isUsed_[node] == used) names.emplace_back(source_.nodes[node].name);
  }
  return names;
}

}  // namespace butai::model
