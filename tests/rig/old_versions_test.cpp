// Spine 1.x to 3.5, in what the conformance scenarios leave out.

#include <numbers>

#include <glm/geometric.hpp>

#include "rigs.hpp"
#include "skeleton_writer.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::FloatNear;
using testing::HasSubstr;

Result<Rig> oldRig(const std::string& content) { return Rig::fromMemory(asBytes(content), kDollAtlas, {}, "old.skel"); }

Rig stampedRig(const std::string& version, const std::string& members) {
  return loaded(oldRig(R"({"skeleton": {"spine": ")" + version + "\"}, " + members + "}"));
}

float headingOf(const Puppet& puppet, std::string_view bone) {
  const Affine world = puppet.bone(bone).world();
  return std::atan2(world.c, world.a) * 180 / std::numbers::pi_v<float>;
}

std::vector<float> drawnLater(const Rig& rig) {
  Puppet puppet(rig);
  puppet.play(0, std::size_t{0});
  puppet.update(0.3);
  return drawn(puppet);
}

TEST(OldVersions, AFileWithNoVersionIsToldByItsSpellings) {
  const std::string header = R"("skeleton": {"hash": ""}, )", bare = R"("bones": [{"name": "r"}])";
  const auto bone = [](const std::string& members) { return R"("bones": [{"name": "r", )" + members + "}]"; };
  const auto slot = [&](const std::string& members) {
    return bare + R"(, "slots": [{"name": "s", "bone": "r", )" + members + "}]";
  };
  const auto animation = [&](const std::string& members) {
    return bare + R"(, "animations": {"a": {)" + members + "}}";
  };
  const std::string ik = bare + R"(, "ik": [{"name": "k", "bones": ["r"], "target": "r")";
  for (const auto& [members, version] : std::vector<std::pair<std::string, std::string>>{
           {bare, "1.9"},
           {slot(R"("additive": true)"), "1.9"},
           {animation(R"("ffd": {}, "draworder": [])"), "1.9"},
           {R"("bones": [{"name": "shear"}], "animations": {"ik": {"bones": {"shear": {"rotate": []}}}})", "1.9"},
           {ik + "}]", "2.1"},
           {bone(R"("flipY": true)"), "2.1"},
           {slot(R"("blend": "screen")"), "2.1"},
           {animation(R"("drawOrder": [])"), "2.1"},
           {animation(R"("bones": {"r": {"flipX": []}})"), "2.1"},
           {header + slot(R"("additive": true)"), "2.1"},
           {R"("skeleton": {"spine": "Dev"}, )" + animation(R"("ffd": {})"), "2.1"},
           {header + bare, "3.4"},
           {header + ik + "}]", "3.4"},
           {bone(R"("shearX": 5)"), "3.4"},
           {animation(R"("deform": {})"), "3.4"},
           {R"("skeleton": {"fps": 24}, )" + animation(R"("ffd": {})"), "3.4"},
           {header + bone(R"("transform": "noScale", "inheritScale": false)"), "3.4"},
           {bone(R"("transform": "noScale")"), "3.7"},
           {ik + R"(, "order": 0}])", "3.7"},
           {slot(R"("dark": "000000")"), "3.7"},
           {R"("skins": [], )" + animation(R"("bones": {"r": {"rotate": [{"angle": 5}]}})"), "3.8"},
           {animation(R"("bones": {"r": {"rotate": [{"value": 5}]}})"), "4.0"},
           {bone(R"("inherit": "noScale")"), "4.2"},
       }) {
    const Rig rig = loaded(oldRig("{" + members + "}"));
    EXPECT_EQ(rig.version(), version) << members;
    ASSERT_EQ(rig.warnings().size(), 1U) << members;
    EXPECT_THAT(rig.warnings()[0].cause, HasSubstr(version));
  }
}

TEST(OldVersions, ABinaryOfTheEditorsOwnBuildIsToldByItsLayout) {
  const std::string atlas = readText(syntheticPath("shapes.atlas"));
  for (const std::string version : {"2.1", "3.0", "3.1", "3.2", "3.4", "3.5"}) {
    const Rig stated = synthetic(version + "/all.skel");
    const std::string content =
        replaced(readText(stated.path()), static_cast<char>(stated.version().size() + 1) + stated.version(), "\4Dev");
    const Rig told = loaded(Rig::fromMemory(asBytes(content), atlas));
    EXPECT_EQ(told.version(), version);
    EXPECT_EQ(drawnLater(told), drawnLater(stated));
  }
  EXPECT_THAT(oldRig(SkeletonWriter("Dev").content).error().message(), AllOf(HasSubstr("old.skel"), HasSubstr("Dev")));
}

TEST(OldVersions, ABinaryFromBeforeItsLayoutSettledIsRefusedWithAWayOut) {
  const Error error = oldRig(SkeletonWriter("2.0.18").content).error();
  EXPECT_EQ(error.code, ErrorCode::Unsupported);
  EXPECT_THAT(error.message(), AllOf(HasSubstr("old.skel"), HasSubstr("2.0.18"), HasSubstr("JSON")));
}

TEST(OldVersions, AnAnimationInAFileOfItsOwnIsRefusedAsSuch) {
  EXPECT_THAT(oldRig(R"({"bones": {"r": {"rotate": []}}})").error().message(), HasSubstr("lone animation"));
}

TEST(OldVersions, TheFirstBuildsOfThreeOneHaveALayoutOfTheirOwn) {
  SkeletonWriter out("3.1.04");
  out.bytes({1}).text("体", 1).bytes({0}).floats({10, 0, 1, 1, 0, 0}).bytes({1, 1});
  out.bytes({0, 0, 2});  // No constraints, and two slots.
  out.text("back").bytes({0}).white().text("twin").bytes({0});
  out.text("front").bytes({0}).white().text("hat").bytes({0});
  out.bytes({2, 0, 2}).text("box").bytes({0, 2, 0}).bytes({255, 0, 0, 255});
  out.bytes({6}).floats({0, 0, 1, 0, 0, 1}).bytes({3, 0, 0, 0, 1, 0, 2, 6}).floats({0, 0, 8, 0, 0, 4}).bytes({3});
  out.text("twin").bytes({0, 4}).text("hat").white().bytes({0}).text("box").bytes({1});
  out.bytes({1, 1}).text("hat").bytes({0, 1, 6}).floats({0, 0, 5, 0, 0, 5});
  out.bytes({0, 0, 1}).text("swap").bytes({0, 0, 0, 0}).bytes({1, 1, 0, 1}).floats({0.25F}).bytes({0});

  Puppet puppet(loaded(oldRig(out.content)));
  EXPECT_EQ(puppet.rig().bones()[0].name, "体");
  EXPECT_THAT(puppet.bounds(), isBox(10, 0, 8, 4));
  EXPECT_THAT(puppet.slot("front").vertices(), testing::ElementsAre(isAt(10, 0), isAt(15, 0), isAt(10, 5)));
  puppet.play(0, "swap");
  puppet.update(0.2);
  EXPECT_EQ(puppet.slot("back").order(), 0U);
  puppet.update(0.1);
  EXPECT_EQ(puppet.slot("back").order(), 1U);
  EXPECT_FALSE(oldRig(replaced(out.content, "3.1.04", "3.1.05")));
}

TEST(OldVersions, AConstraintThatTheVersionLacksIsRefusedByName) {
  const Result<Rig> rig = oldRig(R"({"skeleton": {"spine": "2.1.27"}, "bones": [{"name": "r"}],
                                     "transform": [{"name": "copy", "bone": "r", "target": "r"}]})");
  EXPECT_THAT(rig.error().message(), AllOf(HasSubstr("copy"), HasSubstr("2.1")));
}

TEST(OldVersions, AnAddingScaleKeyGrowsABoneFromNothing) {
  Puppet puppet(stampedRig("1.9.17", R"("bones": [{"name": "r", "scaleX": 0, "scaleY": 2}], "animations": {"grow":
    {"bones": {"r": {"scale": [{"time": 0, "x": 1, "y": 1}, {"time": 1, "x": 3, "y": 3}]}}}})"));
  puppet.play(0, "grow");
  puppet.update(0.5);
  EXPECT_THAT(puppet.bone("r").pose().scale, isAt(1, 3));
}

constexpr const char* kFlipping = R"("bones": [{"name": "r"}, {"name": "tip", "parent": "r", "x": 10, "y": 5}],
  "animations": {"still": {}, "x": {"bones": {"r": {"flipX": [{"time": 0.1, "x": true}, {"time": 1, "x": true}]}}},
                 "y": {"bones": {"r": {"flipY": [{"time": 0, "y": true}]}}}})";

TEST(OldVersions, FlipsLayerAndEndAsAttachmentsDo) {
  Puppet puppet(stampedRig("2.1.27", kFlipping));
  const auto tipAfter = [&](double dt) {
    puppet.update(dt);
    return puppet.bone("tip").world() * Vec2(0, 0);
  };
  puppet.play(0, "x", {.loop = true});
  EXPECT_THAT(tipAfter(0.05), isAt(10, 5));
  EXPECT_THAT(tipAfter(0.1), isAt(-10, 5));
  EXPECT_THAT(tipAfter(0.9), isAt(10, 5)) << "before the first key of the second loop";
  puppet.play(1, "y");
  EXPECT_THAT(tipAfter(0.1), isAt(-10, -5));
  puppet.fadeOut(1, 0.2);
  EXPECT_THAT(tipAfter(0.1), isAt(-10, 5));
  puppet.play(0, "still", {.mix = 0.2});
  EXPECT_THAT(tipAfter(0.1), isAt(10, 5));

  puppet.play(0, "y");
  EXPECT_THAT(tipAfter(0.3), isAt(10, -5));
  puppet.clearAll();
  puppet.resetBones();
  EXPECT_THAT(tipAfter(0), isAt(10, 5));
}

TEST(OldVersions, AimingHitsThePointHoweverThePuppetStands) {
  for (const char* version : {"2.1.27", "3.0.14", "3.2.01", "3.4.02"}) {
    const Rig rig = stampedRig(version, R"("bones": [{"name": "r", "rotation": 20, "flipX": true},
      {"name": "goal", "parent": "r", "inheritScale": false}, {"name": "eye", "parent": "r", "x": 5},
      {"name": "arm", "parent": "r", "length": 50}, {"name": "hand", "parent": "arm", "x": 50, "length": 40}],
      "ik": [{"name": "reach", "bones": ["arm", "hand"], "target": "goal", "mix": 0},
             {"name": "look", "bones": ["eye"], "target": "goal"}])");
    for (const Vec2 scale : {Vec2(1, 1), Vec2(-1, 1), Vec2(2, -2)}) {
      SCOPED_TRACE(version);
      Puppet puppet(rig);
      puppet.setScale(scale);
      puppet.setYDown(scale.x < 0);
      puppet.setPosition({100, 200});
      const Vec2 point = {130, 260};
      puppet.aim("reach", point);
      puppet.update(0);
      EXPECT_THAT(puppet.bone("hand").world() * Vec2(40, 0), isAt(point.x, point.y, 0.01F));
      const Affine eye = puppet.bone("eye").world();
      const float distance = glm::length(point - (eye * Vec2(0, 0))) / std::abs(scale.x);
      EXPECT_THAT(eye * Vec2(distance, 0), isAt(point.x, point.y, 0.01F));
    }
  }
}

TEST(OldVersions, IkInSpineTwoBuildsOnEarlierConstraints) {
  const Puppet puppet(stampedRig("2.1.27", R"("bones": [{"name": "r"}, {"name": "up", "parent": "r", "y": 100},
    {"name": "right", "parent": "r", "x": 100}, {"name": "a", "parent": "r"}, {"name": "b", "parent": "a"}],
    "ik": [{"name": "child", "bones": ["b"], "target": "up"}, {"name": "full", "bones": ["a"], "target": "up"},
           {"name": "half", "bones": ["a"], "target": "right", "mix": 0.5}])"));
  EXPECT_NEAR(headingOf(puppet, "a"), 45, 1e-3);
  EXPECT_NEAR(headingOf(puppet, "b"), 135, 1e-3);
}

TEST(OldVersions, APartialIkMixGoesTheLongWayUpToThreeTwo) {
  const std::string members = R"("bones": [{"name": "r"}, {"name": "t", "parent": "r", "x": -100, "y": -100},
    {"name": "a", "parent": "r", "rotation": 155}], "ik": [{"name": "k", "bones": ["a"], "target": "t", "mix": 0.5}])";
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.2.01", members)), "a"), 10, 1e-3);
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.3.07", members)), "a"), -170, 1e-3);
}

TEST(OldVersions, IkUnderUnevenScaleFollowsItsVersion) {
  const std::string one = R"("bones": [{"name": "r", "scaleX": 2}, {"name": "t", "parent": "r", "x": 50, "y": 100},
    {"name": "a", "parent": "r"}], "ik": [{"name": "k", "bones": ["a"], "target": "t"}])";
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.1.08", one)), "a"), 26.565, 1e-3) << "45 degrees, then stretched";
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.2.01", one)), "a"), 45, 1e-3);

  const std::string two = R"("bones": [{"name": "r"}, {"name": "t", "parent": "r", "x": 60},
    {"name": "a", "parent": "r", "scaleY": 0.5}, {"name": "b", "parent": "a", "x": 30, "y": 80, "length": 40}],
    "ik": [{"name": "k", "bones": ["a", "b"], "target": "t"}])";
  const auto jointDistance = [&](const char* version) {
    const Puppet puppet(stampedRig(version, two));
    return glm::length(puppet.bone("b").world() * Vec2(0, 0));
  };
  EXPECT_THAT(jointDistance("3.0.14"), FloatNear(50, 1e-3F));
  EXPECT_THAT(jointDistance("3.1.08"), FloatNear(30, 1e-3F));
}

TEST(OldVersions, ConstraintsRunInTheOrderOfTheirBonesUpToThreeTwo) {
  const std::string members = R"("bones": [{"name": "r"}, {"name": "up", "parent": "r", "y": 100},
    {"name": "t", "parent": "r", "x": 100}, {"name": "a", "parent": "r"}],
    "ik": [{"name": "k", "bones": ["a"], "target": "t"}], "transform": [{"name": "c", "bone": "t", "target": "up"}])";
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.2.01", members)), "a"), 90, 1e-3);
  EXPECT_NEAR(headingOf(Puppet(stampedRig("3.3.07", members)), "a"), 0, 1e-3);
}

}  // namespace
}  // namespace butai::test
