#include <random>

#include <gmock/gmock.h>

#include "exercise.hpp"
#include "fbx_samples.hpp"
#include "loading.hpp"

namespace butai::test {
namespace {

using model::Prototype;
using testing::HasSubstr;

constexpr std::string_view kMove = "Lcl Translation", kTurn = "Lcl Rotation", kSize = "Lcl Scaling";

/// Each test runs on the text, and on binary files with offsets of 32 and of 64 bits.
class FbxSpelling : public testing::TestWithParam<int>, public FbxWriter {
 protected:
  static std::string spelt(const std::string& ascii) {
    return GetParam() == 0 ? ascii : FbxPacker(ascii, GetParam()).bytes;
  }
  [[nodiscard]] Prototype loaded() const { return modelOf(spelt(text())); }
  [[nodiscard]] Vec3 at(double time, std::string_view name = "a") const {
    return placeOf(posedAt(loaded(), time), name);
  }
};
INSTANTIATE_TEST_SUITE_P(, FbxSpelling, testing::Values(0, 7400, 7500));

TEST_P(FbxSpelling, CasesHaveTheirBounds) {
  const std::vector<std::tuple<std::string, Vec2, Vec2>> cases = {
      {"skin_bone_named_as_mesh", {5, 0}, {6, 1}},
      {"skin_node_moved_after_binding", {0, 0}, {1, 1}},
      {"skin_plain", {5, 0}, {6, 1}},
      {"skin_geometric_offset", {0, 5}, {1, 6}},
      {"skin_scaled_under_moved_parent", {5, 0}, {7, 2}},
      {"door_pivot", {-0.3968, -0.5878}, {1, 0.809}},
      {"eased_keys", {3.52, 0}, {4.52, 1}},
      {"stepped_keys", {0, 0}, {1, 1}},
      {"linear_keys", {4, 0}, {5, 1}},
      {"full_turn", {-1.3968, -0.809}, {0, 0.5878}},
      {"rotate_off_origin", {4.4122, 0}, {5.809, 1.3968}},
  };
  for (const auto& [name, low, high] : cases) {
    const Box box = posedAt(modelOf(spelt(modelSample("cases/fbx_" + name + ".fbx"))), 0.4).bounds();
    EXPECT_TRUE(isNear(box.low, {low, 0}, 1e-3F)) << name;
    EXPECT_TRUE(isNear(box.high, {high, 0}, 1e-3F)) << name;
  }
}

TEST_P(FbxSpelling, SeveralTurnsBetweenTwoKeysAreAllPlayedAboutThePivot) {
  const int wheel = node("a", 0, p("RotationPivot", "1,0,0"));
  take("go");
  keys(wheel, kTurn, "Z", {0, 1}, {0, 1440});
  EXPECT_EQ(loaded().description().nodes.size(), 2U) << "pivots need no helper nodes";
  for (const double time : {0.03, 0.125, 0.4, 0.9}) {
    const double angle = glm::radians(1440 * time);
    EXPECT_TRUE(isNear(at(time), {1 - std::cos(angle), -std::sin(angle), 0}, 1e-3F)) << time;
  }
}

TEST_P(FbxSpelling, BakedAnglesThatWrapTakeTheShortWayAndKeepTheirFrames) {
  const int a = node("a");
  node("tip", a, p(kMove, "1,0,0"));
  take("go", 0, 0.1);
  keys(a, kTurn, "Z", {0, 0.05, 0.1}, {170, 178, -178});
  EXPECT_TRUE(isNear(at(0.075, "tip"), {-1, 0, 0}));
  EXPECT_EQ(loaded().description().clips[0].channels.at(0).times.size(), 3U);
}

TEST_P(FbxSpelling, RotationOrderAndTheTurnsAroundItCount) {
  const std::string turns = p(kTurn, "90,0,90") + p("RotationOrder", "5") + p("PreRotation", "0,90,0") +
                            p("PostRotation", "0,0,90") + p(kSize, "2,2,2") + p("ScalingPivot", "0,1,0");
  node("tip", node("a", 0, turns + p("RotationActive", "1")), p(kMove, "1,0,0"));
  node("plain tip", node("plain", 0, turns + p("RotationActive", "0")), p(kMove, "1,0,0"));
  EXPECT_TRUE(isNear(at(0, "tip"), {-1, 0, -2}));
  EXPECT_TRUE(isNear(at(0, "plain tip"), {0, 2, -1}));
}

TEST_P(FbxSpelling, AJointMayShedItsParentsScale) {
  for (const std::string name : {"even", "uneven"}) {
    const int parent = node(name, 0, p(kSize, name == "even" ? "2,2,2" : "2,3,1"));
    const int child = node(name + " child", parent, p("InheritType", "2") + p(kMove, "1,0,0") + p(kTurn, "0,0,90"));
    node(name + " tip", child, p(kMove, "1,0,0"));
    if (layer == 0) take("go");
    for (const std::string_view axis : {"X", "Y", "Z"})
      keys(parent, kSize, axis, {0, 1}, {2, axis == "X" || name == "even" ? 4.0 : 1.0});
  }
  for (const std::string name : {"even", "uneven"}) {
    EXPECT_TRUE(isNear(placeOf(model::Instance(loaded()), name + " tip"), {2, 1, 0})) << name;
    EXPECT_TRUE(isNear(at(0.5, name + " tip"), {3, 1, 0}, 2e-3F)) << name;
  }
}

TEST_P(FbxSpelling, KeysStepEaseAndRepeatAsTheirFlagsSay) {
  take("go", 1, 3);
  const auto slide = [&](std::string_view name, int flags, std::string_view data = "0,0,0,0",
                         std::string_view more = {}) {
    keys(node(name), kMove, "X", {1, 2}, {0, 10}, flags, data, more);
  };
  slide("step", kStep);
  slide("step at once", kStep | 0x100);
  // Slopes of 20 and 0, as the bits of floats.
  slide("sloped", kEased, "1101004800,0,0,0");
  // Flat tangents whose weights are 1 and 0 put the middle of the curve at seven eighths of the time.
  slide("weighted", kEased | 0x3000000, "0,0,9999,0");
  slide("repeats", kLinear, "0,0,0,0", "Post-Extrapolation: {\nType: R\nRepetition: -1\n}");
  slide("mirrors", kLinear, "0,0,0,0", "Post-Extrapolation: {\nType: M\nRepetition: -1\n}");
  keys(node("auto"), kMove, "X", {1, 2, 3}, {0, 10, 0}, kAuto);
  keys(node("leans"), kMove, "X", {1, 2, 3}, {0, 10, 0}, kAuto, "1120403456,0,0,0");  // By 100%.
  keys(node("tense"), kMove, "X", {1, 2, 3}, {0, 10, 0}, 0x208, "1065353216,0,0,0");  // A tension of 1.
  EXPECT_EQ(loaded().description().clips[0].duration, 2);
  const std::vector<std::tuple<std::string_view, double, float>> expected = {
      {"step", 0.999, 0},     {"step", 1, 10},        {"step at once", 0.01, 10}, {"sloped", 0.5, 7.5},
      {"weighted", 0.875, 5}, {"repeats", 1.25, 2.5}, {"mirrors", 1.25, 7.5},     {"auto", 0.5, 6.25},
      {"sloped", 1.5, 10},    {"leans", 0.5, 7.5},    {"tense", 0.25, 1.5625}};
  for (const auto& [name, time, x] : expected) EXPECT_NEAR(at(time, name).x, x, 2e-3) << name << " at " << time;
}

TEST_P(FbxSpelling, LayersAddAndOverrideByTheirWeights) {
  const int a = node("a"), stack = take("go");
  keys(a, kMove, "X", {0, 1}, {0, 10});
  layer = add("AnimationLayer", "added", "", stack, p("Weight", "50"));
  keys(a, kMove, "X", {0}, {2});
  EXPECT_NEAR(at(0.5).x, 6, 1e-4);
  layer = add("AnimationLayer", "over", "", stack, p("Weight", "25") + p("BlendMode", "1"));
  keys(a, kMove, "X", {0}, {10});
  EXPECT_NEAR(at(0.5).x, 7, 1e-4);
}

TEST_P(FbxSpelling, ZUpIsTurnedUprightAndUnitsAreKept) {
  settings = p("UpAxis", "2") + p("FrontAxis", "1") + p("FrontAxisSign", "-1") + p("UnitScaleFactor", "100");
  node("a", 0, p(kMove, "1,2,3"));
  EXPECT_TRUE(isNear(at(0), {1, 3, -2}));
  EXPECT_EQ(loaded().description().metersPerUnit, 1);
}

TEST_P(FbxSpelling, PointsThatNoBoneHoldsFollowTheMeshsNode) {
  const int skin = add("Deformer", "", "Skin", square(node("a", 0, p(kMove, "0,0,-2"))));
  const int cluster = add("Deformer", "", "Cluster", skin, {},
                          "Indexes: 2,3\nWeights: 0.5,1\nTransform: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1");
  connect(node("bone", 0, p(kMove, "0,4,0")), cluster);
  const Box box = model::Instance(loaded()).bounds();
  EXPECT_TRUE(isNear(box.low, {0, 0, -2}));
  EXPECT_TRUE(isNear(box.high, {1, 5, 0}));
}

TEST_P(FbxSpelling, AMorphPassesThroughItsInBetweenShapes) {
  const int shapes = add("Deformer", "face", "BlendShape", square(node("a")));
  const int slider =
      add("Deformer", "smile", "BlendShapeChannel", shapes, {}, "DeformPercent: 50\nFullWeights: 50,100");
  add("Geometry", "half", "Shape", slider, {}, "Indexes: 2\nVertices: 0,4,0");
  add("Geometry", "whole", "Shape", slider, {}, "Indexes: 2\nVertices: 2,0,0");
  take("go");
  keys(slider, "DeformPercent", "DeformPercent", {0, 1}, {0, 100});
  EXPECT_EQ(loaded().description().meshes[0].targets.at(1).name, "smile");
  EXPECT_TRUE(isNear(model::Instance(loaded()).bounds().high, {1, 5, 0}));
  EXPECT_TRUE(isNear(posedAt(loaded(), 0.25).bounds().high, {1, 3, 0}));
  EXPECT_TRUE(isNear(posedAt(loaded(), 0.75).bounds().high, {2, 3, 0}));
}

TEST_P(FbxSpelling, ATextureHasItsOwnCoordinatesAndShowsThroughEmission) {
  const auto uvSet = [](std::string_view name, std::string_view uv) {
    return fmt::format("LayerElementUV: 0 {{\nName: \"{}\"\nMappingInformationType: \"AllSame\"\nUV: {}\n}}\n", name,
                       uv);
  };
  const int dome = node("a");
  square(dome, uvSet("first", "0,0") + uvSet("second", "0.25,0.25"));
  const int sky = add("Material", "sky", "", dome, p("EmissiveColor", "1,1,1") + p("DiffuseColor", "0,0,0"));
  add("Texture", "", "", sky, p("UVSet", "\"second\"") + p("Scaling", "2,4,1"), "RelativeFilename: \"\x8B\xF3.png\"",
      "DiffuseColor");
  const model::Description model = loaded().description();
  EXPECT_EQ(model.meshes[0].uvs.at(0), Vec2(0.5, 0));
  EXPECT_EQ(model.materials[0].color, (Color{1, 1, 1}));
  EXPECT_EQ(model.materials[0].glow, (Color{1, 1, 1}));
  EXPECT_EQ(model.materials[0].emission, (Color{0, 0, 0}));
  EXPECT_THAT(model.warnings.at(0).message(), HasSubstr("\"%8B%F3.png\" is missing"));
}

TEST_P(FbxSpelling, NodesShareAMeshUnlessOneMirrorsIt) {
  const int mesh = square(node("a"));
  connect(mesh, node("b"));
  connect(mesh, node("mirrored", 0, p("GeometricScaling", "-1,1,1")));
  const model::Description model = loaded().description();
  ASSERT_EQ(model.meshes.size(), 2U);
  for (const model::Mesh& each : model.meshes) {
    const auto corner = [&](std::size_t i) { return each.positions[each.indices[i]]; };
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
  }
}

TEST_P(FbxSpelling, DamageIsAnErrorOrAPlayableModel) {
  const std::string whole = spelt(modelSample("cases/fbx_door_pivot.fbx"));
  for (std::size_t size = 0; size + 2 < whole.size(); ++size) {
    ASSERT_THAT(refusalOf(whole.substr(0, size), "cut.fbx"), testing::StartsWith("cut.fbx: ")) << size;
  }
  std::mt19937 random(1);
  int playable = 0;
  for (int round = 0; round < 500; ++round) {
    std::string damaged = whole;
    damaged[random() % damaged.size()] = static_cast<char>(round % 2 == 0 ? random() : '0' + (random() % 10));
    const Result<Prototype> prototype = tryModel(damaged);
    if (prototype) exercise(*prototype);
    playable += prototype ? 1 : 0;
    EXPECT_TRUE(prototype || !prototype.error().cause.empty());
  }
  EXPECT_GT(playable, 100);
}

TEST(FbxText, ErrorsSayWhereAndWhy) {
  FbxWriter loop;
  loop.node("a", 2);
  loop.node("b", 1);
  EXPECT_THAT(refusalOf(loop.text()), HasSubstr("line 10: the parents of the node \"a\" form a loop"));
  FbxWriter stray;
  stray.add("Geometry", "", "Mesh", stray.node("a"), {}, "Vertices: 0,0,0\nPolygonVertexIndex: 0,7,-1");
  EXPECT_THAT(refusalOf(stray.text()), HasSubstr("PolygonVertexIndex names number 7, and there are 1"));
  EXPECT_THAT(refusalOf("; FBX\nFBXHeaderExtension: {\nFBXVersion: 5800\n}"), HasSubstr("only FBX 6 and 7"));
  FbxWriter endless;
  endless.take("go", 0, 1e7);
  endless.keys(endless.node("a"), kMove, "X", {0, 0.01}, {0, 1}, 4, "0", "Post-Extrapolation: {\nType: R\n}");
  EXPECT_THAT(refusalOf(endless.text()), HasSubstr("more than the limit"));
  std::string deep = "; FBX\n";
  for (int i = 0; i < 300; ++i) deep += "A: {";
  EXPECT_THAT(refusalOf(deep), HasSubstr("limit of 256"));
}

TEST(FbxText, Version6HasItsMeshesAndKeysWithinItsNodes) {
  const Prototype prototype = modelOf(modelSample("seeds/fbx/version6.fbx"));
  EXPECT_EQ(prototype.triangleCount(), 2U);
  EXPECT_TRUE(isNear(model::Instance(prototype).bounds().low, {0, 3, 0}));
  EXPECT_TRUE(isNear(posedAt(prototype, 0.4, "go").bounds().low, {3.52, 0, 0}, 1e-3F));
}

}  // namespace
}  // namespace butai::test
