#pragma once

#include "model/samples.hpp"
#include "support/game.hpp"

namespace butai::test {

constexpr ModelOptions kUnlit{.shading = Shading::Unlit};

inline TexturedModel armOf(Color color) {
  model::Description arm = armModel();
  arm.materials[0].color = color;
  return TexturedModel(built(std::move(arm)));
}

/// A game with a 3D layer, in whose parallel view (x, y) is at the pixel (50 + 10 x, 50 - 10 y).
class SpaceGame : public Game {
 protected:
  explicit SpaceGame(Output output = Output::None) : Game(output), space(stage().add<Layer3D>()) {
    space->camera().setPosition({0, 0, 20});
    space->camera().setOrthographic(10);
  }

  Ref<Model> addBox(Rgba8 color, Vec3 position = {0, 0, 0}, float side = 2) {
    Ref<Model> box = space->add<Model>(model::box(Vec3(side)), kUnlit);
    box->setColor(Color::from(color));
    box->setPosition(position);
    return box;
  }

  Ref<Layer3D> space;
};

}  // namespace butai::test
