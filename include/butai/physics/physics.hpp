#pragma once

// Rigid bodies. This is not part of butai.hpp: link `butai::physics` as well.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "butai/physics/body.hpp"
#include "butai/physics/collider.hpp"

namespace butai {
namespace physics {
class World;
}
namespace tiled {
struct CollisionShape;
}

/// Two bodies meet only if each is in a group that the other meets. Each bit is a group.
struct CollisionGroups {
  std::uint32_t in = 1;
  std::uint32_t meets = 0xFFFFFFFF;
};

/// What a body is made of.
struct BodyOptions {
  /// With none, the box around the node. The scale that the node has when the body is added is applied to it.
  std::optional<Collider> collider = {};
  float friction = 0.5F;
  float bounce = 0;  ///< The share of the speed that is kept. Of two bodies, the higher counts.
  CollisionGroups groups = {};

  // For dynamic bodies.

  float mass = 1;
  float gravityScale = 1;
  float damping = 0.05F;  ///< The share of its velocity and spin that it loses in a second, roughly.
  bool turns = true;      ///< If not, its shape stays upright and its node's rotation is the game's to set.
};

/// A walker's build. Lengths are in the layer's units, whatever the node's scale.
struct WalkerOptions {
  std::optional<float> height = {};      ///< None is 1.8 metres.
  std::optional<float> radius = {};      ///< None is a fifth of the height.
  std::optional<float> stepHeight = {};  ///< The highest stair that it walks up. None is a sixth of the height.
  float steepestSlope = 50;              ///< In degrees.
  float mass = 70;
  float gravityScale = 1;
  CollisionGroups groups = {};
};

/// What a ray can meet.
struct RayOptions {
  float distance = std::numeric_limits<float>::infinity();  ///< How far it reaches, in lengths of its direction.
  std::uint32_t groups = 0xFFFFFFFF;                        ///< The groups of the bodies that it meets.
  bool triggers = false;
};

/// Where a ray met a body, in the layer's space.
struct BodyHit : Hit {
  Body body = {};
};

/// How a world is set up. What has no value here suits the kind of layer.
struct PhysicsOptions {
  /// {0, -9.81, 0} in a 3D layer, and {0, 980, 0} in a 2D one.
  std::optional<Vec3> gravity = {};
  /// 1 in a 3D layer, and 50 in a 2D one. Choose it so that what moves is from 0.1 to 10 metres across.
  std::optional<float> unitsPerMeter = {};
  /// Locks bodies to the plane of x and y, and leaves their nodes' z alone. True in a 2D layer.
  std::optional<bool> planar = {};
  Seconds step = 1.0 / 60;
  std::uint32_t maxBodies = 65'536;
};

/// A world of rigid bodies, for nodes of its layer. It runs in fixed steps, after the nodes' `update` and before their
/// `lateUpdate`, and puts nodes between their last two steps, so motion is smooth and the same at any frame rate.
/// Setting the position or rotation of a node moves its body too. An invalid body gives a warning and an empty handle.
class Physics : public Node {
 public:
  using Options = PhysicsOptions;

  /// A world with no bodies.
  explicit Physics(Scene& scene, const Options& options = {});
  ~Physics() override;

  /// A body that falls, is pushed, and moves its node.
  Body addDynamic(const Ref<Node>& node, const BodyOptions& options = {});
  /// A body that follows its node, as actions move it, and pushes and carries others.
  Body addKinematic(const Ref<Node>& node, const BodyOptions& options = {});
  /// A body that stays. Moving its node carries nothing along.
  Body addStatic(const Ref<Node>& node, const BodyOptions& options = {});
  /// A space that follows its node, stops nothing, and notices all but static bodies and other triggers.
  Body addTrigger(const Ref<Node>& node, const BodyOptions& options = {});
  Walker addWalker(const Ref<Node>& node, const WalkerOptions& options = {});
  /// A static body for each of a Tiled map's `collisionShapes`, in their order, on the node that shows the map.
  std::vector<Body> addMap(const Ref<Node>& node, const std::vector<tiled::CollisionShape>& shapes,
                           const BodyOptions& options = {});

  /// In units a second squared.
  [[nodiscard]] Vec3 gravity() const;
  void setGravity(Vec3 gravity);
  /// The speed of its time. 0 stops it.
  [[nodiscard]] double timeScale() const { return timeScale_; }
  void setTimeScale(double scale) { timeScale_ = scale > 0 ? scale : 0; }

  /// The nearest body that a ray meets, as of the last step. It passes out of a convex body that it starts in.
  [[nodiscard]] std::optional<BodyHit> raycast(const Ray& ray, const RayOptions& options = {}) const;

 protected:
  void removed() override;

 private:
  friend class PhysicsSystem;

  template <class Add>
  Body addTo(const Ref<Node>& node, Add add);

  Options options_;
  double timeScale_ = 1;
  bool refused_ = false;
  std::unique_ptr<physics::World> world_;  ///< Made with the first body, when the layer is known.
};

}  // namespace butai
