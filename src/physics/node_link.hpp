#pragma once

#include <optional>

#include <glm/gtc/quaternion.hpp>

#include "butai/scene/node.hpp"

namespace butai::physics {

/// Whether a vector is finite, and small enough that Jolt can square it.
[[nodiscard]] inline bool isInRange(Vec3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e12F; }

/// Where a body is, in its layer's space.
struct Pose {
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};

  [[nodiscard]] Pose toward(const Pose& other, float share) const;
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Reads a body's pose from its node, and writes it back.
class NodeLink {
 public:
  NodeLink(Ref<Node> node, bool planar) : node_(std::move(node)), planar_(planar) {}

  [[nodiscard]] const Ref<Node>& node() const { return node_; }

  /// Nothing while the node's transform is not finite.
  [[nodiscard]] std::optional<Pose> read();
  /// From the node's space to that of a body at `pose`: its scale, and a turn out of the plane.
  [[nodiscard]] Affine3 toBody(const Pose& pose) const;

  /// Whether the game has set these since the last `read` or `write`.
  [[nodiscard]] bool wasMoved() const { return node_->position3() != position_; }
  [[nodiscard]] bool wasTurned() const { return node_->rotation3() != rotation_; }
  void write(const Pose& pose, bool turns);

 private:
  [[nodiscard]] Affine3 outerTransform() const;

  Ref<Node> node_;
  bool planar_;
  Quat outOfPlane_{1, 0, 0, 0};  ///< The node's turn against a planar body's.
  Vec3 position_{0};
  Vec3 rotation_{0};
  /// The last pose that passed either way, with the parent's transform then: nothing is written while both stay.
  Pose pose_;
  Affine3 outer_;
};

}  // namespace butai::physics
