#pragma once

#include <optional>

#include "butai/scene/node.hpp"

namespace butai {

/// How a camera follows a node.
struct FollowOptions {
  Vec2 offset{0, 0};  ///< From the node to the point that is kept in the middle.
  Seconds lag = 0;    ///< The time in which the camera covers half of the way. 0 sticks to the node.
};

/// The view of a 2D layer. Until it is moved, the layer's units are the screen's logical pixels.
/// It ignores a number that is not finite, also in the node that it follows.
class Camera {
 public:
  /// Layer makes its own.
  explicit Camera(const Scene& scene) : scene_(&scene) {}

  /// The point of the layer in the middle of the screen.
  [[nodiscard]] Vec2 center() const;
  void setCenter(Vec2 center);
  /// Logical pixels to a unit. Only a value above 0 is taken.
  [[nodiscard]] float zoom() const { return zoom_; }
  void setZoom(float zoom);
  [[nodiscard]] float rotation() const { return rotation_; }
  void setRotation(float degrees);
  /// How far the eye is from the plane z = 0, in screen heights, for things off that plane. 0 is no perspective.
  [[nodiscard]] float eyeDistance() const { return eyeDistance_; }
  void setEyeDistance(float screenHeights) { eyeDistance_ = screenHeights; }

  /// Jumps to a node and stays with it, until it is removed or `follow({})` is called.
  void follow(Ref<Node> node, const FollowOptions& options = {});
  /// Keeps the view inside an area, or centred on one that is too small.
  void setLimits(std::optional<Rect> area) { limits_ = area; }

  /// Shakes the view by up to so many logical pixels, dying down over `duration` of unscaled time, so also in a hit
  /// stop. It leaves `center` alone, and gives way to a shake that is under way and stronger.
  void shake(float pixels, Seconds duration);

  /// From the layer's plane to the screen.
  [[nodiscard]] Affine view() const;
  [[nodiscard]] Vec2 worldToScreen(Vec2 point) const { return view() * point; }
  [[nodiscard]] Vec2 screenToWorld(Vec2 point) const { return view().inverse() * point; }
  /// The box around what the screen shows.
  [[nodiscard]] Rect visibleArea() const;

 private:
  friend class Layer;
  void update(Seconds elapsed);
  [[nodiscard]] float shakeStrength() const;

  const Scene* scene_;
  std::optional<Vec2> center_;
  float zoom_ = 1;
  float rotation_ = 0;
  float eyeDistance_ = 1.5F;
  std::optional<Rect> limits_;
  Ref<Node> followed_;
  FollowOptions following_;
  float shakePixels_ = 0;
  double shakeDuration_ = 0;
  double shakeAge_ = 0;
  Vec2 shakeOffset_{0, 0};
};

/// A node with a space and a camera of its own, whatever its ancestors' are. A stage's root is a layer; add another
/// for what must not scroll with it.
class Layer : public Node {
 public:
  /// With its camera unmoved.
  explicit Layer(Scene& scene);

  /// Its view.
  [[nodiscard]] Camera& camera() { return camera_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }

  /// From the layer's space to clip space.
  [[nodiscard]] virtual Mat4 viewProjection() const;
  /// The ray from the eye through a point of the screen.
  [[nodiscard]] virtual Ray rayAt(Vec2 screenPoint) const;
  /// Whether what is nearer hides, and is picked before, what is drawn later.
  [[nodiscard]] virtual bool hasDepth() const { return false; }

  /// From the layer's space to logical pixels.
  [[nodiscard]] Vec2 worldToScreen(Vec3 point) const;

 protected:
  void lateUpdate(Seconds elapsed) override;
  void removed() override;

 private:
  Camera camera_;
};

}  // namespace butai
