// The examples and the commands, as they are run.

#include <algorithm>

#include <gmock/gmock.h>

#include "support/examples.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kKit = "assets/models/kit.glb";

std::ptrdiff_t furIn(const Image& picture) {
  return std::ranges::count_if(picture.pixels, [](Rgba8 p) { return p.r > 120 && p.r > 1.6 * p.g && p.g > 2 * p.b; });
}

TEST(ModelPrograms, TheExamplesShowTheCub) {
  EXPECT_GT(furIn(lastFrameOf("example-model", 2)), 10'000);
  const auto glows = [](Rgba8 p) { return p.b > 200 && p.b > p.r + 60; };
  EXPECT_GT(std::ranges::count_if(lastFrameOf("example-model-effect", 2).pixels, glows), 1000);
}

TEST(ModelPrograms, RenderShowsAClipAtATime) {
  const TempFolder folder;
  const auto render = [&](const std::string& time) {
    const Finished run = runProgram({programPath("butai"), "render", sourcePath(kKit), "--animation", "cheer", "--time",
                                     time, "--size", "128x128", "-o", folder.path("kit.png")});
    EXPECT_EQ(run.status, 0) << run.err;
    return Image::load(folder.path("kit.png")).value();
  };
  const Image start = render("0");
  EXPECT_GT(furIn(start), 500);
  EXPECT_EQ(start.at(0, 0).a, 0);
  EXPECT_NE(start.pixels, render("0.35").pixels);
}

TEST(ModelPrograms, InspectMeasuresAPoseAndSuggestsAName) {
  const std::string file = sourcePath("assets/models/crate.glb");
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file, "--json"}).out,
              HasSubstr(R"("triangles":12,"bounds":{"min":[-0.5,-0.5,-0.5],"max":[0.5,0.5,0.5]},"animations":[])"));
  const auto inspectKit = [](const std::string& clip) {
    return runProgram({programPath("butai"), "inspect", sourcePath(kKit), "--animation", clip, "--time", "0.15"});
  };
  EXPECT_THAT(inspectKit("walk").out, HasSubstr("morph \"blink\""));
  EXPECT_NE(inspectKit("walk").out, inspectKit("cheer").out);
  const Finished unknown = inspectKit("wlak");
  EXPECT_EQ(unknown.status, 1);
  EXPECT_THAT(unknown.err, HasSubstr("walk"));
}

TEST(ModelPrograms, AC3tWithBonesIsNotTakenForARig) {
  const TempFolder folder;
  const std::string file = sourcePath("tests/model/data/old_layout.c3t");
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file}).out, HasSubstr("a 3D model"));
  EXPECT_EQ(runProgram({programPath("butai"), "render", file, "-o", folder.path("old.png")}).status, 0);
}

TEST(ModelPrograms, ADamagedModelIsAnErrorThatNamesIt) {
  const TempFolder folder;
  const std::string file = folder.write("cut.glb", readText(sourcePath(kKit)).substr(0, 50'000));
  const Finished run = runProgram({programPath("butai"), "render", file, "-o", folder.path("cut.png")});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("cut.glb"));
}

}  // namespace
}  // namespace butai::test
