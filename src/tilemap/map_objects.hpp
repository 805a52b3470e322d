#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "tilemap/layer_node.hpp"

namespace butai::tilemap {

/// From a node's own space to that of another node of its layer. It is exact where they lie alike.
[[nodiscard]] Affine transformBetween(const Node& from, const Node& to);
/// A node's position, in the space of another.
[[nodiscard]] Vec2 positionIn(const Node& space, const Node& node);
void setPositionIn(const Node& space, Node& node, Vec2 position);

/// What the game has done with a map's objects, by their ids: the nodes that it has asked for, and what it has hidden.
class MapObjects {
 public:
  MapObjects(const Node& owner, std::shared_ptr<MapState> state) : owner_(&owner), state_(std::move(state)) {}

  /// Takes on the objects of the state's map, whose layers have these nodes. The earlier map must still be there.
  void takeMap(std::span<const Ref<LayerNode>> layers);

  /// Null for an unknown id.
  [[nodiscard]] const tiled::Object* find(int id) const;
  /// Makes it at the first call.
  [[nodiscard]] Ref<Node> node(int id);
  bool setVisible(int id, bool visible);

  [[nodiscard]] bool hasNode(int id) const { return nodes_.contains(id); }
  /// Between reloads it only grows.
  [[nodiscard]] std::size_t nodeCount() const { return nodes_.size(); }
  /// The id of the object that a node shows.
  [[nodiscard]] std::optional<int> idOf(const Node& node) const;
  /// From where the file has an object to where the game has put it. None if the game has hidden or removed it.
  [[nodiscard]] std::optional<Affine> displacement(int id) const;

 private:
  struct Entry {
    tiled::Object* object;
    Ref<LayerNode> layer;
    std::uint32_t place;
    bool visibleInFile;
  };

  [[nodiscard]] bool carryOver(Node& node, const Entry& before, const Entry& now) const;

  const Node* owner_;
  std::shared_ptr<MapState> state_;
  std::unordered_map<int, Entry> entries_;
  std::map<int, Ref<Node>> nodes_;  // A removed one stays, so that its object does not come back.
  std::unordered_map<const Node*, int> ids_;
  std::map<int, bool> changedVisibility_;
};

}  // namespace butai::tilemap
