#include "butai/scene/layer3d.hpp"

#include "butai/scene/internal/picking.hpp"
#include "butai/scene/scene.hpp"
#include "space/layer3d_renderer.hpp"

namespace butai {

Layer3D::Layer3D(Scene& scene) : Layer(scene), camera_(scene), renderer_(std::make_unique<Layer3DRenderer>()) {}

Layer3D::~Layer3D() = default;

Mat4 Layer3D::viewProjection() const { return camera_.viewProjection(); }

void Layer3D::drawTree(Canvas& canvas) { renderer_->draw(*this, canvas); }

void Layer3D::removed() {
  camera_.follow({});
  Layer::removed();
}

std::optional<Hit> Layer3D::raycast(const Ray& ray) {
  Hit hit = Picker::cast(*this, ray);
  if (!hit.node) return std::nullopt;
  return hit;
}

Billboard::Billboard(Scene& scene, const Options& options) : Node(scene), options_(options) { setUpdating(true); }

void Billboard::turn() {
  const auto* space = dynamic_cast<const Layer3D*>(layer());
  if (space == nullptr) return;
  const float unit = options_.pixelsPerUnit > 0 ? 1 / options_.pixelsPerUnit : 1;
  const Vec3 size = scale3() * unit;
  Affine3 axes;
  if (options_.facing == Facing::Fixed) {
    const glm::mat3 turned = glm::mat3_cast(orientation());
    axes = {turned[0] * size.x, turned[1] * -size.y, turned[2] * size.z};
  } else {
    Affine3 view = space->camera().transform();
    if (options_.facing == Facing::Upright) view = {view.x, {0, 1, 0}, glm::cross(view.x, Vec3(0, 1, 0))};
    // It keeps its parent's size, but not its turn.
    const Affine3 outer = parent()->worldTransform();
    const float inherited = glm::length(outer.y);
    axes = outer.inverse() * Affine3{view.x * inherited, view.y * -inherited, view.z * inherited * size.z} *
           Affine3::from(Affine::from({0, 0}, rotation(), Vec2(size)));
  }
  axes.origin = position3();
  setLocalTransform(axes);
}

}  // namespace butai
