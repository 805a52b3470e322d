#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "butai/core/internal/flag.hpp"
#include "butai/core/workers.hpp"

namespace butai {
namespace {

TEST(ThrowingJobs, WhatAnotherThreadThrowsReachesTheCallerAndThePoolGoesOn) {
  Workers workers(2);
  const std::thread::id caller = std::this_thread::get_id();
  Flag thrown;
  const auto job = [&](std::size_t) {
    if (std::this_thread::get_id() == caller) return thrown.wait();
    thrown.raise();
    throw 7;
  };
  EXPECT_THROW(workers.parallelFor(100, job), int);
  EXPECT_THROW(workers.parallelFor(100, [](std::size_t) { throw 7; }), int);
  std::atomic<int> done = 0;
  workers.parallelFor(100, [&](std::size_t) { ++done; });
  EXPECT_EQ(done, 100);
}

TEST(ThrowingJobs, ATaskThatThrowsEndsOnlyItself) {
  Flag ran;
  Workers workers(1);
  workers.submit([] { throw 7; });
  workers.submit([&] { ran.raise(); });
  ran.wait();
  EXPECT_TRUE(ran.raised());
}

}  // namespace
}  // namespace butai
