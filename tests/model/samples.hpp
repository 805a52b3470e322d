#pragma once

#include <stdexcept>

#include <gtest/gtest.h>

#include "butai/model/instance.hpp"
#include "butai/model/shapes.hpp"

namespace butai::test {

inline model::Prototype built(model::Description description) {
  Result<model::Prototype> prototype = model::Prototype::create(std::move(description));
  if (!prototype) throw std::runtime_error(prototype.error().message());
  return *prototype;
}

inline testing::AssertionResult isNear(Vec3 actual, Vec3 expected, float tolerance = 1e-4F) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z << " is not " << expected.x
                                     << ", " << expected.y << ", " << expected.z;
}

/// An upright bar, 1 wide and 4 tall, of two boxes. The upper one follows the joint "elbow", at height 2, which the
/// clip "swing" turns about z in one second until the box points along -x. "tip" is at its end.
inline model::Description armModel() {
  model::Mesh mesh;
  for (const std::uint16_t joint : {std::uint16_t{0}, std::uint16_t{1}}) {
    const model::Mesh half = model::box({1, 2, 1});
    for (const std::uint32_t index : half.indices) mesh.indices.push_back(index + (24U * joint));
    for (std::size_t i = 0; i < half.positions.size(); ++i) {
      mesh.positions.push_back(half.positions[i] + Vec3(0, 1 + (2 * joint), 0));
      mesh.normals.push_back(half.normals[i]);
      mesh.influences.push_back({{joint}, {1}});
    }
  }
  model::Description arm = model::Description::fromMesh(std::move(mesh), {.name = "skin"});
  arm.nodes = {{.name = "arm"},
               {.name = "elbow", .parent = 0, .position = {0, 2, 0}},
               {.name = "tip", .parent = 1, .position = {0, 2, 0}}};
  arm.skins = {{{{0}, {1, Affine3{.origin = {0, -2, 0}}.matrix()}}}};
  arm.parts[0].skin = 0;
  const float half = std::sqrt(0.5F);
  arm.clips = {
      {"swing",
       1,
       {{1, model::Property::Rotation, model::Interpolation::Linear, {0, 1}, {0, 0, 0, 1, 0, 0, half, half}}}}};
  return arm;
}

}  // namespace butai::test
