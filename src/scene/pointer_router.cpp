#include <algorithm>

#include "butai/scene/internal/picking.hpp"
#include "scene/node_extra.hpp"

namespace butai {

void PointerRouter::send(const Ref<Node>& node, PointerEvent::Type type, const Pointer& pointer,
                         const Picker::Picked& under) {
  if (!node || !node->extra_) return;
  node->extra_->handlers.call(*node, {type, pointer.id, pointer.position, under.owner == node ? under.hit : Hit{}});
}

void PointerRouter::hover(Pointer& pointer, const Picker::Picked& under) {
  if (pointer.hovered == under.owner) return;
  send(std::exchange(pointer.hovered, under.owner), PointerEvent::Type::Leave, pointer, under);
  send(under.owner, PointerEvent::Type::Enter, pointer, under);
}

void PointerRouter::drag(Pointer& pointer, const Picker::Picked& under) {
  const PointerEvent moved{PointerEvent::Type::Drag, pointer.id, pointer.position};
  for (Node* node = pointer.pressed.get(); node != nullptr && !pointer.claimed; node = node->parent_) {
    Node* const claimant = node->claimDrag(pointer.pressedAt, moved);
    pointer.claimed = claimant != nullptr;
    if (!pointer.claimed || claimant == pointer.pressed.get()) continue;
    send(std::exchange(pointer.pressed, *claimant), PointerEvent::Type::Up, pointer, {});
    send(pointer.pressed, PointerEvent::Type::Down, pointer, under);
  }
  send(pointer.pressed, PointerEvent::Type::Drag, pointer, under);
}

void PointerRouter::routeWheel(Scene& scene) {
  Input& input = scene.input();
  for (std::size_t index = 0, count = input.wheelTurns().size(); index < count; ++index) {
    const WheelTurn turn = input.wheelTurns()[index];
    if (turn.consumed) continue;
    const Ref<Node> front = Picker::pick(scene.root(), turn.position, Picker::Purpose::Wheel).hit.node;
    bool taken = false;
    for (Node* node = front.get(); node != nullptr && !taken; node = node->parent_) {
      if (node->extra_) node->extra_->wheelHandlers.call(*node, {turn.amount, turn.position}, taken);
    }
    if (taken) input.consumeWheel(index);
  }
}

void PointerRouter::release(Pointer& pointer, const Picker::Picked& under) {
  const Ref<Node> pressed = std::exchange(pointer.pressed, {});
  send(pressed, PointerEvent::Type::Up, pointer, under);
  if (pressed == under.owner && !pointer.claimed) send(pressed, PointerEvent::Type::Click, pointer, under);
}

PointerRouter::Pointer& PointerRouter::pointerOf(int id) {
  const auto found = std::ranges::find(pointers_, id, &Pointer::id);
  return found != pointers_.end() ? *found : pointers_.emplace_back(Pointer{.id = id});
}

// The frame's changes are replayed in order, each against the tree as the handlers before it have left it. A node that
// stays on the stage gets a Leave for each Enter, and an Up for each Down.
void PointerRouter::route(Scene& scene) {
  if (!scene.root().leadsToHandlers_) return;
  const Input& input = scene.input();
  // A press does not outlast an overlay, which may have closed at another press.
  if (scene.missedFrames()) {
    for (Pointer& pointer : pointers_) release(pointer, {});
  }
  // A handler may inject input, which moves the list and is not routed.
  for (std::size_t done = 0, count = input.pointerChanges().size(); done < count;) {
    const PointerChange change = input.pointerChanges()[done++];
    Pointer& pointer = pointerOf(change.pointer);
    pointer.position = change.position;
    if (change.type == PointerChange::Type::Move && !pointer.pressed) continue;
    if (change.type == PointerChange::Type::Down && change.consumed) continue;
    const Picker::Picked under = Picker::pick(scene.root(), change.position, Picker::Purpose::Pointer);
    hover(pointer, under);
    if (change.type == PointerChange::Type::Down) {
      // A node that only blocks has no handler, but its ancestors may claim the drag.
      pointer.pressed = under.owner ? under.owner : under.hit.node;
      pointer.pressedAt = change.position;
      pointer.claimed = false;
      send(under.owner, PointerEvent::Type::Down, pointer, under);
    } else if (change.type == PointerChange::Type::Move) {
      drag(pointer, under);
    } else {
      release(pointer, under);
    }
  }

  routeWheel(scene);

  // Nodes move under a resting mouse, and a handler may have injected a release.
  const auto isDown = [&](const Pointer& pointer) { return input.pointerDown(pointer.id); };
  pointerOf(0).position = input.mousePosition();
  for (Pointer& pointer : pointers_) {
    if (!isDown(pointer)) release(pointer, {});
    const bool present = pointer.id == 0 ? input.hasMouse() : isDown(pointer);
    hover(pointer, present ? Picker::pick(scene.root(), pointer.position, Picker::Purpose::Pointer) : Picker::Picked{});
  }
  std::erase_if(pointers_, [&](const Pointer& pointer) { return pointer.id != 0 && !isDown(pointer); });
}

}  // namespace butai
