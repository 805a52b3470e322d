// The examples in C and Lua, against pictures that the C++ API gives.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "support/examples.hpp"

namespace butai::test {
namespace {

void expectTheFoxOfTheCppExample(const Image& picture) {
  const Image expected = lastFrameOf("example-own-renderer", 1);
  ASSERT_EQ(picture.width, expected.width);
  ASSERT_EQ(picture.height, expected.height);
  int different = 0, fur = 0;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const Rgba8 a = picture.pixels[i], b = expected.pixels[i];
    different += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 3 ? 1 : 0;
    fur += a.r > 200 && a.g < 170 && a.b < 110 ? 1 : 0;
  }
  EXPECT_GT(fur, 5000);
  EXPECT_LT(different, 100);
}

TEST(Examples, CDrawsTheFox) { expectTheFoxOfTheCppExample(lastFrameOf("example-from-c", 1)); }

TEST(Examples, LoveDrawsTheFox) {
  const TempFolder folder;
  const std::string picture = folder.path("fox.png");
  // After an error LÖVE would wait for a key.
  const Finished run =
      runProgram({"xvfb-run", "--auto-servernum", "timeout", "120", "love", programPath("../examples/love")},
                 {"BUTAI_SCREENSHOT=" + picture, "XDG_DATA_HOME=" + folder.path()});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  expectTheFoxOfTheCppExample(Image::load(picture).value());
}

}  // namespace
}  // namespace butai::test
