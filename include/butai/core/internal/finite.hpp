#pragma once

#include <cmath>

namespace butai {

[[nodiscard]] inline bool isFinite(float number) { return std::isfinite(number); }

/// For GLM's vectors, quaternions and matrices.
template <class Glm>
[[nodiscard]] bool isFinite(const Glm& value) {
  for (int i = 0; i < Glm::length(); ++i) {
    if (!isFinite(value[i])) return false;
  }
  return true;
}

}  // namespace butai
