#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "butai/core/workers.hpp"

namespace butai {
namespace {

TEST(ThrowingJobs, WhatAnotherThreadThrowsReachesTheCallerAndThePoolGoesOn) {
  Workers workers(2);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> thrown = false;
  const auto job = [&](std::size_t) {
    if (std::this_thread::get_id() == caller) return thrown.wait(false);
    thrown = true;
    thrown.notify_all();
    throw 7;
  };
  EXPECT_THROW(workers.parallelFor(100, job), int);
  EXPECT_THROW(workers.parallelFor(100, [](std::size_t) { throw 7; }), int);
  std::atomic<int> done = 0;
  workers.parallelFor(100, [&](std::size_t) { ++done; });
  EXPECT_EQ(done, 100);
}

TEST(ThrowingJobs, ATaskThatThrowsEndsOnlyItself) {
  std::atomic<bool> ran = false;
  Workers workers(1);
  workers.submit([] { throw 7; });
  workers.submit([&] {
    ran = true;
    ran.notify_all();
  });
  ran.wait(false);
  EXPECT_TRUE(ran);
}

}  // namespace
}  // namespace butai
