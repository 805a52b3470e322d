#include "tilemap/map_objects.hpp"

#include <utility>

#include "butai/core/internal/polygon.hpp"
#include "butai/tilemap/internal/text_options.hpp"

namespace butai::tilemap {
namespace {

/// From the map's pixels to the space of an object's node, while that is where the file has it.
Affine toNodeOf(const tiled::Object& object) { return Affine::from(object.position, object.rotation).inverse(); }

/// Any object but a text. It keeps a copy, since a handle may outlast the map.
class ObjectNode final : public Node {
 public:
  ObjectNode(Scene& scene, std::shared_ptr<MapState> state, const tiled::Object& object)
      : Node(scene), state_(std::move(state)) {
    setObject(object);
  }

  void setObject(const tiled::Object& object) {
    object_ = object;
    toNode_ = toNodeOf(object);
    std::vector<Vec2> outline = object.outline();
    for (Vec2& point : outline) point = toNode_ * point;
    bounds_ = boundsOf(outline);
  }

  [[nodiscard]] Rect localBounds() const override { return bounds_; }
  [[nodiscard]] bool contains(Vec2 point) const override {
    return bounds_.contains(point) && object_.contains(toNode_.inverse() * point);
  }

 protected:
  void draw(Canvas& canvas) override {
    if (!object_.tile) return;
    state_->addObject(canvas, object_, 1, toNode_);
    state_->mesh.flush(canvas);
  }

 private:
  std::shared_ptr<MapState> state_;
  tiled::Object object_;
  Affine toNode_;
  Rect bounds_;
};

}  // namespace

Affine transformBetween(const Node& from, const Node& to) {
  Affine up;
  for (const Node* node = &from; node != nullptr; node = node->parent()) {
    if (node == &to) return up;
    up = node->localTransform().flat() * up;
  }
  const Affine source = from.worldTransform().flat();
  const Affine target = to.worldTransform().flat();
  return source == target ? Affine{} : target.inverse() * source;
}

Vec2 positionIn(const Node& space, const Node& node) {
  return node.parent() != nullptr ? transformBetween(*node.parent(), space) * node.position() : node.position();
}

void setPositionIn(const Node& space, Node& node, Vec2 position) {
  node.setPosition(node.parent() != nullptr ? transformBetween(*node.parent(), space).inverse() * position : position);
}

void MapObjects::takeMap(std::span<const Ref<LayerNode>> layers) {
  const std::unordered_map<int, Entry> before = std::exchange(entries_, {});
  for (std::size_t i = 0; i < layers.size(); ++i) {
    std::uint32_t place = 0;
    for (tiled::Object& object : state_->map.layers[i].objects) {
      entries_.emplace(object.id, Entry{&object, layers[i], place++, object.visible});
      const auto changed = changedVisibility_.find(object.id);
      if (changed != changedVisibility_.end()) object.visible = changed->second;
    }
  }
  for (auto& [id, shown] : std::exchange(nodes_, {})) {
    const auto now = entries_.find(id);
    if (now != entries_.end() && carryOver(*shown, before.at(id), now->second)) {
      nodes_.emplace(id, std::move(shown));
    } else {
      ids_.erase(&*shown);
      shown->remove();
    }
  }
  for (const tiled::Layer& layer : state_->map.layers) {
    for (const tiled::Object& object : layer.objects) {
      if (object.shape == tiled::Shape::Text) (void)node(object.id);
    }
  }
}

/// Sets only what the file has changed, so that what the game has set stays. False if it needs another kind of node.
bool MapObjects::carryOver(Node& node, const Entry& before, const Entry& now) const {
  const tiled::Object& was = *before.object;
  const tiled::Object& object = *now.object;
  const bool isText = object.shape == tiled::Shape::Text;
  if (!now.layer || isText != (was.shape == tiled::Shape::Text)) return false;
  if (!isText) {
    static_cast<ObjectNode&>(node).setObject(object);
  } else if (object.text != was.text || object.size != was.size) {
    static_cast<Text&>(node).setOptions(textOptionsOf(object.text, object.size));
    if (object.text.text != was.text.text) static_cast<Text&>(node).setText(object.text.text);
  }
  if (object.name != was.name) node.setName(object.name);
  if (object.position != was.position) node.setPosition(object.position);
  if (object.rotation != was.rotation) node.setRotation(object.rotation);
  if (object.opacity != was.opacity) node.setOpacity(object.opacity);
  if (now.visibleInFile != before.visibleInFile) node.setVisible(object.visible);
  if (now.layer != before.layer && node.parent() == before.layer.get()) node.setParent(*now.layer);
  now.layer->setObjectNode(now.place, node);
  return true;
}

const tiled::Object* MapObjects::find(int id) const {
  const auto found = entries_.find(id);
  return found != entries_.end() ? found->second.object : nullptr;
}

Ref<Node> MapObjects::node(int id) {
  if (const auto made = nodes_.find(id); made != nodes_.end()) return made->second;
  const auto found = entries_.find(id);
  if (found == entries_.end() || !found->second.layer) return {};
  const tiled::Object& object = *found->second.object;
  LayerNode& layer = *found->second.layer;
  Ref<Node> made = object.shape == tiled::Shape::Text
                       ? Ref<Node>(layer.add<Text>(object.text.text, textOptionsOf(object.text, object.size)))
                       : Ref<Node>(layer.add<ObjectNode>(state_, object));
  made->setName(object.name);
  made->setPosition(object.position);
  made->setRotation(object.rotation);
  made->setOpacity(object.opacity);
  made->setVisible(object.visible);
  layer.setObjectNode(found->second.place, *made);
  nodes_.emplace(id, made);
  ids_.emplace(&*made, id);
  return made;
}

bool MapObjects::setVisible(int id, bool visible) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return false;
  found->second.object->visible = changedVisibility_[id] = visible;
  if (const auto made = nodes_.find(id); made != nodes_.end()) made->second->setVisible(visible);
  return true;
}

std::optional<int> MapObjects::idOf(const Node& node) const {
  const auto found = ids_.find(&node);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Affine> MapObjects::displacement(int id) const {
  const Entry& entry = entries_.at(id);
  const auto made = nodes_.find(id);
  const bool visible = made != nodes_.end() ? made->second->visible() : entry.object->visible;
  // Collision shapes and triggers are often hidden in Tiled, only to be out of the way.
  if (!visible && (entry.visibleInFile || changedVisibility_.contains(id))) return std::nullopt;
  if (made == nodes_.end()) return Affine{};
  if (!made->second) return std::nullopt;
  return transformBetween(*made->second, *owner_) * toNodeOf(*entry.object);
}

}  // namespace butai::tilemap
