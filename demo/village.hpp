#pragma once

#include <string>
#include <vector>

#include <butai/scripts/script.hpp>
#include <butai/tilemap/tile_map.hpp>

#include "conversation.hpp"
#include "cub.hpp"
#include "story.hpp"
#include "villager.hpp"

class VillageScreen;

namespace demo {

/// A map of the village, indoors or out: the one that the story names. village_scripts.cpp has what happens there.
class Village final : public Stage {
 public:
  /// `arrival` names the point where the hero stands. With none, it is the story's position.
  Village(SharedStory story, std::string arrival) : story_(std::move(story)), arrival_(std::move(arrival)) {}

 private:
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  void placeObjects(const tiled::Map& map);
  void watchExits();
  void destroy() override;
  void update(Seconds elapsed) override;
  void overlayOpened() override;
  void overlayClosed() override;

  [[nodiscard]] bool busy() const { return leaving_ || script_.running(); }
  [[nodiscard]] Vec2 mark(std::string_view name) const;
  /// The nearest villager or shrine within the hero's reach, or an empty handle.
  [[nodiscard]] Ref<Node> withinReach() const;
  void followPlayer(Seconds elapsed);
  void followPointer(Vec2 point);
  Script approach(Ref<Node> target);
  void address(const Ref<Node>& target);
  void pause();

  // In village_scripts.cpp.
  void setLit(bool lit, Seconds duration);
  std::vector<Ref<Cub>> addCubs();
  Script playCutScene(Script script);
  Script opening();
  Script frostWind(std::vector<Ref<Cub>> cubs);
  Script finale();
  Script lightTheLanterns();
  Script launchFireworks();
  Script talkTo(Ref<Villager> villager);
  Script chat(std::string who);
  Script trade();

  SharedStory story_;
  std::string arrival_;
  Ref<Node> world_;  ///< All but the screens, for effects.
  Ref<TileMap> map_;
  Ref<Node> things_;
  Ref<Villager> hero_;
  std::vector<Ref<Node>> targets_;  ///< What the hero can talk to.
  std::vector<Ref<Node>> glows_;
  Ref<Node> bubble_;
  Ref<Node> sky_;  ///< Over the map and under the screens. It does not scroll.
  Ref<Conversation> talk_;
  Ref<VillageScreen> hud_;
  Ref<Node> skip_;       ///< It shows during a cut-scene.
  ScriptHandle script_;  ///< While it runs, the player does not steer.
  ScriptHandle errand_;
  bool leaving_ = false;
};

}  // namespace demo
