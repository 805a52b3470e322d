// Click or tap, and the fox finds its way there. It passes behind bushes and rocks, and picks up gems on its way.

#include <cmath>

#include <butai/butai.hpp>

using namespace butai;

class Town : public Stage {
  void create() override {
    map_ = add<TileMap>("meadow/meadow.tmx", {.filter = Filter::Linear});
    route_ = map_->layerNode("ground")->add<Shape>(Figure{}, {.stroke = Color::rgb(0x2c1b45), .strokeWidth = 4});
    const Ref<Node> street = map_->layerNode("obstacles");
    street->setSortsByY(true);
    fox_ = street->add<Character>("fox/fox.json");
    fox_->setScale(kFoxScale);
    fox_->setDefaultMix(150ms);
    fox_->setPosition(map_->objectNode("start")->position());
    camera().follow(fox_);
    camera().setLimits(map_->localBounds());

    const auto pickUp = [this](const tiled::Object& gem) {
      map_->objectNode(gem.id)->run(sequence(parallel(moveBy({0, -90}, 300ms), fadeOut(300ms)), removeSelf()));
    };
    map_->onEnter(fox_, "Gem", pickUp, {.box = kFeet});
    goTo(map_->objectNode(5)->worldBounds().center());
  }

  void update(Seconds /*elapsed*/) override {
    for (const PointerChange& change : input().pointerChanges()) {
      if (change.type == PointerChange::Type::Down) goTo(map_->screenToLocal(change.position));
    }
  }

  void goTo(Vec2 goal) {
    const MapPath path = map_->findPath(fox_->position(), goal, {.box = kFeet, .nearest = true});
    route_->setFigure(Figure::line(path.points));
    const auto face = [this](Vec2 way) {
      if (way.x != 0) fox_->setScale({std::copysign(kFoxScale, way.x), kFoxScale});
    };
    fox_->cancelActions();
    fox_->play(0, "run", {.loop = true});
    fox_->run(
        sequence(map_->walk(path, 260, {.onTurn = face}), call([this] { fox_->play(0, "idle", {.loop = true}); })));
  }

  static constexpr float kFoxScale = 0.4F;
  static constexpr Rect kFeet{-16, -12, 32, 12};

  Ref<TileMap> map_;
  Ref<Shape> route_;
  Ref<Character> fox_;
};

int main() {
  App app({.title = "A town"});
  app.change<Town>();
  return app.run();
}
