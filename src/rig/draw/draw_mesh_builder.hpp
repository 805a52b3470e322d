#pragma once

#include "rig/draw/draw_mesh.hpp"
#include "rig/draw/slot_colors.hpp"

namespace butai::rig {

/// Brings a draw mesh up to date with what a puppet's slots show. Those that have faded are left out.
void rebuild(DrawMesh& drawMesh, const PuppetState& puppet, Pose& pose, const SlotColors& colors);

}  // namespace butai::rig
