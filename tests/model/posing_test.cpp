#include <map>

#include <gmock/gmock.h>

#include "samples.hpp"
#include "support/allocations.hpp"

namespace butai::model {
namespace {

using test::armModel;
using test::built;
using test::isNear;

Instance posedAt(const Description& description, double time) {
  Instance instance(built(description));
  instance.play(0, 0, {.time = time});
  instance.update(0);
  return instance;
}

TEST(Posing, BoundsAreRightBeforeAnyUpdate) {
  const Box box = Instance(built(armModel())).bounds();
  EXPECT_TRUE(isNear(box.low, {-0.5, 0, -0.5}));
  EXPECT_TRUE(isNear(box.high, {0.5, 4, 0.5}));
  EXPECT_TRUE(Instance().bounds().empty());
}

TEST(Posing, RotationsAreSphericalAtEveryAngle) {
  const Vec3 axis = glm::normalize(Vec3(1, 2, 3));
  for (const float degrees : {0.5F, 20.0F, 90.0F, 179.0F, 270.0F}) {
    const Quat end = glm::angleAxis(glm::radians(degrees), axis);
    Description arm = armModel();
    arm.clips[0].channels[0].values = {0, 0, 0, 1, end.x, end.y, end.z, end.w};
    for (const float time : {0.1F, 0.25F, 0.8F}) {
      const float shorter = degrees > 180 ? degrees - 360 : degrees;
      const Vec3 expected = glm::angleAxis(glm::radians(shorter * time), axis) * Vec3(1, 0, 0);
      EXPECT_TRUE(isNear(posedAt(arm, time).nodeTransform(1).x, expected, 1e-5F)) << degrees << " at " << time;
    }
  }
}

TEST(Posing, JointsUnderATurnedScaledParentThatIsListedLast) {
  Description arm = armModel();
  arm.nodes[0].parent = 4;
  arm.nodes.push_back({.name = "holder", .position = {100, 100, 100}});
  arm.nodes.push_back({.rotation = glm::angleAxis(glm::radians(90.0F), Vec3(0, 1, 0)), .scale = Vec3(2)});
  arm.parts[0].node = 3;  // The node that holds a skinned mesh does not move it.
  const Box box = posedAt(arm, 1).bounds();
  EXPECT_TRUE(isNear(box.low, {-1, 0, -1}));
  EXPECT_TRUE(isNear(box.high, {1, 5, 4}));
}

TEST(Posing, AFirstKeyAfterZeroHoldsUntilThen) {
  Description arm = armModel();
  arm.clips = {{"late", 2, {{2, Property::Position, Interpolation::Linear, {1, 2}, {5, 0, 0, 7, 0, 0}}}}};
  EXPECT_TRUE(isNear(posedAt(arm, 0.2).nodeTransform(2).origin, {5, 2, 0}));
  EXPECT_TRUE(isNear(posedAt(arm, 1.5).nodeTransform(2).origin, {6, 2, 0}));
}

TEST(Posing, ChannelsWithTheirOwnTimesLeaveTheirNeighboursAlone) {
  Description arm = armModel();
  arm.clips[0].channels = {
      {0, Property::Position, Interpolation::Linear, {0, 0.1F, 0.1F, 1}, {0, 0, 0, 0, 0, 0, 1, 0, 0, 10, 0, 0}},
      {1, Property::Position, Interpolation::Step, {0, 0.3F}, {0, 0, 0, 0, 0, 3}}};
  EXPECT_TRUE(isNear(posedAt(arm, 0.5).nodeTransform(2).origin, {5, 2, 3}));
}

TEST(Posing, ShearIsKeptUntilAClipMovesTheNode) {
  Description cube = Description::fromMesh(box());
  cube.nodes[0].setTransform(Affine3{.y = {1, 1, 0}}.matrix());
  EXPECT_TRUE(isNear(Instance(built(cube)).bounds().high, {1, 0.5, 0.5}));
  cube.clips = {{"move", 0, {{0, Property::Position, Interpolation::Step, {0}, {0, 0, 9}}}}};
  EXPECT_NEAR(posedAt(cube, 0).bounds().center().z, 9, 1e-4);
}

TEST(Posing, MorphWeightsComeFromTheFileAClipOrCode) {
  Description cube = Description::fromMesh(box());
  cube.meshes[0].targets = {{"up", std::vector(24, Vec3(0, 4, 0))}};
  cube.nodes[0].morphWeights = {0.25F};
  cube.clips = {{"rise", 1, {{0, Property::MorphWeights, Interpolation::Linear, {0, 1}, {0, 1}}}}};
  EXPECT_FLOAT_EQ(Instance(built(cube)).bounds().center().y, 1);
  Instance instance = posedAt(cube, 0.5);
  EXPECT_FLOAT_EQ(instance.bounds().center().y, 2);
  instance.setMorphWeight("up", -1);
  instance.update(0);
  EXPECT_FLOAT_EQ(instance.bounds().center().y, -4);
  EXPECT_TRUE(instance.raycast({{0, -4, 5}}));
  instance.setMorphWeight("up", std::nullopt);
  instance.update(0);
  EXPECT_FLOAT_EQ(instance.bounds().center().y, 2);
}

TEST(Rays, HitALimbThatHasSwungOutsideTheRestBox) {
  const Ray ray{{-1.8F, 2, 10}, {0, 0, -2}};
  EXPECT_FALSE(posedAt(armModel(), 0).raycast(ray));
  const Instance swung = posedAt(armModel(), 1);
  const auto hit = swung.raycast(ray);
  ASSERT_TRUE(hit);
  EXPECT_TRUE(isNear(hit->point, {-1.8, 2, 0.5}));
  EXPECT_TRUE(isNear(hit->normal, {0, 0, 1}));
  EXPECT_NEAR(hit->distance, 4.75, 1e-5);
  EXPECT_FALSE(swung.raycast({{0, 3.5, 10}})) << "where the limb used to be";
  EXPECT_FALSE(swung.raycast({ray.origin, -ray.direction}));
}

TEST(Rays, HitAMeshUnderAnEmptyRootUnlessItIsHidden) {
  Description cube = Description::fromMesh(box());
  cube.nodes = {{.name = "root", .position = {5, 0, 0}}, {.name = "cube", .parent = 0, .scale = {-1, 1, 2}}};
  cube.parts[0].node = 1;
  Instance instance(built(cube));
  const auto hit = instance.raycast({{5, 0, 10}});
  ASSERT_TRUE(hit);
  EXPECT_TRUE(isNear(hit->point, {5, 0, 1}));
  EXPECT_TRUE(isNear(hit->normal, {0, 0, 1}));
  instance.setPartVisible("cube", false);
  EXPECT_FALSE(instance.raycast({{5, 0, 10}}));
  EXPECT_TRUE(instance.bounds().empty());
}

TEST(Posing, LooseBoundsHoldEveryPose) {
  for (const double time : {0.0, 0.3, 0.6, 1.0}) {
    const Instance instance = posedAt(armModel(), time);
    Box both = instance.looseBounds(0);
    both.add(instance.bounds());
    EXPECT_EQ(both.size(), instance.looseBounds(0).size());
    EXPECT_TRUE(isNear(both.size(), instance.bounds().size(), 0.01F));
  }
}

TEST(Posing, ASteadyUpdateAllocatesNothing) {
  Instance instance(built(armModel()));
  instance.play(0, "swing", {.loop = true});
  instance.play(1, "swing", {.loop = true, .alpha = 0.5});
  for (int i = 0; i < 10; ++i) instance.update(0.3);
  const std::size_t before = test::allocations().calls;
  for (int i = 0; i < 100; ++i) instance.update(0.3);
  EXPECT_EQ(test::allocations().calls, before);
}

TEST(Shapes, HaveTheirSizeAndFaceOutward) {
  const std::vector<std::pair<Mesh, Vec3>> shapes = {
      {box({1, 2, 3}), {1, 2, 3}}, {sphere(2), {4, 4, 4}}, {capsule(1, 5), {2, 5, 2}}, {plane({2, 3}), {2, 0, 3}}};
  for (const auto& [mesh, size] : shapes) {
    EXPECT_TRUE(isNear(Instance(built(Description::fromMesh(mesh))).bounds().size(), size));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&, &shape = mesh](std::size_t k) { return shape.positions[shape.indices[i + k]]; };
      const Vec3 front = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
      ASSERT_GT(glm::dot(front, mesh.normals[mesh.indices[i]]), 0.9F);
    }
  }
}

TEST(Validation, NamesWhatIsWrong) {
  const std::map<std::string, void (*)(Description&)> faults = {
      {"own ancestor", [](Description& d) { d.nodes[0].parent = 2; }},
      {"uses vertex 48", [](Description& d) { d.meshes[0].indices[5] = 48; }},
      {"uses joint 2", [](Description& d) { d.meshes[0].influences[0].joints[3] = 2; }},
      {"not finite", [](Description& d) { d.meshes[0].positions[1].y = std::nanf(""); }},
      {"47 normals", [](Description& d) { d.meshes[0].normals.pop_back(); }},
      {"run backwards", [](Description& d) { d.clips[0].channels[0].times = {1, 0}; }},
      {"need 8 numbers", [](Description& d) { d.clips[0].channels[0].values.pop_back(); }},
      {"uses picture 0", [](Description& d) { d.materials[0].texture.picture = 0; }},
      {"fewer morph weights", [](Description& d) { d.meshes[0].targets.emplace_back(); }},
  };
  for (const auto& [message, damage] : faults) {
    Description arm = armModel();
    arm.file = "arm.glb";
    damage(arm);
    const Result<Prototype> result = Prototype::create(arm);
    ASSERT_FALSE(result) << message;
    EXPECT_THAT(result.error().message(), testing::AllOf(testing::StartsWith("arm.glb"), testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace butai::model
