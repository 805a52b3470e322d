#include "model/joint_matching.hpp"

#include <algorithm>
#include <map>

#include "butai/core/internal/text.hpp"

namespace butai::model {
namespace {

std::string wholeName(std::string_view name) { return std::string(name); }

/// "mixamorig:Hips" and "Armature|Hips" give "Hips".
std::string withoutNamespace(std::string_view name) { return std::string(name.substr(name.find_last_of(":|") + 1)); }

/// Converters turn "mixamorig:Hips" into "mixamorig_Hips" or "mixamorigHips".
std::string withoutPunctuation(std::string_view name) {
  std::string letters = lowerAscii(name);
  std::erase_if(letters, [](char c) { return std::string_view(":|_-. ").find(c) != std::string_view::npos; });
  return letters;
}

/// A skinned mesh follows its joints and not its node, which often has the name of one of them.
std::vector<bool> holdersOfSkins(const Description& model) {
  std::vector<bool> holds(model.nodes.size());
  for (const Part& part : model.parts) holds[part.node] = holds[part.node] || part.skin != kNone;
  return holds;
}

/// The nodes above a skeleton that are no joints. Each format has its own, for its units and axes.
std::vector<bool> skeletonContainers(const Description& model) {
  std::vector<bool> above(model.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const Joint& joint : skin.joints) {
      for (Index node = model.nodes[joint.node].parent; node != kNone && !above[node];
           node = model.nodes[node].parent) {
        above[node] = true;
      }
    }
  }
  // What lies between joints belongs to the skeleton.
  std::vector<bool> isJoint(model.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const Joint& joint : skin.joints) isJoint[joint.node] = true;
  }
  for (Index start = 0; start < above.size(); ++start) {
    for (Index node = start; node != kNone && above[start]; node = model.nodes[node].parent) {
      if (isJoint[node]) above[start] = false;
    }
  }
  return above;
}

}  // namespace

std::vector<Index> matchJoints(const Description& model, const Description& source, const std::vector<bool>& moves) {
  std::vector<Index> matches(model.nodes.size(), kNone);
  std::vector<bool> modelDone = holdersOfSkins(model), sourceDone = holdersOfSkins(source);
  for (const auto keyOf : {wholeName, withoutNamespace, withoutPunctuation}) {
    std::map<std::string, std::array<std::vector<Index>, 2>> namesakes;
    for (Index i = 0; i < model.nodes.size(); ++i) {
      if (!modelDone[i]) namesakes[keyOf(model.nodes[i].name)][0].push_back(i);
    }
    for (Index i = 0; i < source.nodes.size(); ++i) {
      if (!sourceDone[i]) namesakes[keyOf(source.nodes[i].name)][1].push_back(i);
    }
    namesakes.erase("");
    for (auto& [name, sides] : namesakes) {
      auto& [own, other] = sides;
      if (other.size() > own.size()) std::ranges::stable_partition(other, [&](Index node) { return moves[node]; });
      for (std::size_t i = 0; i < std::min(own.size(), other.size()); ++i) {
        matches[own[i]] = other[i];
        modelDone[own[i]] = true;
        sourceDone[other[i]] = true;
      }
    }
  }
  const std::vector<bool> containers = skeletonContainers(model);
  for (Index i = 0; i < matches.size(); ++i) {
    if (matches[i] == kNone || moves[matches[i]]) continue;
    if (containers[i] || model.nodes[i].parent == kNone) matches[i] = kNone;
  }
  return matches;
}

}  // namespace butai::model
