#pragma once

#include <functional>
#include <vector>

#include "model/validate.hpp"

namespace butai::model {

/// A moment at which a motion may change course.
struct Knot {
  double time = 0;
  bool jumps = false;
};

/// A property's value at any time: three numbers, a rotation as x, y, z, w, or a node's morph weights.
using Motion = std::function<std::vector<double>(double time)>;

/// Linear keys that follow a motion from 0 to `duration`: one at each knot, two at a jump, and as many between as its
/// bends need. One that stays still has a single key.
[[nodiscard]] Channel sampledChannel(Index node, Property property, const Motion& motion, std::vector<Knot> knots,
                                     double duration, NumberBudget& budget);

}  // namespace butai::model
