#pragma once

#include "rig/draw/draw_mesh.hpp"
#include "rig/pose/workspace.hpp"

namespace butai::rig {

/// Where a revision writes.
struct DrawTarget {
  DrawMesh& drawMesh;
  Pooled<Vec2>& positions;
  ChangeLog& log;
};

/// Updates the colours alone. False if some slot has faded out or in, which calls for `rebuild`.
[[nodiscard]] bool recolor(DrawTarget target, const Lane& lane, Workspace& workspace);

/// Rebuilds a draw mesh from the first slot that shows something new. Returns whether it has written the
/// positions too, as it must under a clip.
[[nodiscard]] bool rebuild(DrawTarget target, const Lane& lane, Workspace& workspace);

}  // namespace butai::rig
