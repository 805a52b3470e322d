// The examples and the commands, as they are run.

#include <algorithm>

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace butai::test {
namespace {

constexpr std::string_view kKit = "assets/models/kit.glb";

std::ptrdiff_t furIn(const Image& picture) {
  return std::ranges::count_if(picture.pixels, [](Rgba8 p) { return p.r > 120 && p.r > 1.6 * p.g && p.g > 2 * p.b; });
}

TEST(ModelPrograms, TheExamplesShowTheCub) {
  EXPECT_GT(furIn(lastFrameOf("example-model", 2)), 10'000);
  EXPECT_GT(furIn(lastFrameOf("example-model-effect", 2)), 10'000);
}

TEST(ModelPrograms, RenderShowsAClipAtATime) {
  const TempFolder folder;
  const auto render = [&](const std::string& time) {
    const Finished run = runProgram({programPath("butai"), "render", sourcePath(kKit), "--animation", "cheer", "--time",
                                     time, "--size", "128x128", "-o", folder.path("kit.png")});
    EXPECT_EQ(run.status, 0) << run.err;
    return loadImage(folder.path("kit.png")).value();
  };
  const Image start = render("0");
  EXPECT_GT(furIn(start), 500);
  EXPECT_EQ(start.at(0, 0).a, 0);
  EXPECT_NE(start.pixels, render("0.35").pixels);
}

TEST(ModelPrograms, ADamagedModelIsAnErrorThatNamesIt) {
  const TempFolder folder;
  const std::string file = folder.write("cut.glb", readText(sourcePath(kKit)).substr(0, 50'000));
  const Finished run = runProgram({programPath("butai"), "render", file, "-o", folder.path("cut.png")});
  EXPECT_EQ(run.status, 1);
  EXPECT_NE(run.err.find("cut.glb"), std::string::npos) << run.err;
}

}  // namespace
}  // namespace butai::test
