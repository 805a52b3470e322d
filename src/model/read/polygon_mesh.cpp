#include "model/read/polygon_mesh.hpp"

#include <algorithm>

#include "butai/core/internal/polygon.hpp"

namespace butai::model {
namespace {

/// Keeps a point where very many faces meet from costing squarely.
constexpr int kVerticesSearched = 32;

/// A face as it looks along the axis that it faces most.
std::vector<Vec2> flattened(std::span<const Corner> corners) {
  const Vec3 origin = corners[0].position;
  Vec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(corners[i - 1].position - origin, corners[i].position - origin);
  }
  normal = glm::abs(normal);
  const int axis = normal.x > std::max(normal.y, normal.z) ? 0 : (normal.y > normal.z ? 1 : 2);
  std::vector<Vec2> points;
  points.reserve(corners.size());
  for (const Corner& corner : corners) {
    const Vec3 offset = corner.position - origin;
    points.emplace_back(offset[(axis + 1) % 3], offset[(axis + 2) % 3]);
  }
  return points;
}

/// Whether all the triangles from the first corner face the same way, and so cover the face exactly.
bool canFan(std::span<const Vec2> points) {
  const float winding = windingOf(points);
  for (std::size_t i = 2; i < points.size(); ++i) {
    if (turnOf(points[0], points[i - 1], points[i]) * winding < 0) return false;
  }
  return true;
}

}  // namespace

void PolygonMesh::addFace(std::span<const Corner> corners, NumberBudget& budget) {
  budget.spend(corners.size() * 8);
  if (corners.size() > 3) {
    if (const std::vector<Vec2> points = flattened(corners); !canFan(points)) {
      // The time of ear clipping, counted as if it were memory.
      for (std::size_t i = 0; i < corners.size(); ++i) budget.spend(corners.size() / 4);
      for (const std::uint32_t corner : triangulated(points)) indices_.push_back(vertexOf(corners[corner]));
      return;
    }
  }
  for (std::size_t i = 2; i < corners.size(); ++i) {
    indices_.insert(indices_.end(), {vertexOf(corners[0]), vertexOf(corners[i - 1]), vertexOf(corners[i])});
  }
}

std::uint32_t PolygonMesh::vertexOf(const Corner& corner) {
  Index& latest = latest_.try_emplace(corner.point, kNone).first->second;
  Index known = latest;
  for (int left = kVerticesSearched; known != kNone && left > 0; --left, known = earlier_[known]) {
    if (vertices_[known] == corner) return known;
  }
  earlier_.push_back(std::exchange(latest, append(vertices_, corner)));
  return latest;
}

Mesh PolygonMesh::mesh() const {
  const auto differs = [this](auto field, auto plain) {
    return std::ranges::any_of(vertices_, [&](const Corner& corner) { return corner.*field != plain; });
  };
  const bool hasNormals = differs(&Corner::normal, Corner().normal),
             hasColors = differs(&Corner::color, Corner().color);
  Mesh mesh{.indices = indices_};
  for (const Corner& corner : vertices_) {
    mesh.positions.push_back(corner.position);
    if (hasNormals) mesh.normals.push_back(corner.normal);
    if (hasColors) mesh.colors.push_back(corner.color);
  }
  for (std::size_t map = 0; map < kMaps.size() && hasUvs; ++map) {
    if (map > 0 && std::ranges::all_of(vertices_, [map](const Corner& c) { return c.uvs[map] == c.uvs[0]; })) continue;
    for (const Corner& corner : vertices_) (mesh.*kMaps[map].uvs).push_back(corner.uvs[map]);
  }
  return mesh;
}

}  // namespace butai::model
