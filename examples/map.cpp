// A Tiled map with its objects and collision shapes. The arrow keys walk, and a click or a tap plants flowers.

#include <utility>

#include <butai/butai.hpp>

using namespace butai;

class Meadow : public Stage {
  void create() override {
    map_ = add<TileMap>("meadow/meadow.tmx", {.filter = Filter::Linear});
    fox_ = add<Character>("fox/fox.json");
    fox_->setScale(kFoxScale);
    fox_->setDefaultMix(150ms);
    fox_->play(0, "idle", {.loop = true});
    if (const tiled::Object* start = map_->map().object("start")) fox_->setPosition(start->position);
    map_->onEnter(fox_, "Gem", [this](const tiled::Object& gem) { map_->setObjectVisible(gem.id, false); });
    camera().follow(fox_);
    camera().setLimits(map_->localBounds());
  }

  void update(Seconds elapsed) override {
    const Vec2 way(input().strength(Key::Right) - input().strength(Key::Left),
                   input().strength(Key::Down) - input().strength(Key::Up));
    map_->moveAndSlide(fox_, way * kSpeed, elapsed, {.box = {-16, -6, 32, 12}});
    if (way.x != 0) fox_->setScale(Vec2(way.x, 1) * kFoxScale);
    if (const bool runs = way != Vec2(0); std::exchange(running_, runs) != runs) {
      fox_->play(0, runs ? "run" : "idle", {.loop = true});
    }

    for (const PointerChange& change : input().pointerChanges()) {
      if (change.type != PointerChange::Type::Down) continue;
      const IVec2 cell = map_->cellAt(map_->screenToLocal(change.position));
      const Result<> planted = map_->setTile("ground", cell, {map_->map().tileOfClass("Flowers")});
      if (!planted) scene().warn(planted.error());
    }
  }

  static constexpr float kFoxScale = 0.4F;
  static constexpr float kSpeed = 220;

  Ref<TileMap> map_;
  Ref<Character> fox_;
  bool running_ = false;
};

int main() {
  App app({.title = "A Tiled map"});
  app.change<Meadow>();
  return app.run();
}
