#include "physics/node_link.hpp"

namespace butai::physics {
namespace {

/// The rotation that takes the y axis along `y`, and the x axis as near to `x` as it can.
Quat rotationAlong(Vec3 x, Vec3 y) {
  const Vec3 z = glm::cross(x, y);
  if (!std::isnormal(glm::length(z))) return {1, 0, 0, 0};
  const Vec3 up = glm::normalize(y);
  const Vec3 front = glm::normalize(z);
  return glm::normalize(glm::quat_cast(glm::mat3(glm::cross(up, front), up, front)));
}

}  // namespace

Pose Pose::toward(const Pose& other, float share) const {
  if (share >= 1 || other == *this) return other;
  return {position + ((other.position - position) * share),
          glm::normalize(glm::slerp(rotation, other.rotation, share))};
}

Affine3 NodeLink::outerTransform() const {
  return node_->parent() != nullptr ? node_->parent()->worldTransform() : Affine3();
}

std::optional<Pose> NodeLink::read() {
  const Affine3 world = node_->worldTransform();
  if (!isInRange(world.origin) || !isInRange(world.x) || !isInRange(world.y) || !isInRange(world.z))
    return std::nullopt;
  // A negative scale is a mirror, and no turn.
  const Vec3 y = node_->scale().y < 0 ? -world.y : world.y;
  Pose pose{world.origin, rotationAlong(node_->scale().x < 0 ? -world.x : world.x, y)};
  if (planar_) {
    const Quat inPlane = rotationAlong({y.y, -y.x, 0}, {y.x, y.y, 0});
    outOfPlane_ = glm::conjugate(inPlane) * pose.rotation;
    pose = {{Vec2(world.origin), 0}, inPlane};
  }
  position_ = node_->position3();
  rotation_ = node_->rotation3();
  outer_ = outerTransform();
  pose_ = pose;
  return pose;
}

Affine3 NodeLink::toBody(const Pose& pose) const {
  const Affine3 world = node_->worldTransform();
  const Quat back = glm::conjugate(pose.rotation);
  return {back * world.x, back * world.y, back * world.z};
}

void NodeLink::write(const Pose& pose, bool turns) {
  const Affine3 outer = outerTransform();
  if (pose == pose_ && outer == outer_) return;
  pose_ = pose;
  outer_ = outer;
  const Affine3 inner = outer.inverse();
  Vec3 position = pose.position;
  if (planar_) position.z = (outer * node_->position3()).z;
  node_->setPosition(inner * position);
  if (turns) {
    const Quat turn = pose.rotation * outOfPlane_;
    const Vec3 x = inner.direction(turn * Vec3(1, 0, 0));
    if (planar_ && rotation_.x == 0 && rotation_.y == 0) {
      node_->setRotation(glm::degrees(std::atan2(x.y, x.x)));
    } else {
      node_->setOrientation(rotationAlong(x, inner.direction(turn * Vec3(0, 1, 0))));
    }
  }
  position_ = node_->position3();
  rotation_ = node_->rotation3();
}

}  // namespace butai::physics
