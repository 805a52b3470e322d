#pragma once

#include <chrono>
#include <filesystem>

namespace butai {

/// Whether a save made now could get the same time. File systems count in ticks of up to 16 ms, or in 1 or 2 seconds.
[[nodiscard]] inline bool isWithinOneTick(std::filesystem::file_time_type modified) {
  using namespace std::chrono_literals;
  const auto tick = modified.time_since_epoch() % 1s == 0s ? 2100ms : 30ms;
  const auto now = std::filesystem::file_time_type::clock::now();
  return modified > now - tick && modified < now + tick;
}

}  // namespace butai
