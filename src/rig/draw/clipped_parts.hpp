#pragma once

#include "rig/draw/draw_mesh.hpp"
#include "rig/pose/workspace.hpp"

namespace butai::rig {

/// Gives a clipper the polygon that a slot shows.
void openClip(const Lane& lane, std::size_t slot, Clipper& clipper);

/// Rewrites a list and its positions from the draw mesh's first clipped part on. Up to there the list must be the draw
/// mesh's, and all of the positions must be those that its jobs have written.
void cutClippedParts(const Lane& lane, const DrawMesh& drawMesh, Clipper& clipper, TriangleList& list,
                     Pooled<Vec2>& positions);

}  // namespace butai::rig
