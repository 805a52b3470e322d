#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/scene/scene.hpp"

namespace butai {

/// Finds the front node at a point of the screen.
class Picker {
 public:
  struct Picked {
    Hit hit;
    Ref<Node> owner;  ///< The nearest node with pointer handlers, from the one that was hit up.
  };

  /// What is picked for. Except for `Any`, nodes that have no owner are passed through, unless they block the pointer.
  /// For the wheel, a node with wheel handlers is an owner too.
  enum class Purpose : std::uint8_t { Any, Pointer, Wheel };

  [[nodiscard]] static Picked pick(Layer& root, Vec2 screenPoint, Purpose purpose);
  /// The same for a ray in a layer's space. Layers within it are passed over.
  [[nodiscard]] static Hit cast(Layer& layer, const Ray& ray);

 private:
  struct Space {
    const Layer* layer = nullptr;
    Ray ray;
    Affine3 transform;
    Node* owner = nullptr;
  };

  void visit(Node& node, Space space);
  void test(Node& node, const Space& space);

  Vec2 screenPoint_{0, 0};
  std::optional<Ray> castRay_;
  Purpose purpose_ = Purpose::Any;
  Picked best_;
  const Layer* bestLayer_ = nullptr;
};

/// Turns the mouse's and the fingers' changes into nodes' pointer and wheel events.
class PointerRouter {
 public:
  void route(Scene& scene);

 private:
  struct Pointer {
    int id = 0;
    Vec2 position{0, 0};
    Ref<Node> hovered;
    Ref<Node> pressed;
    Vec2 pressedAt{0, 0};
    bool claimed = false;  ///< By `Node::claimDrag`.
  };

  static void send(const Ref<Node>& node, PointerEvent::Type type, const Pointer& pointer, const Picker::Picked& under);
  static void hover(Pointer& pointer, const Picker::Picked& under);
  static void drag(Pointer& pointer, const Picker::Picked& under);
  static void routeWheel(Scene& scene);
  static void release(Pointer& pointer, const Picker::Picked& under);
  Pointer& pointerOf(int id);

  std::vector<Pointer> pointers_;
};

}  // namespace butai
