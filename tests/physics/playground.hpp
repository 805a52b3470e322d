#pragma once

#include "butai/physics/physics.hpp"
#include "butai/scene/layer3d.hpp"
#include "butai/scene/model.hpp"
#include "model/samples.hpp"
#include "support/bare_scene.hpp"

namespace butai::test {

inline Vec3 placeOf(const Body& body) { return body.node()->position3(); }

/// A 3D world with a gravity of 10, and a floor whose top is at 0.
struct Playground : BareScene {
  [[nodiscard]] Ref<Node> boxAt(Vec3 position, Vec3 size = Vec3(1)) const {
    const Ref<Model> box = space->add<Model>(model::box(size));
    box->setPosition(position);
    return box;
  }

  Ref<Layer3D> space = scene->root().add<Layer3D>();
  Ref<Physics> physics = space->add<Physics>({.gravity = Vec3(0, -10, 0)});
  Body floor = physics->addStatic(boxAt({0, -0.5F, 0}, {100, 1, 100}));
};

}  // namespace butai::test
