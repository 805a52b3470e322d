#pragma once

#include <map>
#include <vector>

#include "model/read/fbx/takes.hpp"

namespace butai::model::fbx {

/// Turns FBX's nodes into a model's, at rest and in each take.
///
/// Pivots, offsets and the turns before and after a rotation are folded into a node's position and rotation, so that
/// there is one node for each of the artist's. Only a node that must shed its parent's uneven scale gets a helper.
class NodeTree {
 public:
  /// Adds the nodes to the model, under a root that turns the file's axes to y up.
  NodeTree(Document& document, std::span<const Take> takes, Description& model);

  struct Entry {
    enum class Inheritance : std::uint8_t { AlongOwnAxes, Whole, WithoutParentScale };

    const Object* object = nullptr;
    Index parent = kNone;  ///< Among the entries.
    Index node = 0;
    Index helper = kNone;  ///< Holds its position, and undoes the parent's scale.

    glm::dvec3 translation{0}, angles{0}, scaling{1};
    glm::dvec3 rotationPivot{0}, rotationOffset{0}, scalingPivot{0}, scalingOffset{0};
    glm::dquat before{1, 0, 0, 0}, after{1, 0, 0, 0};
    std::size_t order = 0;
    Inheritance inheritance = Inheritance::Whole;
    bool evenScale = true;  ///< Whether what it passes on is always the same along all its axes.
  };

  /// Parents first.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// kNone for an object that is no node.
  [[nodiscard]] Index nodeOf(const Object* object) const;
  void addChannels(const Take& take, Clip& clip) const;

 private:
  void addEntry(const Object& object, Index parent, std::span<const Take> takes, Description& model);
  void addChannels(const Take& take, const Entry& entry, Clip& clip) const;
  [[nodiscard]] glm::dvec3 scaleAt(const Take& take, const Entry& entry, double time, bool ofHelper) const;
  [[nodiscard]] glm::dvec3 passedScale(const Take& take, const Entry& entry, double time) const;
  [[nodiscard]] bool followsParentScale(const Entry& entry) const;

  Document& document_;
  std::vector<Entry> entries_;
  std::map<const Object*, Index> nodes_;
};

/// What moves a node's mesh within the node, and not its children.
[[nodiscard]] Mat4 geometricTransform(const Object& node);

}  // namespace butai::model::fbx
