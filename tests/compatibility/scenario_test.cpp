// A stored scenario plays as it did.

#include <numbers>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "butai/image/image.hpp"
#include "butai/json/internal/reader.hpp"
#include "compatibility/samples.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

std::vector<std::string> traceLines(const std::string& scenario) {
  const Finished run = runProgram({programPath("butai"), "trace", scenario});
  EXPECT_EQ(run.status, 0) << run.err;
  std::vector<std::string> lines;
  std::istringstream text(run.out);
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

void expectNumbers(const json::Value& list, const std::vector<float>& expected) {
  std::vector<float> numbers;
  for (const json::Value& each : list.elements()) numbers.push_back(each.number());
  EXPECT_THAT(numbers, Pointwise(FloatNear(1e-4F), expected));
}

TEST(StoredScenario, GivesTheSameEventsAndEndsInTheSamePose) {
  std::vector<std::string> lines = traceLines(sample("1/stored/scenario.json"));
  ASSERT_FALSE(lines.empty());
  const json::Document last(lines.back(), "trace");
  lines.pop_back();
  std::vector<std::string> events;
  for (const std::string& line : lines) {
    const json::Document document(line, "trace");
    const json::Value event = document.root();
    const std::string type(event["type"].text());
    if (type != "start" && type != "event") continue;
    events.push_back(std::to_string(event["frame"].integer()) + ' ' +
                     std::string(event[type == "start" ? "animation" : "name"].text()));
  }
  EXPECT_THAT(events, ElementsAre("0 idle", "4 tick", "7 blue", "8 <empty>", "8 <empty>", "8 raise"));
  // The arm stands 10 to the right and has risen by half of 30, both at a scale of 2, on a skeleton at x = 100.
  expectNumbers(last.root()["bones"]["arm"], {1, 0, 0, 1, 120, 30});
  EXPECT_FALSE(last.root()["draw"]);
}

TEST(StoredScenario, TheStepsBeforeItsResetSetTheSkinAndTheBone) {
  const CopyOfSamples folder("1/stored");
  const std::string whole = readText(folder.path("scenario.json"));
  const std::string first =
      whole.substr(0, whole.find(R"({"op": "mix")")) + R"({"op": "advance", "dt": 0}, {"op": "sample"}]})";
  const json::Document pose(traceLines(folder.write("first.json", first)).at(0), "trace");
  constexpr float kSide = std::numbers::sqrt2_v<float>;
  expectNumbers(pose.root()["bones"]["arm"], {kSide, -kSide, kSide, kSide, 5, 5});
  // The skin's card is the right half of the page.
  expectNumbers(pose.root()["draw"].elements()[0]["uvs"], {0.5, 1, 0.5, 0, 1, 0, 1, 1});
}

TEST(StoredScenario, KeepsItsCamera) {
  const TempFolder folder;
  const std::string file = folder.path("pose.png");
  ASSERT_EQ(runProgram({programPath("butai"), "render", sample("1/stored/scenario.json"), "-o", file}).status, 0);
  const Image picture = Image::load(file).value();
  ASSERT_EQ(picture.size(), IVec2(64, 48));
  EXPECT_EQ(picture.at(0, 0), (Rgba8{0, 0, 255, 255}));
  // The green card's middle is at (120, 30): 30 pixels right of the camera's, and 5 above it.
  EXPECT_EQ(picture.at(62, 19), (Rgba8{0, 255, 0, 255}));
}

}  // namespace
}  // namespace butai::test
