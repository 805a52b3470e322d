#include "butai/model/shapes.hpp"

#include <algorithm>
#include <numbers>

namespace butai::model {
namespace {

/// Adds the rectangle that reaches `right` and `up` each way from its centre.
void addFace(Mesh& mesh, Vec3 center, Vec3 right, Vec3 up, Vec3 normal, Vec2 tiles) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
    mesh.positions.push_back(center + (right * corner.x) + (up * corner.y));
    mesh.normals.push_back(normal);
    mesh.uvs.push_back(Vec2(1 + corner.x, 1 - corner.y) * 0.5F * tiles);
  }
  for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) mesh.indices.push_back(first + corner);
}

}  // namespace

Mesh box(Vec3 size) {
  Mesh mesh;
  const Vec3 half = size * 0.5F;
  for (const Vec3 normal :
       {Vec3(0, 0, 1), Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
    const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
    addFace(mesh, normal * half, glm::cross(up, normal) * half, up * half, normal, Vec2(1));
  }
  return mesh;
}

Mesh plane(Vec2 size, Vec2 tiles) {
  Mesh mesh;
  addFace(mesh, Vec3(0), {size.x / 2, 0, 0}, {0, 0, -size.y / 2}, {0, 1, 0}, tiles);
  return mesh;
}

Mesh sphere(float radius, int segments) { return capsule(radius, 2 * radius, segments); }

Mesh capsule(float radius, float height, int segments) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const auto around = static_cast<std::uint32_t>(std::clamp(segments, 3, 1024));
  const std::uint32_t capRings = std::max(around / 4, 2U);
  const float waist = std::max((height / 2) - radius, 0.0F);
  const float outline = (kPi * radius) + (2 * waist);

  Mesh mesh;
  const auto addRing = [&](std::uint32_t step, float lift) {
    const float latitude = kPi / 2 * static_cast<float>(step) / static_cast<float>(capRings);
    // Poles and the seam repeat exactly the same positions, so that the surface is closed.
    const float width = step % (2 * capRings) == 0 ? 0 : std::sin(latitude);
    for (std::uint32_t i = 0; i <= around; ++i) {
      const float longitude = 2 * kPi * static_cast<float>(i % around) / static_cast<float>(around);
      const Vec3 normal(-width * std::sin(longitude), std::cos(latitude), -width * std::cos(longitude));
      mesh.positions.push_back((normal * radius) + Vec3(0, lift, 0));
      mesh.normals.push_back(normal);
      mesh.uvs.emplace_back(static_cast<float>(i) / static_cast<float>(around),
                            outline > 0 ? ((latitude * radius) + waist - lift) / outline : 0);
    }
  };
  for (std::uint32_t step = 0; step <= capRings; ++step) addRing(step, waist);
  for (std::uint32_t step = waist > 0 ? capRings : capRings + 1; step <= 2 * capRings; ++step) addRing(step, -waist);

  const auto rings = static_cast<std::uint32_t>(mesh.positions.size()) / (around + 1);
  for (std::uint32_t ring = 0; ring + 1 < rings; ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const std::uint32_t upper = (ring * (around + 1)) + i;
      const std::uint32_t lower = upper + around + 1;
      if (ring > 0) mesh.indices.insert(mesh.indices.end(), {upper, lower, upper + 1});
      if (ring + 2 < rings) mesh.indices.insert(mesh.indices.end(), {upper + 1, lower, lower + 1});
    }
  }
  return mesh;
}

}  // namespace butai::model
