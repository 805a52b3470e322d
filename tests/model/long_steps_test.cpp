// A model's tracks under long queues and long steps.

#include <gmock/gmock.h>

#include "samples.hpp"
#include "support/allocations.hpp"

namespace butai::model {
namespace {

Description withClips(const std::vector<std::string>& names) {
  Description model = Description::fromMesh(box());
  for (const std::string& name : names)
    model.clips.push_back({name, 1, {{0, Property::Position, Interpolation::Linear, {0, 1}, {0, 0, 0, 10, 0, 0}}}});
  return model;
}

class LongSteps : public testing::Test {
 protected:
  LongSteps() {
    instance.setEventHandler([this](const ClipEvent& event) { ++counts[event.type]; });
  }

  Instance instance{test::built(withClips({"a", "b"}))};
  std::map<ClipEvent::Type, int> counts;
};

TEST_F(LongSteps, CompleteEachLoopUpToABound) {
  instance.play(0, "a", {.loop = true});
  instance.update(20'000.5);
  EXPECT_EQ(counts[ClipEvent::Type::Complete], 20'000);
  instance.update(1e9);
  EXPECT_EQ(counts[ClipEvent::Type::Complete], 20'000 + 65'536);
}

TEST_F(LongSteps, GoThroughALongQueueWhoseHandlesAllWork) {
  constexpr int kLength = 100'000;
  std::vector<ClipEntry> entries;
  entries.reserve(kLength);
  for (int i = 0; i < kLength; ++i) entries.push_back(instance.queue(i % 2, "a").setAlpha(static_cast<float>(i)));
  instance.update(40'000.5);
  EXPECT_EQ(counts[ClipEvent::Type::Complete], 80'000);
  EXPECT_EQ(instance.current(1), entries[80'001]);
  for (int i = 0; i < kLength; ++i) ASSERT_EQ(entries[i].alpha(), i < 80'000 ? 0 : i);
  instance.clear(0);
  instance.play(1, "b");
  instance.update(0);
  EXPECT_EQ(counts[ClipEvent::Type::Dispose], kLength);
  EXPECT_FALSE(entries.back());
}

TEST_F(LongSteps, AQueueIsPlayedWithNoAllocation) {
  instance.setEventHandler({});
  for (int i = 0; i < 100; ++i) instance.queue(0, "a", {.mix = 0.3});
  for (int frame = 0; frame < 20; ++frame) instance.update(0.25);
  const std::size_t before = test::allocations().calls;
  for (int frame = 0; frame < 200; ++frame) instance.update(0.25);
  EXPECT_EQ(test::allocations().calls, before);
}

TEST_F(LongSteps, AnotherModelKeepsTheQueuedClipsThatItHas) {
  std::vector<ClipEntry> entries;
  for (const char* name : {"a", "b", "b", "a", "b", "a"}) entries.push_back(instance.queue(0, name));
  instance.setPrototype(test::built(withClips({"c", "a"})));
  EXPECT_FALSE(entries[2]);
  instance.update(1.5);
  EXPECT_EQ(instance.current(0), entries[3]);
  instance.update(1);
  EXPECT_EQ(instance.current(0), entries[5]);
  EXPECT_EQ(entries[5].animation(), "a");
}

}  // namespace
}  // namespace butai::model
