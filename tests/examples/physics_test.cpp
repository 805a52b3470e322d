#include <algorithm>

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace butai::test {
namespace {

TEST(Example, PhysicsShowsItsCrates) {
  const auto isWood = [](Rgba8 p) { return p.r > p.g + 20 && p.g > p.b + 20; };
  EXPECT_GT(std::ranges::count_if(lastFrameOf("example-physics", 3).pixels, isWood), 10'000);
}

// conda-forge's Jolt needs AVX2 from the moment that it is loaded.
TEST(Example, OnlyAProgramWithPhysicsLoadsJolt) {
#ifndef __linux__
  GTEST_SKIP() << "Jolt is a static library here";
#endif
  EXPECT_NE(readText(programPath("example-physics")).find("libJolt"), std::string::npos);
  EXPECT_EQ(readText(programPath("butai")).find("libJolt"), std::string::npos);
}

}  // namespace
}  // namespace butai::test
