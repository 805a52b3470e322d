#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "butai/scene/node.hpp"

namespace butai {
namespace physics {
struct BodyState;
}

struct Contact;

/// Names a body that Physics gave to a node. Dropping it removes nothing. Once the body, its node or its Physics is
/// removed, it tests false, its setters do nothing and its getters give zeros.
/// Vectors are in the layer's space and units, times in seconds, and masses in kilograms.
class Body {
 public:
  /// Names no body.
  Body() = default;

  /// False once it is removed.
  explicit operator bool() const;
  friend bool operator==(const Body&, const Body&) = default;

  /// Its node, also after either is removed.
  [[nodiscard]] Ref<Node> node() const;
  /// Takes the body off its node, which stays.
  void remove() const;

  /// In units a second.
  [[nodiscard]] Vec3 velocity() const;
  /// In degrees a second about each axis. In the plane, z is the rate of the node's `rotation`.
  [[nodiscard]] Vec3 spin() const;

  // These move dynamic bodies and walkers. The other kinds go where their nodes go.

  void setVelocity(Vec3 velocity) const;
  void setVelocity(Vec2 velocity) const { setVelocity(Vec3(velocity, 0)); }
  void setSpin(Vec3 spin) const;
  /// Changes the velocity by `impulse` over the mass.
  void applyImpulse(Vec3 impulse) const;
  void applyImpulse(Vec2 impulse) const { applyImpulse(Vec3(impulse, 0)); }
  /// The same at a point of the layer, which also makes it spin.
  void applyImpulse(Vec3 impulse, Vec3 point) const;
  /// A push that lasts until it is changed.
  void setForce(Vec3 force) const;
  void setForce(Vec2 force) const { setForce(Vec3(force, 0)); }

  /// Add handlers for the start and the end of touching another body. They are called once the frame's steps are done
  /// and the nodes are moved, and may do anything. Falling asleep ends no touch; removing the other body does.
  void onEnter(std::function<void(const Contact&)> handler) const;
  void onExit(std::function<void(const Contact&)> handler) const;
  /// The bodies that it touches now, or for a trigger, those within it.
  [[nodiscard]] std::vector<Body> touching() const;

 protected:
  /// Null once it is removed.
  [[nodiscard]] physics::BodyState* live() const;

 private:
  friend struct physics::BodyState;

  std::shared_ptr<physics::BodyState> state_;
};

/// How a touch began.
struct Contact {
  Body other = {};
  Vec3 point{0};
  Vec3 normal{0};   ///< Of length 1, from the other body toward this one.
  float speed = 0;  ///< How fast they closed along the normal.
};

/// A character controller: an upright capsule that stands on its node's origin, climbs slopes and steps, rides
/// platforms and pushes dynamic bodies. It never turns its node. A velocity or an impulse lasts until it lands.
class Walker : public Body {
 public:
  /// Names no walker.
  Walker() = default;

  /// Walks at this velocity, on the ground and in the air, until it is changed.
  void walk(Vec3 velocity) const;
  void walk(Vec2 velocity) const { walk(Vec3(velocity, 0)); }
  /// Jumps to a height, if it is on the ground, and says whether it did.
  bool jump(float height) const;
  /// Whether it stands on something that is not too steep.
  [[nodiscard]] bool grounded() const;

 private:
  friend class Physics;
  explicit Walker(Body body) : Body(std::move(body)) {}
};

}  // namespace butai
