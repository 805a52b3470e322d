#include "butai/core/workers.hpp"

#include <future>
#include <vector>

#include <gmock/gmock.h>

namespace butai {
namespace {

TEST(Workers, RunEachIndexOnceEvenWhenNested) {
  for (const unsigned threads : {0U, 1U, 4U}) {
    Workers workers(threads);
    std::vector<int> visits(1000);
    for (int round = 0; round < 20; ++round) {
      workers.parallelFor(
          100, [&](std::size_t i) { workers.parallelFor(10, [&](std::size_t j) { ++visits[(i * 10) + j]; }); });
    }
    EXPECT_THAT(visits, testing::Each(20));
  }
}

TEST(Workers, ABusyThreadDoesNotHoldALoopUp) {
  std::promise<void> started;
  std::promise<void> released;
  Workers workers(1);
  workers.submit([&] {
    started.set_value();
    released.get_future().wait();
  });
  started.get_future().wait();
  std::vector<int> visits(8);
  workers.parallelFor(visits.size(), [&](std::size_t i) { ++visits[i]; });
  released.set_value();
  EXPECT_THAT(visits, testing::Each(1));
}

}  // namespace
}  // namespace butai
