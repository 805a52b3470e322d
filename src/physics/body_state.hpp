#pragma once

#include "physics/jolt.hpp"
// After jolt.hpp.
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>

#include "butai/physics/physics.hpp"
#include "physics/node_link.hpp"

namespace butai::physics {

enum class BodyKind : std::uint8_t { Dynamic, Kinematic, Static, Trigger, Walker };

/// Jolt's object layers, each of which is a broad-phase layer too.
enum ObjectLayer : std::uint8_t { StillLayer, MovingLayer, TriggerLayer, LayerCount };

/// What only a walker has. Lengths are in metres.
struct Walking {
  JPH::Ref<JPH::CharacterVirtual> character;
  JPH::Vec3 wanted = JPH::Vec3::sZero();
  JPH::Vec3 carried = JPH::Vec3::sZero();  ///< Its velocity apart from walking: the ground's, or that of a fall.
  JPH::Vec3 actual = JPH::Vec3::sZero();
  float stepHeight = 0;
  float gravityScale = 1;
  bool launched = false;  ///< It is rising, so ground that it touches does not hold it.
};

/// What the handles to one body share.
struct BodyState : std::enable_shared_from_this<BodyState> {
  /// Shared, so that a running one outlasts its body.
  using Handlers = std::vector<std::shared_ptr<std::function<void(const Contact&)>>>;

  BodyState(NodeLink nodeLink, BodyKind bodyKind, CollisionGroups bodyGroups)
      : link(std::move(nodeLink)), kind(bodyKind), groups(bodyGroups) {}

  [[nodiscard]] static BodyState& of(JPH::uint64 userData) {
    return *reinterpret_cast<BodyState*>(userData);  // NOLINT(performance-no-int-to-ptr): Jolt's way.
  }
  [[nodiscard]] JPH::uint64 userData() { return reinterpret_cast<JPH::uint64>(this); }
  [[nodiscard]] Body handle() {
    Body made;
    made.state_ = shared_from_this();
    return made;
  }
  [[nodiscard]] bool alive() const { return world != nullptr && owner && link.node(); }
  [[nodiscard]] bool movesItsNode() const { return kind == BodyKind::Dynamic || kind == BodyKind::Walker; }
  [[nodiscard]] bool meets(const BodyState& other) const {
    return (groups.in & other.groups.meets) != 0 && (other.groups.in & groups.meets) != 0;
  }

  NodeLink link;
  BodyKind kind;
  CollisionGroups groups;
  World* world = nullptr;  ///< Null once it is removed, as are `body` and `walking`.
  Ref<Node> owner;         ///< The Physics node.
  JPH::Body* body = nullptr;
  std::unique_ptr<Walking> walking;
  std::uint64_t serial = 0;
  bool turns = true;
  bool isNew = true;  ///< Until its first update, which puts it at its node with no sweep.
  JPH::Vec3 force = JPH::Vec3::sZero();
  /// The last two steps of a body that moves its node; otherwise its node's last two frames.
  Pose earlier, later;
  Pose placed;  ///< Where a body that follows its node was last sent.
  Handlers enterHandlers, exitHandlers;
};

}  // namespace butai::physics
