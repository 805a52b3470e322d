#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>

#include "butai/core/internal/finite.hpp"
#include "butai/scene/layer3d.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace {

constexpr float kSteepestPitch = 89;
constexpr float kOrbitDegreesPerPixel = 0.4F;
constexpr float kOrbitZoomPerNotch = 1.15F;

bool isPositive(float number) { return number > 0 && std::isfinite(number); }

}  // namespace

void Camera3D::place(Vec3 position, Vec3 target) {
  if (!isFinite(position) || !isFinite(target)) return;
  position_ = position;
  target_ = target;
}

void Camera3D::setPerspective(float fieldOfView) {
  if (!isPositive(fieldOfView)) return;
  fieldOfView_ = std::min(fieldOfView, 179.0F);
  parallelHeight_.reset();
}

void Camera3D::setOrthographic(float height) {
  if (isPositive(height)) parallelHeight_ = height;
}

void Camera3D::setDepthRange(float nearest, float farthest) {
  if (isPositive(nearest) && isPositive(farthest - nearest)) depthRange_ = {nearest, farthest};
}

float Camera3D::distance() const {
  const float length = glm::distance(position_, target_);
  return isPositive(length) ? length : 1;
}

Vec2 Camera3D::halfSize() const {
  const Vec2 screen = scene_->screenSize();
  const float half = parallelHeight_ ? *parallelHeight_ / 2 : std::tan(glm::radians(fieldOfView_ / 2));
  return {half * screen.x / screen.y, half};
}

float Camera3D::span() const { return parallelHeight_ ? glm::length(halfSize()) : distance(); }

Affine3 Camera3D::transform() const {
  const Vec3 back = position_ == target_ ? Vec3(0, 0, 1) : (position_ - target_) / distance();
  const float level = std::hypot(back.x, back.z);
  const Vec3 right = level > 1e-6F ? Vec3(back.z, 0, -back.x) / level : Vec3(1, 0, 0);
  return {right, glm::cross(back, right), back, position_};
}

Mat4 Camera3D::viewProjection() const {
  const Vec2 range = depthRange_.value_or(Vec2(0.01F, 1000) * distance());
  const Vec2 half = halfSize() * (parallelHeight_ ? 1 : range.x);
  const Mat4 projection = parallelHeight_ ? glm::ortho(-half.x, half.x, -half.y, half.y, range.x, range.y)
                                          : glm::frustum(-half.x, half.x, -half.y, half.y, range.x, range.y);
  return projection * transform().inverse().matrix();
}

Ray Camera3D::rayAt(Vec2 screenPoint) const {
  const Vec2 across = ((screenPoint / scene_->screenSize() * 2.0F) - 1.0F) * Vec2(1, -1) * halfSize();
  return transform() * (parallelHeight_ ? Ray{{across, 0}} : Ray{Vec3(0), glm::normalize(Vec3(across, -1))});
}

void Camera3D::orbit(Vec3 target, float yaw, float pitch, float distance) {
  const Vec2 angles = glm::radians(Vec2(yaw, pitch));
  const float level = std::cos(angles.y);
  place(target + (Vec3(std::sin(angles.x) * level, std::sin(angles.y), std::cos(angles.x) * level) * distance), target);
}

void Camera3D::orbitBy(float yaw, float pitch) {
  const Affine3 axes = transform();
  const Vec2 now = glm::degrees(Vec2(std::atan2(-axes.x.z, axes.x.x), std::atan2(axes.z.y, axes.y.y)));
  orbit(target_, now.x + yaw, std::clamp(now.y + pitch, -kSteepestPitch, kSteepestPitch), distance());
}

void Camera3D::zoomBy(float factor) {
  if (!isPositive(factor)) return;
  if (parallelHeight_) return setOrthographic(*parallelHeight_ / factor);
  // Past these, floats could not tell the way back.
  const float least = std::max(glm::length(target_) * 1e-4F, 1e-9F);
  position_ = target_ + (transform().z * std::clamp(distance() / factor, least, std::max(least, 1e12F)));
}

void Camera3D::frame(const Box& box) {
  const Affine3 axes = transform();
  const float diagonal = glm::length(box.size());
  float wanted = isPositive(diagonal) ? 0 : distance();
  for (unsigned corner = 0; corner < 8 && isPositive(diagonal); ++corner) {
    const Vec3 offset = box.corner(corner) - box.center();
    const Vec2 shares = glm::abs(Vec2(glm::dot(offset, axes.x), glm::dot(offset, axes.y))) / halfSize();
    wanted = std::max(wanted, std::max(shares.x, shares.y) + (parallelHeight_ ? 0 : glm::dot(offset, axes.z)));
  }
  if (parallelHeight_ && isPositive(diagonal)) setOrthographic(*parallelHeight_ * std::exchange(wanted, diagonal));
  place(box.center() + (axes.z * wanted), box.center());
}

void Camera3D::follow(Ref<Node> node, const Follow3DOptions& options) {
  followed_ = std::move(node);
  following_ = options;
  if (!followed_) return;
  setPosition(target_ + options.offset);
  approach(0);
}

void Camera3D::approach(float remaining) {
  const Affine3 node = followed_->worldTransform();
  Vec3 offset = position_ - target_;
  Vec3 aim = following_.aim;
  if (following_.turnsWithNode) {
    const Quat heading = glm::angleAxis(std::atan2(node.z.x, node.z.z), Vec3(0, 1, 0));
    offset = glm::mix(heading * following_.offset, offset, remaining);
    aim = heading * aim;
  }
  const Vec3 target = glm::mix(node.origin + aim, target_, remaining);
  place(target + offset, target);
}

void Camera3D::update(Seconds elapsed) {
  if (followed_) {
    approach(following_.lag > 0 ? static_cast<float>(std::exp2(-elapsed / following_.lag)) : 0);
  } else {
    followed_ = {};
  }
  if (!orbitControls_) return;
  const Input& input = scene_->input();
  for (const PointerChange& change : input.pointerChanges()) {
    if (change.type == PointerChange::Type::Down && !change.consumed) grip_ = {change.pointer, change.position};
    if (!grip_ || grip_->first != change.pointer) continue;
    const Vec2 turn = (change.position - std::exchange(grip_->second, change.position)) * kOrbitDegreesPerPixel;
    if (turn != Vec2(0)) orbitBy(-turn.x, turn.y);
    if (change.type == PointerChange::Type::Up) grip_.reset();
  }
  if (input.wheel().y != 0) zoomBy(std::pow(kOrbitZoomPerNotch, input.wheel().y));
}

}  // namespace butai
