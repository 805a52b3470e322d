#include <gmock/gmock.h>

#include "fbx_samples.hpp"
#include "loading.hpp"

namespace butai::test {
namespace {

using model::Description;

const std::array<std::string, 5> kChain = {"hips", "spine", "arm", "hand", "finger"};

/// A chain of joints along y, `bone` apart, with the hips that far above the ground.
Description chainModel(float bone = 1, const std::string& prefix = {}) {
  Description chain{.file = "hero.glb"};
  for (model::Index i = 0; i < kChain.size(); ++i) {
    chain.nodes.push_back({.name = prefix + kChain[i], .parent = i - 1, .position = {0, bone, 0}});
  }
  return chain;
}

/// That chain as Mixamo writes it, with no mesh: in a second it walks a bone along x, and bends its arm to point there.
Description waveFile(const std::string& file = "clips/wave.fbx", bool zUp = false) {
  FbxWriter fbx;
  if (zUp)
    fbx.settings = FbxWriter::p("UpAxis", "2") + FbxWriter::p("FrontAxis", "1") + FbxWriter::p("FrontAxisSign", "-1");
  fbx.take("Take 001");
  fbx.take("mixamo.com");
  int parent = 0;
  for (const std::string& name : kChain) {
    const bool lies = zUp && parent == 0;
    parent = fbx.node("mixamorig:" + name, parent,
                      FbxWriter::p("Lcl Translation", lies ? "0,0,100" : "0,100,0") +
                          FbxWriter::p("PreRotation", lies ? "90,0,0" : "0,0,0"));
    if (name == "hips") fbx.keys(parent, "Lcl Translation", "X", {0, 1}, {0, 100});
    if (name == "arm") fbx.keys(parent, "Lcl Rotation", "Z", {0, 1}, {0, -90});
  }
  return modelOf(fbx.text(), file).description();
}

model::Prototype joined(Description model, const Description& source) {
  const Result<> added = model.addClips(source);
  EXPECT_TRUE(added) << added.error().message();
  EXPECT_TRUE(model.warnings.empty());
  return built(std::move(model));
}

std::vector<std::string> clipNamesOf(const Description& model) {
  std::vector<std::string> names;
  names.reserve(model.clips.size());
  for (const model::Clip& clip : model.clips) names.push_back(clip.name);
  return names;
}

TEST(AddedClips, PlayAlikeWhateverTheNamespaceUnitAndUpAxis) {
  for (const std::string prefix : {"", "mixamorig:", "mixamorig1:", "Armature|", "mixamorig_"}) {
    for (const float bone : {1.0F, 100.0F}) {
      for (const bool zUp : {false, true}) {
        const model::Instance pose = posedAt(joined(chainModel(bone, prefix), waveFile("wave.fbx", zUp)), 1, "wave");
        EXPECT_TRUE(isNear(placeOf(pose, prefix + "finger") / bone, {3, 3, 0})) << prefix << bone << zUp;
        EXPECT_NEAR(glm::length(pose.nodeTransform(4).x), 1, 1e-4);
      }
    }
  }
}

TEST(AddedClips, AllowForAnArmatureThatTurnsAndScalesTheSkeleton) {
  Description model = chainModel(100);
  model.nodes.push_back(
      {.name = "Armature", .rotation = glm::angleAxis(glm::radians(90.0F), Vec3(1, 0, 0)), .scale = Vec3(0.01F)});
  model.nodes[0] = {
      .name = "hips", .parent = 5, .position = {0, 0, -100}, .rotation = glm::inverse(model.nodes[5].rotation)};
  EXPECT_TRUE(isNear(placeOf(posedAt(joined(model, waveFile()), 1), "finger"), {3, 3, 0}));
}

TEST(AddedClips, PassThroughHelperNodesOnEitherSide) {
  // As converters split a joint: its position on one helper, and its keys on another.
  Description split = chainModel();
  split.nodes.push_back({.name = "arm_$AssimpFbx$_Translation", .parent = 1, .position = {0, 1, 0}});
  split.nodes.push_back({.name = "arm_$AssimpFbx$_Rotation", .parent = 5});
  split.nodes[2] = {.name = "arm", .parent = 6};
  EXPECT_TRUE(isNear(placeOf(posedAt(joined(split, waveFile()), 1), "finger"), {3, 3, 0}));

  const float half = std::sqrt(0.5F);
  split.clips = {
      {"", 1, {{6, model::Property::Rotation, model::Interpolation::Step, {0, 0.5}, {0, 0, 0, 1, 0, 0, -half, half}}}}};
  const model::Prototype plain = joined(chainModel(), split);
  EXPECT_TRUE(isNear(placeOf(posedAt(plain, 0.49), "finger"), {0, 5, 0}));
  EXPECT_TRUE(isNear(placeOf(posedAt(plain, 0.5), "finger"), {2, 3, 0}));
}

TEST(AddedClips, KeepCubicKeysAndMorphWeights) {
  const model::Prototype original = modelOf(modelSample("keyframes.gltf"));
  Description named = original.description();
  for (std::size_t i = 0; i < named.nodes.size(); ++i) named.nodes[i].name = "node " + std::to_string(i);
  Description bare = named;
  bare.clips.clear();
  const model::Prototype copy = joined(bare, named);
  ASSERT_EQ(clipNamesOf(copy.description()), clipNamesOf(named));
  for (std::size_t clip = 0; clip < named.clips.size(); ++clip) {
    for (const double time : {0.3, 0.77, 1.4}) {
      EXPECT_TRUE(isNear(posedAt(copy, time, clip).bounds().low, posedAt(original, time, clip).bounds().low, 3e-3F));
      EXPECT_TRUE(isNear(posedAt(copy, time, clip).bounds().high, posedAt(original, time, clip).bounds().high, 3e-3F));
    }
  }
}

TEST(AddedClips, LeaveACharacterOfAnotherBuildItsOwnBonesAndUnkeyedJointsToLowerTracks) {
  Description model = chainModel();
  model.nodes[3].position.y = 0.5;
  model.nodes[4].position.y = 3;
  const model::Prototype prototype = joined(model, waveFile());
  EXPECT_TRUE(isNear(placeOf(posedAt(prototype, 1), "finger"), {4.5, 3, 0}));
  EXPECT_EQ(prototype.description().clips[0].channels.size(), 2U);
}

TEST(AddedClips, TakeThePoseOfAJointThatTheirFileHoldsStill) {
  Description source = waveFile();
  source.nodes.at(4).rotation = glm::angleAxis(glm::radians(-90.0F), Vec3(0, 0, 1));
  EXPECT_TRUE(isNear(placeOf(posedAt(joined(chainModel(), source), 1), "finger"), {2, 2, 0}));
}

TEST(AddedClips, AreNamedAfterTheirFiles) {
  Description model = chainModel(), pair = waveFile("more.fbx");
  pair.clips = {pair.clips[0], pair.clips[0]};
  pair.clips[0].name = "wave";
  pair.clips[1].name = "bow";
  for (const Description& source : {waveFile(), waveFile("hero@走る.fbx"), pair}) ASSERT_TRUE(model.addClips(source));
  ASSERT_TRUE(model.addClips(waveFile(), "greet") && model.addClips(pair, "x") && model.addClips(waveFile(), "bow"));
  EXPECT_THAT(clipNamesOf(model), testing::ElementsAre("wave", "走る", "more/wave", "bow", "greet", "x/wave", "x/bow"));
  EXPECT_TRUE(model.warnings.empty());
  ASSERT_TRUE(model.addClips(waveFile("other/wave.fbx")));
  EXPECT_THAT(model.warnings.at(0).message(), testing::HasSubstr("other/wave.fbx: its clip takes the place of"));
}

TEST(AddedClips, SayWhatDoesNotMatch) {
  Description model = chainModel(1, "Bip01 ");
  EXPECT_EQ(model.addClips(waveFile()).error().message(),
            "clips/wave.fbx: none of its animated joints is in \"hero.glb\": it has \"mixamorig:hips\", "
            "\"mixamorig:arm\", and the model has \"Bip01 hips\", \"Bip01 spine\", \"Bip01 arm\" and 2 more "
            "(export both from the same skeleton, or give the joints the same names)");
  EXPECT_TRUE(model.clips.empty());
  EXPECT_EQ(model.addClips(chainModel()).error().message(), "hero.glb: the file has no animation");
  Description broken = waveFile();
  broken.nodes[0].parent = 99;
  EXPECT_THAT(model.addClips(broken).error().message(), testing::HasSubstr("node 99"));
}

}  // namespace
}  // namespace butai::test
