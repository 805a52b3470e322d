#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace butai::test
