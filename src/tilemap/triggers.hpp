#pragma once

#include <functional>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "butai/tilemap/movement.hpp"
#include "tilemap/obstacles.hpp"

namespace butai::tilemap {

/// Tells of nodes that enter and leave a map's objects.
class Triggers {
 public:
  using Handler = std::function<void(const tiled::Object&)>;
  struct Watch {
    Ref<Node> visitor;
    std::string name;
    TriggerOptions options;
    bool wantsLeaving = false;
    Handler handler;

    bool started = false;
    std::vector<int> inside = {};   ///< The ids of the objects that it is in,
    std::vector<int> ignored = {};  ///< and of those among them that it began in and is to hear nothing of.
    std::vector<std::pair<Vec2, Vec2>> moves = {};  ///< Since the last check.
  };

  Triggers(const Node& owner, const tiled::Map& map, const MapObjects& objects)
      : owner_(&owner), map_(&map), objects_(&objects) {}

  void add(Watch watch);
  /// Says that a node went the whole way between two points, so that it enters what lies between them.
  void noteMove(const Node& node, Vec2 from, Vec2 to);
  /// Calls the handlers, which may add watches and remove any node.
  void check();
  void forgetShapes() { shapes_.clear(); }
  void clear();

 private:
  [[nodiscard]] ObjectShapes& shapesNamed(const std::string& name);
  void findTouched(const Watch& watch, Vec2 from, Vec2 to);
  void follow(Watch& watch, Vec2 from, Vec2 to);

  const Node* owner_;
  const tiled::Map* map_;
  const MapObjects* objects_;
  std::list<Watch> watches_;
  std::map<std::string, ObjectShapes> shapes_;

  // Kept from frame to frame for their memory.
  Obstacles obstacles_;
  std::vector<PlacedShape> near_;
  std::vector<std::pair<double, int>> touched_;  // The share of the way at which each object is met, and its id.
  std::vector<std::pair<Vec2, Vec2>> moves_;
};

}  // namespace butai::tilemap
