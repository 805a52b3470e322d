#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <butai/scene/character.hpp>
#include <butai/scripts/script.hpp>
#include <butai/tilemap/tile_map.hpp>

namespace demo {

using namespace butai;

/// For any character with the villagers' rig. An empty name takes the hat off.
void wearHat(Character& wearer, std::string_view hat);

/// A fox that walks about a map that is seen from above. Its name is its skin's.
class Villager final : public Character {
 public:
  static constexpr Rect kFeet{-18, -14, 36, 18};

  Villager(Scene& scene, Ref<TileMap> map, const std::string& who, Vec2 place);

  /// Turns to a point's side.
  void lookAt(Vec2 point);
  /// Moves for one frame, as a player steers. With no velocity it stands.
  void steer(Vec2 velocity, Seconds elapsed);
  /// Finds its way to a point, or as near as it can get.
  ActionHandle walkTo(Vec2 goal, float speed);
  [[nodiscard]] bool walking() const { return walk_.running(); }
  /// Ends a walk and a stroll.
  void stop();
  /// Gives it places to go round, and starts or resumes that.
  void setStops(std::vector<Vec2> stops) { stops_ = std::move(stops); }
  void stroll();

 private:
  Script visitStops();
  void showPace(float speed);

  Ref<TileMap> map_;
  float size_;
  ActionHandle walk_;
  ScriptHandle stroll_;
  std::vector<Vec2> stops_;
  std::size_t nextStop_ = 0;
};

}  // namespace demo
