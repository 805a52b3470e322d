#include "support/examples.hpp"
#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Finished inspectFile(const char* file, const char* option = "--") {
  return runProgram({programPath("butai"), "inspect", option, sourcePath(file)});
}

TEST(MapPrograms, InspectDescribesAMap) {
  EXPECT_THAT(inspectFile("assets/meadow/meadow.tmx").out,
              AllOf(HasSubstr("a Tiled map, orthogonal, 28 x 18 cells of 64 x 64 pixels"),
                    HasSubstr("layer \"ground\": 504 tiles"), HasSubstr("object 1 \"start\": point at 672, 620")));
}

TEST(MapPrograms, InspectGivesALayoutsWidgetsAndResolvedProperties) {
  const char* file = "tests/tiled/data/layouts/options_1_11.tmx";
  EXPECT_THAT(inspectFile(file).out, HasSubstr("widget 9 \"cancel\": Button, 104 x 24 at 168, 188"));
  EXPECT_THAT(inspectFile(file, "--json").out,
              AllOf(HasSubstr(R"("kind":"layout")"), HasSubstr(R"("padding":{"x":6,"y":2})"),
                    HasSubstr(R"("fill":"#ff40b4c8")"), HasSubstr(R"("kind":"Button","box":[168,188,104,24])")));
}

TEST(MapPrograms, TheMapExampleShowsThePathUnderTheFox) {
  const Image frame = lastFrameOf("example-map", 2);
  const Rgba8 path = Color::rgb(0xe3c98f).bytes();
  EXPECT_TRUE(looksLike(frame.at(640 + 128, 360 - 12), path));
  EXPECT_FALSE(looksLike(frame.at(640, 360 - 30), path));
}

TEST(MapPrograms, TheScreenExampleShowsItsWidgets) {
  const Image frame = lastFrameOf("example-screen", 2);
  EXPECT_TRUE(looksLike(frame.at(800, 350), Color::rgb(0x3d5a8a).bytes()));  // A button.
  EXPECT_TRUE(looksLike(frame.at(280, 56), Color::rgb(0x58c878).bytes()));   // The gauge.
}

}  // namespace
}  // namespace butai::test
