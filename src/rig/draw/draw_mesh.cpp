#include "rig/draw/draw_mesh.hpp"

namespace butai::rig {

void DrawMesh::reserve(const DrawSizes& sizes) {
  regions.reserve(sizes.regions);
  meshes.reserve(sizes.meshes);
  triangles.reserve(sizes);
  jobsBefore.reserve(sizes.parts);
}

void DrawMesh::copyFrom(const DrawMesh& other) {
  regions = other.regions;
  meshes = other.meshes;
  meshesHash = other.meshesHash;
  regionsHash = other.regionsHash;
  firstClipped = other.firstClipped;
  bones = other.bones;
  triangles.copyFrom(other.triangles);
  jobsBefore = other.jobsBefore;
}

void DrawMesh::truncate(std::size_t count) {
  if (count == jobsBefore.size()) return;
  const JobCounts kept = jobsBefore[count];
  if (kept.meshes != meshes.size()) meshesHash = 0;
  if (kept.regions != regions.size()) regionsHash = 0;
  regions.resize(kept.regions);
  meshes.resize(kept.meshes);
  jobsBefore.resize(count);
  triangles.truncate(count);
}

}  // namespace butai::rig
