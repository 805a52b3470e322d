#pragma once

#include <span>

#include "rig/load/builder.hpp"

namespace butai::rig {

/// Gives constraints, which are in file order, the order numbers that files lack before Spine 3.5.
void orderConstraints(std::span<ConstraintDraft> constraints, std::span<const BoneData> bones, Version version);

}  // namespace butai::rig
