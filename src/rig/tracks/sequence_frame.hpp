#pragma once

#include <algorithm>
#include <cstdint>

#include "rig/data/rig_data.hpp"

namespace butai::rig {

/// Which of a sequence's `count` images shows at a time after one of its keys.
inline std::int32_t sequenceFrame(const Key& key, float frameTime, double time, std::int64_t count) {
  const auto mode = static_cast<SequenceMode>(key.payload & ((1 << kSequenceModeBits) - 1));
  std::int64_t frame = key.payload >> kSequenceModeBits;
  if (mode == SequenceMode::Hold) return static_cast<std::int32_t>(frame);
  if (frameTime > 0) frame += static_cast<std::int64_t>(std::min(((time - key.time) / frameTime) + 1e-5, 1e15));
  const auto bounce = [count](std::int64_t step) {
    const std::int64_t period = (2 * count) - 2;
    return period == 0 ? 0 : std::min(step % period, period - (step % period));
  };
  switch (mode) {
    case SequenceMode::Once:
      frame = std::min(frame, count - 1);
      break;
    case SequenceMode::Loop:
      frame %= count;
      break;
    case SequenceMode::Pingpong:
      frame = bounce(frame);
      break;
    case SequenceMode::OnceReverse:
      frame = std::max<std::int64_t>(count - 1 - frame, 0);
      break;
    case SequenceMode::LoopReverse:
      frame = count - 1 - (frame % count);
      break;
    default:
      frame = bounce(frame + count - 1);
      break;
  }
  return static_cast<std::int32_t>(frame);
}

}  // namespace butai::rig
