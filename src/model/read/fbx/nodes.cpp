#include "model/read/fbx/nodes.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace butai::model::fbx {
namespace {

using NodeEntry = NodeTree::Entry;
using Inheritance = NodeEntry::Inheritance;

/// Angles in degrees. `order` is FBX's number for the order in which the axes apply.
glm::dquat turnOfAngles(glm::dvec3 angles, std::size_t order = 0) {
  constexpr std::array<std::array<int, 3>, 6> kOrders = {
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  glm::dquat turn(1, 0, 0, 0);
  for (const int axis : kOrders[order]) {
    glm::dvec3 direction(0);
    direction[axis] = 1;
    if (angles[axis] != 0) turn = glm::angleAxis(glm::radians(angles[axis]), direction) * turn;
  }
  return turn;
}

glm::dquat rotationAt(const Take& take, const NodeEntry& entry, double time) {
  // Layers mix angle by angle until one of them mixes whole rotations.
  const std::span<const LayerTrack> layers = take.tracksOf(entry.object, kRotation);
  auto layer = std::ranges::find_if(layers, [](const LayerTrack& track) { return track.composes && !track.isBase; });
  glm::dvec3 angles = layeredValue({layers.begin(), layer}, time, entry.angles);
  glm::dquat turn = turnOfAngles(angles, entry.order);
  for (; layer != layers.end(); ++layer) {
    const glm::dquat own = turnOfAngles(layer->at(time, layer->adds ? glm::dvec3(0) : angles), entry.order);
    const double weight = layer->weightAt(time);
    turn = layer->adds ? turn * glm::slerp(glm::dquat(1, 0, 0, 0), own, weight) : glm::slerp(turn, own, weight);
  }
  return entry.before * turn * entry.after;
}

glm::dvec3 ownScaleAt(const Take& take, const NodeEntry& entry, double time) {
  return layeredValue(take.tracksOf(entry.object, kScaling), time, entry.scaling);
}

bool hasPivots(const NodeEntry& entry) {
  return entry.rotationPivot != glm::dvec3(0) || entry.scalingPivot != glm::dvec3(0) ||
         entry.scalingOffset != glm::dvec3(0);
}

glm::dvec3 positionAt(const Take& take, const NodeEntry& entry, double time) {
  const glm::dvec3 moved =
      layeredValue(take.tracksOf(entry.object, kTranslation), time, entry.translation) + entry.rotationOffset;
  if (!hasPivots(entry)) return moved;
  const glm::dvec3 scaled = entry.scalingOffset + (entry.scalingPivot * (1.0 - ownScaleAt(take, entry, time)));
  return moved + entry.rotationPivot + (rotationAt(take, entry, time) * (scaled - entry.rotationPivot));
}

bool isEven(glm::dvec3 scale) {
  return std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-4 * std::abs(scale.x);
}

/// What is scaled to nothing stays so.
glm::dvec3 reciprocalOf(glm::dvec3 scale) {
  for (int axis = 0; axis < 3; ++axis) scale[axis] = std::abs(scale[axis]) > 1e-12 ? 1 / scale[axis] : 1;
  return scale;
}

/// One of an enumeration's values, or the first.
std::size_t choiceOf(double number, std::size_t count) {
  return number >= 0 && number < static_cast<double>(count) ? static_cast<std::size_t>(number) : 0;
}

Node uprightRoot(const Object& settings) {
  Mat4 axes(0);
  axes[3][3] = 1;
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto column = static_cast<int>(choiceOf(settings.number(name, row), 3));
    axes[column][row++] = settings.number(name + "Sign", 1) < 0 ? -1 : 1;
  }
  Node root{.name = "RootNode"};
  if (glm::determinant(axes) != 0) root.setTransform(axes);
  return root;
}

}  // namespace

Mat4 geometricTransform(const Object& node) {
  return glm::translate(Mat4(1), Vec3(node.vector("GeometricTranslation"))) *
         glm::mat4_cast(Quat(turnOfAngles(node.vector("GeometricRotation")))) *
         glm::scale(Mat4(1), Vec3(node.vector("GeometricScaling", 1)));
}

NodeTree::NodeTree(Document& document, std::span<const Take> takes, Description& model) : document_(document) {
  model.nodes.push_back(uprightRoot(document.settings()));
  const std::vector<const Object*> objects = document.all("Model");
  std::map<const Object*, std::vector<const Object*>> children;
  for (const Object* object : objects) {
    const Object* parent = nullptr;
    for (const Link& owner : object->owners) {
      if (owner.object->kind() == "Model" && owner.property.empty()) parent = owner.object;
    }
    children[parent].push_back(object);
  }
  for (const Object* object : children[nullptr]) addEntry(*object, kNone, takes, model);
  for (Index i = 0; i < entries_.size(); ++i) {
    for (const Object* object : children[entries_[i].object]) addEntry(*object, i, takes, model);
  }
  for (const Object* object : objects) {
    if (nodes_.contains(object)) continue;
    document.fail(*object->record, fmt::format("the parents of the node \"{}\" form a loop", object->name));
  }
}

void NodeTree::addEntry(const Object& object, Index parent, std::span<const Take> takes, Description& model) {
  Entry entry{.object = &object,
              .parent = parent,
              .translation = object.vector(kTranslation),
              .angles = object.vector(kRotation),
              .scaling = object.vector(kScaling, 1),
              .rotationPivot = object.vector("RotationPivot"),
              .rotationOffset = object.vector("RotationOffset"),
              .scalingPivot = object.vector("ScalingPivot"),
              .scalingOffset = object.vector("ScalingOffset")};
  if (object.number("RotationActive", 1) != 0 && object.number("RotationSpaceForLimitOnly") == 0) {
    entry.before = turnOfAngles(object.vector("PreRotation"));
    entry.after = glm::conjugate(turnOfAngles(object.vector("PostRotation")));
    entry.order = choiceOf(object.number("RotationOrder"), 6);
  }
  if (parent != kNone) entry.inheritance = static_cast<Inheritance>(choiceOf(object.number("InheritType", 1), 3));

  entry.evenScale = isEven(entry.scaling);
  document_.budget().spend(takes.size());
  for (const Take& take : takes) {
    const std::span<const LayerTrack> layers = take.tracksOf(&object, kScaling);
    if (layers.empty() || !entry.evenScale) continue;
    std::vector<Knot> knots = {{0}};
    take.addKnots(knots, layers, document_.budget());
    entry.evenScale = std::ranges::all_of(
        knots, [&](const Knot& knot) { return isEven(layeredValue(layers, take.start + knot.time, entry.scaling)); });
  }

  const Take rest;
  Node node{.name = object.name,
            .parent = parent == kNone ? 0 : entries_[parent].node,
            .position = Vec3(positionAt(rest, entry, 0)),
            .rotation = Quat(rotationAt(rest, entry, 0))};
  if (entry.inheritance != Inheritance::Whole && !entries_[parent].evenScale) {
    const Entry& above = entries_[parent];
    const bool carries = entry.inheritance == Inheritance::AlongOwnAxes || above.helper != kNone;
    entry.evenScale = entry.evenScale && !carries;
    entry.helper = append(model.nodes, {.name = object.name + " (unscaled)",
                                        .parent = node.parent,
                                        .position = std::exchange(node.position, Vec3(0)),
                                        .scale = Vec3(scaleAt(rest, entry, 0, true))});
    node.parent = entry.helper;
  }
  node.scale = Vec3(scaleAt(rest, entry, 0, false));
  nodes_[&object] = entry.node = append(model.nodes, std::move(node));
  entries_.push_back(entry);
}

Index NodeTree::nodeOf(const Object* object) const {
  const auto found = nodes_.find(object);
  return found == nodes_.end() ? kNone : found->second;
}

/// Its own scale, times what it took over from above along its own axes.
glm::dvec3 NodeTree::passedScale(const Take& take, const Entry& entry, double time) const {
  glm::dvec3 scale = ownScaleAt(take, entry, time);
  for (const Entry* each = &entry; each->inheritance != Inheritance::Whole; each = &entries_[each->parent]) {
    document_.budget().spend(1);
    if (each->inheritance == Inheritance::AlongOwnAxes) scale *= ownScaleAt(take, entries_[each->parent], time);
  }
  return scale;
}

glm::dvec3 NodeTree::scaleAt(const Take& take, const Entry& entry, double time, bool ofHelper) const {
  if (ofHelper) return reciprocalOf(passedScale(take, entries_[entry.parent], time));
  if (entry.helper != kNone) return passedScale(take, entry, time);
  const glm::dvec3 own = ownScaleAt(take, entry, time);
  return followsParentScale(entry) ? own * reciprocalOf(ownScaleAt(take, entries_[entry.parent], time)) : own;
}

bool NodeTree::followsParentScale(const Entry& entry) const {
  return entry.helper != kNone || entry.inheritance == Inheritance::WithoutParentScale;
}

void NodeTree::addChannels(const Take& take, Clip& clip) const {
  for (const Entry& entry : entries_) addChannels(take, entry, clip);
}

void NodeTree::addChannels(const Take& take, const Entry& entry, Clip& clip) const {
  using Tracks = std::vector<std::span<const LayerTrack>>;
  const auto add = [&](Index node, Property property, const Tracks& causes, const auto& valueAt) {
    document_.budget().spend(causes.size());
    if (std::ranges::all_of(causes, [](auto layers) { return layers.empty(); })) return;
    std::vector<Knot> knots;
    for (const auto layers : causes) take.addKnots(knots, layers, document_.budget());
    const Motion motion = [&](double time) {
      const auto value = valueAt(take.start + time);
      if constexpr (std::is_same_v<decltype(value), const glm::dquat>) {
        return std::vector{value.x, value.y, value.z, value.w};
      } else {
        return std::vector{value.x, value.y, value.z};
      }
    };
    clip.channels.push_back(
        sampledChannel(node, property, motion, std::move(knots), take.stop - take.start, document_.budget()));
  };
  const auto moves = take.tracksOf(entry.object, kTranslation), turns = take.tracksOf(entry.object, kRotation);
  Tracks scales = {take.tracksOf(entry.object, kScaling)};
  add(entry.helper != kNone ? entry.helper : entry.node, Property::Position,
      hasPivots(entry) ? Tracks{moves, turns, scales[0]} : Tracks{moves},
      [&](double time) { return positionAt(take, entry, time); });
  add(entry.node, Property::Rotation, {turns}, [&](double time) { return rotationAt(take, entry, time); });

  for (const Entry* each = &entry; followsParentScale(entry) && each->inheritance != Inheritance::Whole;) {
    each = &entries_[each->parent];
    scales.push_back(take.tracksOf(each->object, kScaling));
    if (entry.helper == kNone) break;
  }
  add(entry.node, Property::Scale, scales, [&](double time) { return scaleAt(take, entry, time, false); });
  if (entry.helper != kNone) {
    add(entry.helper, Property::Scale, scales, [&](double time) { return scaleAt(take, entry, time, true); });
  }
}

}  // namespace butai::model::fbx
