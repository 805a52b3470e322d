#pragma once

#include <vector>

#include "model/key_sampling.hpp"
#include "model/read/fbx/document.hpp"

namespace butai::model::fbx {

/// One number over time, in seconds.
class Curve {
 public:
  struct Key {
    double time = 0, value = 0;
    std::uint32_t flags = 0;
    /// For the way to the next key: the slope at each end, and the share of the time that each tangent spans.
    double slopeOut = 0, nextSlopeIn = 0;
    double weightOut = 1.0 / 3, nextWeightIn = 1.0 / 3;
    double bias = 0;  ///< With the two slopes as tension and continuity, for keys that have those.
  };

  Curve() = default;
  /// From an AnimationCurve of version 7, or a Channel of version 6.
  Curve(Document& document, const Record& record, double ticksPerSecond);

  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
  /// Needs a key.
  [[nodiscard]] double at(double time) const;
  /// Adds its keys and their repeats up to `stop`, with times from `start`.
  void addKnots(std::vector<Knot>& knots, double start, double stop, NumberBudget& budget) const;

 private:
  /// What it does past one end: Constant, Keep the slope, Repeat, Mirror, or Add each repeat to the last.
  struct Extension {
    char type = 'C';
    double repeats = 0;
  };

  [[nodiscard]] double within(double time) const;
  [[nodiscard]] double beyond(double time, bool after) const;

  std::vector<Key> keys_;
  std::array<Extension, 2> extensions_;  // Before and after.
};

}  // namespace butai::model::fbx
