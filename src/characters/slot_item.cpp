// Items in a slot that keep upright or unscaled.

#include <utility>

#include "butai/scene/canvas.hpp"
#include "butai/scene/character.hpp"

namespace butai {
namespace {

Affine withoutOrigin(const Affine& transform) { return {transform.a, transform.b, transform.c, transform.d}; }

/// The turn of its x axis, and its flip.
Affine withoutScale(const Affine& transform) {
  return Affine::from({0, 0}, transform.rotation(), {1, transform.determinant() < 0 ? -1 : 1});
}

/// A child of a slot's holder, whose transform undoes a part of all those above it.
class SlotItem final : public Node {
 public:
  SlotItem(Scene& scene, const SlotItemOptions& options) : Node(scene), options_(options) { setUpdating(true); }

  [[nodiscard]] const SlotItemOptions& options() const { return options_; }

  /// Says whether it has changed.
  bool align() {
    const Node* character = parent()->parent();
    const Layer* space = layer();
    if (character == nullptr || space == nullptr) return false;
    // Among 3D nodes, only the character's own plane has an up and a size that suit a 2D item.
    const Affine outer = space->hasDepth() ? Affine{} : withoutOrigin(character->worldTransform().flat());
    const Affine bone = withoutOrigin(parent()->localTransform().flat());
    Affine wanted = outer * (options_.ignoresBoneScale ? withoutScale(bone) : bone);
    if (options_.unscaled) wanted = withoutScale(wanted);
    if (options_.upright) wanted = Affine::from({0, 0}, 0, wanted.scale());
    const Affine3 local = Affine3::from((outer * bone).inverse() * wanted);
    if (local == localTransform()) return false;
    setLocalTransform(local);
    return true;
  }

 private:
  void lateUpdate(Seconds /*elapsed*/) override { align(); }

  // The character may have been moved since the update, or not have been updated.
  void drawTree(Canvas& canvas) override {
    if (align()) canvas.transform = worldTransform();
    Node::drawTree(canvas);
  }

  SlotItemOptions options_;
};

}  // namespace

Ref<Node> Character::inSlot(std::string_view slot, const SlotItemOptions& options) {
  Ref<Node> holder = inSlot(slot);
  if (options == SlotItemOptions{} || !holder) return holder;
  Ref<SlotItem> item;
  holder->forEachChild([&](Node& child) {
    if (auto* known = dynamic_cast<SlotItem*>(&child); known != nullptr && known->options() == options) item = *known;
  });
  if (!item) item = holder->add<SlotItem>(options);
  item->align();
  return item;
}

}  // namespace butai
