#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Finished inspectFile(const char* file, const char* option = "--") {
  return runProgram({programPath("butai"), "inspect", option, sourcePath(file)});
}

TEST(Inspected, AnEffectListsItsEmitters) {
  const std::string file = sourcePath("assets/effects/sparks.json");
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file}).out, HasSubstr("90 at once and 0 a second"));
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file, "--json"}).out, HasSubstr("[0.4,0.9]"));
}

TEST(Inspected, ASoundGivesItsFormatAndItsLoop) {
  const TempFolder folder;
  const std::string file = folder.write("a.wav", steadyWav(0, 0.5));
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file}).out, HasSubstr("0.50 s, mono, 48000 Hz"));
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file, "--json"}).out, HasSubstr(R"("loopEnd":24000)"));
}

TEST(Inspected, AMapListsItsLayersAndObjects) {
  EXPECT_THAT(inspectFile("assets/meadow/meadow.tmx").out,
              AllOf(HasSubstr("a Tiled map, orthogonal, 28 x 18 cells of 64 x 64 pixels"),
                    HasSubstr("layer \"ground\": 504 tiles"), HasSubstr("object 1 \"start\": point at 672, 620")));
}

TEST(Inspected, ALayoutGivesItsWidgetsAndResolvedProperties) {
  const char* file = "tests/tiled/data/layouts/options_1_11.tmx";
  EXPECT_THAT(inspectFile(file).out, HasSubstr("widget 9 \"cancel\": Button, 104 x 24 at 168, 188"));
  EXPECT_THAT(inspectFile(file, "--json").out,
              AllOf(HasSubstr(R"("kind":"layout")"), HasSubstr(R"("padding":{"x":6,"y":2})"),
                    HasSubstr(R"("fill":"#ff40b4c8")"), HasSubstr(R"("kind":"Button","box":[168,188,104,24])")));
}

TEST(Inspected, AModelIsMeasuredInAPoseAndAClipsNameIsSuggested) {
  const std::string file = sourcePath("assets/models/crate.glb");
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file, "--json"}).out,
              HasSubstr(R"("triangles":12,"bounds":{"min":[-0.5,-0.5,-0.5],"max":[0.5,0.5,0.5]},"animations":[])"));
  const auto inspectKit = [](const std::string& clip) {
    return runProgram(
        {programPath("butai"), "inspect", sourcePath("assets/models/kit.glb"), "--animation", clip, "--time", "0.15"});
  };
  EXPECT_THAT(inspectKit("walk").out, HasSubstr("morph \"blink\""));
  EXPECT_NE(inspectKit("walk").out, inspectKit("cheer").out);
  const Finished unknown = inspectKit("wlak");
  EXPECT_EQ(unknown.status, 1);
  EXPECT_THAT(unknown.err, HasSubstr("walk"));
}

}  // namespace
}  // namespace butai::test
