#include <algorithm>

#include "butai/scene/internal/picking.hpp"
#include "scene/node_extra.hpp"

namespace butai {

void PointerRouter::send(const Ref<Node>& node, PointerEvent::Type type, const Pointer& pointer,
                         const Picker::Picked& under) {
  if (!node) return;
  node->extra_->handlers.call(*node, {type, pointer.id, pointer.position, under.owner == node ? under.hit : Hit{}});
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
