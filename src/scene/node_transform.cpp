#include <algorithm>
#include <array>

#include <glm/gtc/quaternion.hpp>

#include "butai/scene/scene.hpp"
#include "scene/node_extra.hpp"

namespace butai {
namespace {

/// Cosine and sine, exact at right angles so that a turned or flipped sprite stays on whole pixels and in its plane.
Vec2 unitVector(float degrees) {
  const float quarters = degrees / 90;
  if (std::abs(quarters) < 1e6F && quarters == static_cast<float>(static_cast<int>(quarters))) {
    constexpr std::array<Vec2, 4> kAxes = {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return kAxes[static_cast<unsigned>(static_cast<int>(quarters)) & 3U];
  }
  return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

Affine3 turnedBy(Vec3 degrees) {
  const Vec2 z = unitVector(degrees.z);
  const Affine3 roll{{z.x, z.y, 0}, {-z.y, z.x, 0}};
  if (degrees.x == 0 && degrees.y == 0) return roll;
  const Vec2 x = unitVector(degrees.x);
  const Vec2 y = unitVector(degrees.y);
  const Affine3 pitch{{1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x}};
  const Affine3 yaw{{y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x}};
  return yaw * pitch * roll;
}

std::optional<float> distanceToPlane(const Ray& ray) {
  const float distance = -ray.origin.z / ray.direction.z;
  if (!std::isfinite(distance)) return std::nullopt;
  return distance;
}

}  // namespace

void Node::rebuildTransform() {
  Affine3 turned = turnedBy(rotation_);
  if (const Vec2 lean = skew(); lean != Vec2(0)) {
    turned = turned * Affine3{{1, std::tan(glm::radians(lean.y)), 0}, {std::tan(glm::radians(lean.x)), 1, 0}};
  }
  local_ = {turned.x * scale_.x, turned.y * scale_.y, turned.z * scale_.z, local_.origin};
}

void Node::setRotation(Vec3 degrees) {
  rotation_ = degrees;
  rebuildTransform();
}

Quat Node::orientation() const {
  const Affine3 turned = turnedBy(rotation_);
  return glm::quat_cast(glm::mat3(turned.x, turned.y, turned.z));
}

void Node::setOrientation(const Quat& orientation) {
  const glm::mat3 axes = glm::mat3_cast(glm::normalize(orientation));
  const float yaw = std::atan2(axes[2].x, axes[2].z);
  const float pitch = std::atan2(-axes[2].y, std::hypot(axes[2].x, axes[2].z));
  // The roll is taken from what the other two leave, which stays right where they lose an axis.
  const Affine3 unrolled = turnedBy(glm::degrees(Vec3(pitch, yaw, 0)));
  const float roll = std::atan2(glm::dot(axes[0], unrolled.y), glm::dot(axes[0], unrolled.x));
  setRotation(glm::degrees(Vec3(pitch, yaw, roll)));
}

void Node::setScale(Vec3 scale) {
  scale_ = scale;
  rebuildTransform();
}

Vec2 Node::skew() const { return extra_ ? extra_->skew : Vec2(0); }

void Node::setSkew(Vec2 degrees) {
  extra().skew = degrees;
  rebuildTransform();
}

Affine3 Node::worldTransform() const {
  return isLayer_ || parent_ == nullptr ? local_ : parent_->worldTransform() * local_;
}

Vec2 Node::localToScreen(Vec3 point) const {
  const Vec3 world = worldTransform() * point;
  const Layer* above = layer();
  return above != nullptr ? above->worldToScreen(world) : Vec2(world);
}

Vec2 Node::screenToLocal(Vec2 point) const {
  const Layer* above = layer();
  const Ray ray = worldTransform().inverse() * (above != nullptr ? above->rayAt(point) : Ray{{point, 1}});
  return ray.at(distanceToPlane(ray).value_or(0));
}

std::optional<Hit> Node::hitTest(const Ray& ray) const {
  const std::optional<float> distance = distanceToPlane(ray);
  if (!distance || *distance < 0 || !contains(ray.at(*distance))) return std::nullopt;
  return Hit{.point = ray.at(*distance), .normal = {0, 0, ray.direction.z < 0 ? 1 : -1}, .distance = *distance};
}

}  // namespace butai
