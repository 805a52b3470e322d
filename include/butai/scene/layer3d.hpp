#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "butai/scene/layer.hpp"
#include "butai/space/textured_model.hpp"

namespace butai {

class Layer3DRenderer;

/// How a 3D camera follows a node.
struct Follow3DOptions {
  Vec3 offset{0, 3, 6};        ///< From the point that is looked at to the camera.
  Vec3 aim{0, 0, 0};           ///< From the node to the point that is looked at.
  Seconds lag = 0;             ///< The time in which the camera covers half of the way. 0 sticks to the node.
  bool turnsWithNode = false;  ///< Whether `offset` and `aim` turn with the node's heading.
};

/// The view of a 3D layer: an eye that looks at a target, with y up. Angles are in degrees.
class Camera3D {
 public:
  /// Layer3D makes its own.
  explicit Camera3D(const Scene& scene) : scene_(&scene) {}

  /// Where the eye is, and the point that it looks at.
  [[nodiscard]] Vec3 position() const { return position_; }
  void setPosition(Vec3 position) { place(position, target_); }
  [[nodiscard]] Vec3 target() const { return target_; }
  void lookAt(Vec3 target) { place(position_, target); }

  /// A perspective view with this angle from the screen's top to its bottom; 45 at first.
  void setPerspective(float fieldOfView);
  /// A parallel view that shows this many units from the screen's top to its bottom.
  void setOrthographic(float height);
  /// What is drawn, by distance from the eye. At first it is from 1/100 to 1,000 times that of the target.
  void setDepthRange(float nearest, float farthest);

  /// Looks at a point from a distance. At a yaw of 0 the eye is toward +z, and a positive pitch looks down.
  void orbit(Vec3 target, float yaw, float pitch, float distance);
  /// Goes round the target, stopping short of the poles.
  void orbitBy(float yaw, float pitch);
  /// Makes the target look `factor` times as large.
  void zoomBy(float factor);
  /// Lets a drag orbit and the wheel zoom.
  void setOrbitControls(bool enabled) { orbitControls_ = enabled; }
  /// Looks at a box from the present direction, so that it just fits the screen.
  void frame(const Box& box);

  /// Jumps to a node and stays with it, until it is removed or `follow({})` is called. Orbiting still works, unless
  /// the camera turns with the node.
  void follow(Ref<Node> node, const Follow3DOptions& options = {});

  /// From the camera's space, in which it looks along -z, to the layer's.
  [[nodiscard]] Affine3 transform() const;
  [[nodiscard]] Mat4 viewProjection() const;
  /// The ray through a point of the screen. Its direction has length 1.
  [[nodiscard]] Ray rayAt(Vec2 screenPoint) const;

 private:
  friend class Layer3D;
  friend class Layer3DRenderer;
  void update(Seconds elapsed);
  /// Ignores a place that is not finite, from which no later step could come back.
  void place(Vec3 position, Vec3 target);
  void approach(float remaining);
  [[nodiscard]] float distance() const;
  /// About how far the view reaches around the target.
  [[nodiscard]] float span() const;
  /// Half the view's width and height: at a distance of 1, or for a parallel view at any.
  [[nodiscard]] Vec2 halfSize() const;

  const Scene* scene_;
  Vec3 position_{0, 3, 8};
  Vec3 target_{0, 0, 0};
  float fieldOfView_ = 45;
  std::optional<float> parallelHeight_;
  std::optional<Vec2> depthRange_;
  bool orbitControls_ = false;
  std::optional<std::pair<int, Vec2>> grip_;  ///< The pointer that is orbiting, and where it was.
  Ref<Node> followed_;
  Follow3DOptions following_;
};

/// A layer with depth, light and a shadow. Its space is right-handed with y up. Opaque parts of its models are drawn
/// first; their translucent parts, and all other nodes, follow from the far to the near. Layers within it come last.
class Layer3D : public Layer {
 public:
  /// With the default light, and a camera that looks at the origin.
  explicit Layer3D(Scene& scene);
  ~Layer3D() override;

  /// Its view, which stands in for a 2D layer's.
  [[nodiscard]] Camera3D& camera() { return camera_; }
  [[nodiscard]] const Camera3D& camera() const { return camera_; }

  /// The light on its models.
  [[nodiscard]] const Lighting& lighting() const { return lighting_; }
  void setLighting(const Lighting& lighting) { lighting_ = lighting; }
  /// Whether models cast shadows in the sun; they do at first.
  [[nodiscard]] bool shadows() const { return shadows_; }
  void setShadows(bool shadows) { shadows_ = shadows; }
  /// How far around the camera's target shadows reach; nearer is sharper. With none, it follows the zoom.
  void setShadowRadius(std::optional<float> radius) { shadowRadius_ = radius; }

  /// The nearest node of this layer that a ray in its space meets: what `Scene::pick` does for the screen.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray);

  [[nodiscard]] Mat4 viewProjection() const override;
  [[nodiscard]] Ray rayAt(Vec2 screenPoint) const override { return camera_.rayAt(screenPoint); }
  [[nodiscard]] bool hasDepth() const override { return true; }

 protected:
  void lateUpdate(Seconds elapsed) override { camera_.update(elapsed); }
  void drawTree(Canvas& canvas) override;
  void removed() override;

 private:
  friend class Model;
  friend class Layer3DRenderer;

  Camera3D camera_;
  Lighting lighting_;
  bool shadows_ = true;
  std::optional<float> shadowRadius_;
  std::unique_ptr<Layer3DRenderer> renderer_;
};

/// Which way a billboard turns.
enum class Facing : std::uint8_t {
  Upright,  ///< To the camera, about the y axis alone: for what stands on the ground.
  Camera,   ///< Flat to the screen.
  Fixed,    ///< Only by its own rotation: for signs, and for pictures on the floor.
};

/// How a Billboard stands.
struct BillboardOptions {
  Facing facing = Facing::Upright;
  float pixelsPerUnit = 100;  ///< How many of its children's pixels make one unit of the layer.
};

/// Stands 2D nodes in a 3D layer. Its children live in pixels with y down, as in a 2D layer, and keep their order.
class Billboard : public Node {
 public:
  using Options = BillboardOptions;

  /// With no children.
  explicit Billboard(Scene& scene, const Options& options = {});

  /// Which way it turns.
  [[nodiscard]] Facing facing() const { return options_.facing; }
  void setFacing(Facing facing) { options_.facing = facing; }

 protected:
  void lateUpdate(Seconds /*elapsed*/) override { turn(); }

 private:
  friend class Layer3DRenderer;
  void turn();

  Options options_;
};

}  // namespace butai
