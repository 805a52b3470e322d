#pragma once

#include <butai/scene/particles.hpp>
#include <butai/scene/text.hpp>
#include <butai/tilemap/tile_map.hpp>

#include "chaser.hpp"
#include "cub.hpp"
#include "fox.hpp"
#include "game.hpp"
#include "story.hpp"

class HudScreen;

namespace demo {

/// The woods. It fills the map with what its objects mark, and keeps the rules.
class Level final : public Stage {
 public:
  explicit Level(SharedStory story) : story_(std::move(story)) {}

 private:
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
  void overlayClosed() override;
  void pause();
  void followDevice();
  void wakePacks();
  void throwFire(Vec2 from);
  void burn(Chaser& chaser);
  void rescue(Cub& cub);
  void judge();

  SharedStory story_;
  Ref<TileMap> map_;
  Rect home_;
  std::vector<Pack> packs_;
  std::vector<Ref<Chaser>> chasers_;
  std::vector<Ref<Cub>> cubs_;
  std::vector<Ref<Text>> signs_;  ///< Each is named after its line.
  Ref<Node> actors_;
  Ref<Fox> fox_;
  Ref<Particles> flames_;
  Ref<Particles> sparks_;
  Ref<HudScreen> hud_;
  Ref<Node> touchButtons_;
  InputDevice device_ = InputDevice::Keyboard;
  int rescued_ = 0;
  bool over_ = false;
};

}  // namespace demo
