// What real games' skeletons hold although the editor would not write it.

#include "rigs.hpp"
#include "skeleton_writer.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Rig oddRig(const std::string& content) { return loaded(Rig::fromMemory(asBytes(content), kDollAtlas)); }

/// One bone "b" and one slot "s".
Rig keyedJson(const std::string& version, const std::string& timelines) {
  return oddRig(R"({"skeleton": {"spine": ")" + version + R"("}, "bones": [{"name": "b"}], "events": {"e": {}},
    "slots": [{"name": "s", "bone": "b"}], "animations": {"a": {)" +
                timelines + "}}}");
}

/// The same in the binary of 3.5, up to where its skins begin.
SkeletonWriter binaryBeforeSkins() {
  SkeletonWriter out("3.5.51");
  out.bytes({1}).text("b").floats({0, 0, 0, 1, 1, 0, 0, 0}).bytes({0});
  out.bytes({1}).text("s").bytes({0}).white().text("box").bytes({0});
  return out.bytes({0, 0, 0});
}

SkeletonWriter binaryBeforeTimelines() { return binaryBeforeSkins().bytes({0, 0, 0, 1}).text("a"); }

Puppet playedUntil(const Rig& rig, double time) {
  Puppet puppet(rig);
  puppet.play(0, "a");
  puppet.update(time);
  return puppet;
}

TEST(OddFiles, ARunOfKeysThatIsThereTwicePlaysOnce) {
  const std::string run = R"({"time": 0, "color": "ffffffff"}, {"time": 1, "color": "ffffff00"})";
  const std::string twice = R"("slots": {"s": {"color": [)" + run + "," + run + "]}}";
  SkeletonWriter binary = binaryBeforeTimelines().bytes({1, 0, 1, 1, 4});
  binary.floats({0}).white().bytes({0}).floats({1}).bytes({255, 255, 255, 0, 0});
  binary.floats({0}).white().bytes({0}).floats({1}).bytes({255, 255, 255, 0}).bytes({0, 0, 0, 0, 0, 0, 0});
  for (const Rig& rig : {keyedJson("3.8.99", twice), oddRig(binary.content)}) {
    EXPECT_NEAR(playedUntil(rig, 0.25).slot("s").color().a, 0.75, 1e-5);
    EXPECT_NEAR(playedUntil(rig, 0.75).slot("s").color().a, 0.25, 1e-5);
    EXPECT_THAT(rig.warnings()[0].message(), testing::AllOf(HasSubstr("\"a\""), HasSubstr("back in time")));
  }
}

TEST(OddFiles, OfRunsThatDifferSpineThreePlaysTheLastAndSpineFourTheFirst) {
  const std::string timelines = R"("bones": {"b": {
    "translate": [{"time": 0, "x": 0}, {"time": 1, "x": 100}, {"time": 0, "x": 7, "curve": "stepped"}, {"time": 1, "x": 9}],
    "scale": [{"time": 0, "x": 1, "y": 1}, {"time": 1, "x": 3, "y": 5}]}})";
  for (const auto& [version, x] : {std::pair("3.8.99", 7.0F), {"4.2.22", 50.0F}}) {
    const Rig rig = keyedJson(version, timelines);
    EXPECT_THAT(playedUntil(rig, 0.5).bone("b").pose().position, isAt(x, 0));
    EXPECT_THAT(playedUntil(rig, 0.5).bone("b").pose().scale, isAt(2, 3));
    EXPECT_THAT(playedUntil(rig, 1).bone("b").pose().position, isAt(9, 0));
  }
}

TEST(OddFiles, EventKeysOutOfOrderAllFire) {
  Puppet puppet = playedUntil(keyedJson("3.8.99", R"("events": [{"time": 0.5, "name": "e", "int": 2},
    {"time": 0.2, "name": "e", "int": 1}, {"time": 0.9, "name": "e", "int": 3}])"),
                              0.6);
  std::vector<int> fired;
  while (const std::optional<TrackEvent> event = puppet.pollEvent()) {
    if (event->type == TrackEvent::Type::User) fired.push_back(event->intValue);
  }
  EXPECT_THAT(fired, ElementsAre(1, 2));
}

TEST(OddFiles, KeysThatAreHalfATurnApartOnlyAsFloatsSpin) {
  const std::string keys = R"("bones": {"b": {"rotate":
    [{"time": 0, "angle": -20.3}, {"time": 1, "angle": 159.7}, {"time": 2, "angle": -20.3}]}})";
  SkeletonWriter binary = binaryBeforeTimelines().bytes({0, 1, 0, 1, 0, 3});
  binary.floats({0, -20.3F}).bytes({0}).floats({1, 159.7F}).bytes({0}).floats({2, -20.3F}).bytes({0, 0, 0, 0, 0, 0});
  for (const Rig& rig : {keyedJson("3.8.99", keys), oddRig(binary.content)}) {
    EXPECT_NEAR(playedUntil(rig, 0.5).bone("b").pose().rotation, -110.3, 1e-3);
    EXPECT_NEAR(playedUntil(rig, 1.5).bone("b").pose().rotation, 69.7, 1e-3);
  }
  // Up to 3.4 they rock instead.
  EXPECT_NEAR(playedUntil(keyedJson("3.4.02", keys), 0.5).bone("b").pose().rotation, 69.7, 1e-3);
  EXPECT_NEAR(playedUntil(keyedJson("3.4.02", keys), 1.5).bone("b").pose().rotation, 69.7, 1e-3);
}

TEST(OddFiles, ConstraintsWithNoOrderAllRun) {
  const std::string members = R"("bones": [{"name": "r"}, {"name": "t", "parent": "r", "y": 100},
    {"name": "a", "parent": "r"}, {"name": "b", "parent": "r"}],
    "ik": [{"name": "i", "bones": ["a"], "target": "t"}, {"name": "j", "bones": ["b"], "target": "t"}]})";
  SkeletonWriter binary("3.4.02");
  binary.bytes({4}).text("r").floats({0, 0, 0, 1, 1, 0, 0, 0}).bytes({1, 1});
  for (const auto& [name, y] : {std::pair("t", 100.0F), {"a", 0.0F}, {"b", 0.0F}}) {
    binary.text(name).bytes({0}).floats({0, 0, y, 1, 1, 0, 0, 0}).bytes({1, 1});
  }
  binary.bytes({0, 2}).text("i").bytes({1, 2, 1}).floats({1}).bytes({1}).text("j").bytes({1, 3, 1}).floats({1});
  binary.bytes({1}).bytes({0, 0, 0, 0, 0, 0});
  for (const std::string& content : {"{" + members, R"({"skeleton": {"name": "Armature"}, )" + members,
                                     R"({"skins": [], )" + members, binary.content}) {
    const Puppet puppet(oddRig(content));
    for (const char* bone : {"a", "b"}) EXPECT_THAT(puppet.bone(bone).world() * Vec2(1, 0), isAt(0, 1)) << content;
  }
}

TEST(OddFiles, OneWithNoHeaderKeepsItsInheritFlagsAndBlend) {
  const Puppet puppet(oddRig(R"({"bones": [{"name": "r", "rotation": 90, "scaleX": 2, "scaleY": 2},
    {"name": "c", "parent": "r", "inheritScale": false, "inheritRotation": false}],
    "slots": [{"name": "s", "bone": "c", "additive": true}]})"));
  EXPECT_THAT(puppet.bone("c").world() * Vec2(3, 4), isAt(3, 4));
  EXPECT_EQ(puppet.rig().slots()[0].blend, Blend::Additive);
}

TEST(OddFiles, OfTwoAttachmentsWithOneNameTheLaterCounts) {
  const Rig rig = oddRig(R"({"skeleton": {"spine": "2.1.27"}, "bones": [{"name": "b"}],
    "slots": [{"name": "s", "bone": "b", "attachment": "box"}, {"name": "bare", "bone": "b", "attachment": ""}],
    "skins": {"default": {"s": {"box": {"width": 2, "height": 2}, "box": {"width": 8, "height": 4}}}}})");
  EXPECT_THAT(Puppet(rig).bounds(), isBox(-4, -2, 8, 4));
  ASSERT_EQ(rig.warnings().size(), 1U);
  EXPECT_THAT(rig.warnings()[0].cause, HasSubstr("\"box\""));
}

TEST(OddFiles, TheSkinWithNoNameIsTheDefaultOne) {
  const std::string json = R"({"skeleton": {"spine": "3.6.0"}, "bones": [{"name": "b"}],
    "slots": [{"name": "s", "bone": "b", "attachment": "box"}],
    "skins": {"default": {"s": {"box": {"type": "linkedmesh", "skin": "", "parent": "hat"},
      "hat": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 8, 0, 0, 4]}}}},
    "animations": {"a": {"deform": {"": {"s": {"hat": [{"time": 0, "vertices": [-10, 0]}]}}}}}})";
  SkeletonWriter binary = binaryBeforeSkins().bytes({0, 1}).text("").bytes({1, 0, 2});
  binary.text("box").bytes({0, 3, 0}).white().text("").text("hat").bytes({1});
  binary.text("hat").bytes({0, 2, 0}).white().bytes({3}).floats({0, 0, 1, 0, 0, 1}).bytes({3, 0, 0, 0, 1, 0, 2, 0});
  binary.floats({0, 0, 8, 0, 0, 4}).bytes({3}).bytes({0, 1}).text("a").bytes({0, 0, 0, 0, 0, 1, 0, 1, 0, 1});
  binary.text("hat").bytes({1}).floats({0}).bytes({2, 0}).floats({-10, 0}).bytes({0, 0});
  for (const std::string& content :
       {json, replaced(json, "\"default\"", "\"\""), replaced(json, "deform", "ffd"), binary.content}) {
    EXPECT_THAT(playedUntil(oddRig(content), 0.1).bounds(), isBox(-10, 0, 18, 4));
  }
}

}  // namespace
}  // namespace butai::test
