#include "butai/scene/internal/picking.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "scene/node_extra.hpp"

namespace butai {

Picker::Picked Picker::pick(Layer& root, Vec2 screenPoint, bool onlyHandled) {
  Picker picker;
  picker.screenPoint_ = screenPoint;
  picker.onlyHandled_ = onlyHandled;
  picker.visit(root, {});
  return std::move(picker.best_);
}

Hit Picker::cast(Layer& layer, const Ray& ray) {
  Picker picker;
  picker.castRay_ = ray;
  picker.visit(layer, {});
  return std::move(picker.best_.hit);
}

void Picker::visit(Node& node, Space space) {
  if (!node.visible_ || (onlyHandled_ && space.owner == nullptr && !node.leadsToHandlers_)) return;
  if (onlyHandled_ && !node.takesPointer()) return;
  if (node.isLayer_) {
    const auto& layer = static_cast<const Layer&>(node);
    if (castRay_ && space.layer != nullptr) return;
    space = {&layer, castRay_ ? *castRay_ : layer.rayAt(screenPoint_), {}, space.owner};
  }
  space.transform = space.transform * node.local_;
  bool tested = false;
  if (node.extra_) {
    if (!node.extra_->handlers.empty()) space.owner = &node;
    // By index, for the reason that Node::drawTree gives.
    const std::vector<Node*>& children = node.sortedChildren();
    for (std::size_t done = 0; done < children.size();) {
      Node* const child = children[done++];
      if (child == nullptr) continue;
      if (child->order_ >= 0 && !std::exchange(tested, true)) test(node, space);
      visit(*child, space);
    }
  }
  if (!tested) test(node, space);
}

void Picker::test(Node& node, const Space& space) {
  const bool onlyBlocks = onlyHandled_ && space.owner == nullptr;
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

void PointerRouter::send(const Ref<Node>& node, PointerEvent::Type type, const Pointer& pointer,
                         const Picker::Picked& under) {
  if (!node) return;
  const PointerEvent event{type, pointer.id, pointer.position, under.owner == node ? under.hit : Hit{}};
  auto handler = node->extra_->handlers.begin();
  for (std::size_t left = node->extra_->handlers.size(); left > 0 && node; --left) (*handler++)(event);
}

void PointerRouter::hover(Pointer& pointer, const Picker::Picked& under) {
  if (pointer.hovered == under.owner) return;
  send(std::exchange(pointer.hovered, under.owner), PointerEvent::Type::Leave, pointer, under);
  send(under.owner, PointerEvent::Type::Enter, pointer, under);
}

void PointerRouter::release(Pointer& pointer, const Picker::Picked& under) {
  const Ref<Node> pressed = std::exchange(pointer.pressed, {});
  send(pressed, PointerEvent::Type::Up, pointer, under);
  if (pressed == under.owner) send(pressed, PointerEvent::Type::Click, pointer, under);
}

PointerRouter::Pointer& PointerRouter::pointerOf(int id) {
  const auto found = std::ranges::find(pointers_, id, &Pointer::id);
  return found != pointers_.end() ? *found : pointers_.emplace_back(Pointer{.id = id});
}

void PointerRouter::route(Scene& scene) {
  if (!scene.root().leadsToHandlers_) return;
  const Input& input = scene.input();
  // A press does not outlast an overlay, which may have closed at another press.
  if (std::exchange(lastFrame_, input.frame()) + 1 < input.frame()) {
    for (Pointer& pointer : pointers_) release(pointer, {});
  }
  // A handler may inject input, which moves the list and is not routed.
  for (std::size_t done = 0, count = input.pointerChanges().size(); done < count;) {
    const PointerChange change = input.pointerChanges()[done++];
    Pointer& pointer = pointerOf(change.pointer);
    pointer.position = change.position;
    if (change.type == PointerChange::Type::Move && !pointer.pressed) continue;
    const Picker::Picked under = Picker::pick(scene.root(), change.position, true);
    hover(pointer, under);
    if (change.type == PointerChange::Type::Down) {
      pointer.pressed = under.owner;
      send(under.owner, PointerEvent::Type::Down, pointer, under);
    } else if (change.type == PointerChange::Type::Move) {
      send(pointer.pressed, PointerEvent::Type::Drag, pointer, under);
    } else {
      release(pointer, under);
    }
  }

  // Nodes move under a resting mouse, and a handler may have injected a release.
  const auto isDown = [&](const Pointer& pointer) {
    return pointer.id == 0 ? input.held(Mouse::Left)
                           : std::ranges::find(input.touches(), pointer.id, &Touch::id) != input.touches().end();
  };
  pointerOf(0).position = input.mousePosition();
  for (Pointer& pointer : pointers_) {
    if (!isDown(pointer)) release(pointer, {});
    const bool present = pointer.id == 0 ? input.hasMouse() : isDown(pointer);
    hover(pointer, present ? Picker::pick(scene.root(), pointer.position, true) : Picker::Picked{});
  }
  std::erase_if(pointers_, [&](const Pointer& pointer) { return pointer.id != 0 && !isDown(pointer); });
}

}  // namespace butai
