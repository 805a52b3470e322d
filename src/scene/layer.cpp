#include "butai/scene/layer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/mat4x4.hpp>

#include "butai/core/internal/finite.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace {

/// With no perspective, how many screen heights before and behind the plane are drawn.
constexpr float kFlatDepth = 16;

/// Keeps a view of half-size `reach` between two limits.
float limited(float center, float reach, float low, float high) {
  return high - low > 2 * reach ? std::min(std::max(center, low + reach), high - reach) : (low + high) / 2;
}

/// From the layer's space to the screen's, with z in logical pixels too.
Affine3 viewOf(const Camera& camera) {
  Affine3 view = Affine3::from(camera.view());
  view.z.z = camera.zoom();
  return view;
}

}  // namespace

Vec2 Camera::center() const {
  const Vec2 size = scene_->screenSize();
  const Vec2 wanted = center_.value_or(size / 2.0F);
  if (!limits_) return wanted;
  const Vec2 reach = (Affine::from({0, 0}, rotation_) * Rect::between({0, 0}, size)).size() / (2 * zoom_);
  return {limited(wanted.x, reach.x, limits_->x, limits_->high().x),
          limited(wanted.y, reach.y, limits_->y, limits_->high().y)};
}

void Camera::setCenter(Vec2 center) {
  if (isFinite(center)) center_ = center;
}

void Camera::setRotation(float degrees) {
  if (std::isfinite(degrees)) rotation_ = degrees;
}

void Camera::setZoom(float zoom) {
  if (zoom > 0 && std::isfinite(zoom)) zoom_ = zoom;
}

void Camera::follow(Ref<Node> node, const FollowOptions& options) {
  followed_ = std::move(node);
  following_ = options;
  if (followed_) setCenter(followed_->worldPosition() + options.offset);
}

void Camera::shake(float pixels, Seconds duration) {
  if (!(pixels >= shakeStrength() && duration > 0 && std::isfinite(pixels))) return;
  shakePixels_ = pixels;
  shakeDuration_ = duration;
  shakeAge_ = 0;
}

float Camera::shakeStrength() const {
  return shakeAge_ < shakeDuration_ ? shakePixels_ * static_cast<float>(1 - (shakeAge_ / shakeDuration_)) : 0;
}

void Camera::update(Seconds elapsed) {
  // 17 and 23 Hz, in radians: the path looks random, shows at 60 frames a second, and depends on time alone.
  constexpr double kAcross = 106.8, kDown = 144.5;
  const double now = scene_->unscaledTime();
  const float strength = shakeStrength();
  shakeOffset_ = strength > 0 ? strength * Vec2(std::cos(kAcross * now), std::sin(kDown * now)) : Vec2(0);
  shakeAge_ += scene_->unscaledElapsed();

  if (!followed_) {
    followed_ = {};
    return;
  }
  const Vec2 goal = followed_->worldPosition() + following_.offset;
  const double left = following_.lag > 0 ? std::exp2(-elapsed / following_.lag) : 0;
  setCenter(goal + (center_.value_or(goal) - goal) * static_cast<float>(left));
}

Affine Camera::view() const {
  const Vec2 middle = center();
  return Affine::from((scene_->screenSize() / 2.0F) + shakeOffset_, -rotation_, Vec2(zoom_)) *
         Affine{.x = -middle.x, .y = -middle.y};
}

Rect Camera::visibleArea() const { return view().inverse() * Rect::between({0, 0}, scene_->screenSize()); }

Layer::Layer(Scene& scene) : Node(scene), camera_(scene) {
  isLayer_ = true;
  setUpdating(true);
}

Mat4 Layer::viewProjection() const {
  const Vec2 size = scene().screenSize();
  const float eye = camera_.eyeDistance() * size.y;
  Mat4 projection = Affine3{{2 / size.x, 0, 0}, {0, -2 / size.y, 0}, {0, 0, 0}, {-1, 1, 0}}.matrix();
  if (eye > 0) {
    // w is exactly 1 on the plane. The near plane is a tenth of the way from the eye, and there is no far one.
    projection[2] = {0, 0, -1 / eye, -1 / eye};
    projection[3].z = 0.8F;
  } else {
    projection[2].z = -1 / (kFlatDepth * size.y);
  }
  return projection * viewOf(camera_).matrix();
}

Ray Layer::rayAt(Vec2 screenPoint) const {
  const Vec2 size = scene().screenSize();
  const Vec3 eye = camera_.eyeDistance() > 0 ? Vec3(size / 2.0F, camera_.eyeDistance() * size.y)
                                             : Vec3(screenPoint, kFlatDepth * size.y);
  return viewOf(camera_).inverse() * Ray{eye, Vec3(screenPoint, 0) - eye};
}

Vec2 Layer::worldToScreen(Vec3 point) const {
  const Vec4 clip = viewProjection() * Vec4(point, 1);
  return (Vec2(clip.x, -clip.y) / clip.w + 1.0F) * scene().screenSize() / 2.0F;
}

void Layer::lateUpdate(Seconds elapsed) { camera_.update(elapsed); }

void Layer::removed() { camera_.follow({}); }

}  // namespace butai
