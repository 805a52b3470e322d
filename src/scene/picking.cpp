#include "butai/scene/internal/picking.hpp"

#include <glm/geometric.hpp>

#include "scene/node_extra.hpp"

namespace butai {
namespace {

/// Whether a ray meets an area of the plane z = 0.
bool passesThrough(const Ray& ray, const Rect& area) {
  const float distance = -ray.origin.z / ray.direction.z;
  return distance >= 0 && area.contains(ray.at(distance));
}

}  // namespace

Picker::Picked Picker::pick(Layer& root, Vec2 screenPoint, Purpose purpose) {
  Picker picker;
  picker.screenPoint_ = screenPoint;
  picker.purpose_ = purpose;
  picker.visit(root, {});
  return std::move(picker.best_);
}

Hit Picker::cast(Layer& layer, const Ray& ray) {
  Picker picker;
  picker.castRay_ = ray;
  picker.visit(layer, {});
  return std::move(picker.best_.hit);
}

// Nodes are tested in the order in which they are drawn, so the last one that is hit is in front. Within a layer with
// depth the nearest wins instead. For events, branches that lead to no handler are never entered.
void Picker::visit(Node& node, Space space) {
  const bool onlyHandled = purpose_ != Purpose::Any;
  if (!node.visible_ || (onlyHandled && space.owner == nullptr && !node.leadsToHandlers_)) return;
  if (onlyHandled && !node.takesPointer()) return;
  if (node.isLayer_) {
    const auto& layer = static_cast<const Layer&>(node);
    if (castRay_ && space.layer != nullptr) return;
    space = {&layer, castRay_ ? *castRay_ : layer.rayAt(screenPoint_), {}, space.owner};
  }
  space.transform = space.transform * node.local_;
  if (const Node::Extra* extra = node.extra_.get()) {
    if (extra->clip && !passesThrough(space.transform.inverse() * space.ray, *extra->clip)) return;
    if (!extra->handlers.empty() || (purpose_ == Purpose::Wheel && !extra->wheelHandlers.empty())) space.owner = &node;
  }
  bool tested = false;
  node.forEachChild([&](Node& child) {
    if (child.order_ >= 0 && !std::exchange(tested, true)) test(node, space);
    visit(child, space);
  });
  if (!tested) test(node, space);
}

void Picker::test(Node& node, const Space& space) {
  const bool onlyBlocks = purpose_ != Purpose::Any && space.owner == nullptr;
  if (onlyBlocks && !node.blocksPointer_) return;
  const Affine3 toLocal = space.transform.inverse();
  const std::optional<Hit> hit = node.hitTest(toLocal * space.ray);
  if (!hit || (onlyBlocks && !node.covers(hit->point))) return;
  if (bestLayer_ == space.layer && space.layer->hasDepth() && hit->distance > best_.hit.distance) return;
  const Vec3 normal{glm::dot(toLocal.x, hit->normal), glm::dot(toLocal.y, hit->normal),
                    glm::dot(toLocal.z, hit->normal)};
  best_.hit = {node, space.transform * hit->point, glm::normalize(normal), hit->distance};
  best_.owner = space.owner != nullptr ? Ref<Node>(*space.owner) : Ref<Node>();
  bestLayer_ = space.layer;
}

}  // namespace butai
