#pragma once

#include "physics/walking.hpp"
// After jolt.hpp.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>

namespace butai::physics {

/// A simulation, and the bodies in it.
class World {
 public:
  /// The options have all their values.
  [[nodiscard]] static Result<std::unique_ptr<World>> create(Node& owner, const PhysicsOptions& options);
  /// Only for `create`, which initialises Jolt first.
  World(Node& owner, const PhysicsOptions& options);
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] Result<Body> add(const Ref<Node>& node, BodyKind kind, const BodyOptions& options);
  [[nodiscard]] Result<Body> addWalker(const Ref<Node>& node, const WalkerOptions& options);
  void remove(BodyState& body);

  /// Takes in what the game did to nodes, steps, moves the nodes, and calls the handlers.
  void update(double elapsed);
  void setGravity(Vec3 gravity);
  [[nodiscard]] std::optional<BodyHit> raycast(const Ray& ray, const RayOptions& options) const;

  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] JPH::Vec3 gravity() const { return system_.GetGravity(); }
  [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  [[nodiscard]] const ContactTracker& contacts() const { return contacts_; }

 private:
  [[nodiscard]] Result<std::shared_ptr<BodyState>> stateFor(const Ref<Node>& node, BodyKind kind,
                                                            CollisionGroups groups);
  Body activate(const std::shared_ptr<BodyState>& body);
  void wakeAround(const BodyState& body);
  void teleport(BodyState& body, const Pose& pose);
  void readNode(BodyState& body);
  void followNode(BodyState& body, const Pose& goal);
  /// `share` is how far through the frame the step ends.
  void step(float share);

  Node* owner_;
  Units units_;
  double step_;
  double accumulated_ = 0;
  bool overLimit_ = false;
  std::uint64_t added_ = 0;
  std::uint64_t addedWhenOptimized_ = 0;
  JPH::Vec3 up_;

  JPH::BroadPhaseLayerInterfaceTable layers_{LayerCount, LayerCount};
  JPH::ObjectLayerPairFilterTable layerPairs_{LayerCount};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broadPairs_;
  JPH::TempAllocatorImplWithMallocFallback scratch_;
  JPH::JobSystemSingleThreaded jobs_;
  ContactTracker contacts_;
  JPH::PhysicsSystem system_;
  std::vector<std::shared_ptr<BodyState>> states_;  ///< Removed ones stay until the next update.
};

}  // namespace butai::physics
