#pragma once

#include <butai/scene/particles.hpp>
#include <butai/tilemap/tile_map.hpp>

#include "chaser.hpp"
#include "cub.hpp"
#include "fox.hpp"
#include "game.hpp"

class HudScreen;

namespace demo {

/// The game itself: it fills the map with what its objects mark, and keeps the rules.
class Level final : public GameStage {
  /// Chasers that have yet to notice the fox.
  struct Pack {
    Rect area;
    int count = 0;
  };

  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  void placeObjects(const tiled::Map& map);
  void update(Seconds elapsed) override;
  void windowFocusChanged(bool focused) override;
  void wakePacks();
  void throwFire(Vec2 from);
  void burn(Chaser& chaser);
  void rescue(Cub& cub);
  void judge();

  Ref<TileMap> map_;
  Rect home_;
  std::vector<Pack> packs_;
  std::vector<Ref<Chaser>> chasers_;
  std::vector<Ref<Cub>> cubs_;
  Ref<Node> actors_;
  Ref<Fox> fox_;
  Ref<Particles> flames_;
  Ref<Particles> sparks_;
  Ref<HudScreen> hud_;
  int rescued_ = 0;
  bool over_ = false;
};

}  // namespace demo
