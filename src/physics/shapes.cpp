#include "physics/shapes.hpp"

#include <algorithm>
#include <span>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "butai/core/internal/polygon.hpp"
#include "physics/node_link.hpp"

namespace butai::physics {
namespace {

/// Half the thickness of a flat box, and how much corners are rounded, in metres.
constexpr float kSkin = 0.002F;

MadeShape badCollider(std::string_view cause, std::string remedy = {}) {
  return failure({.code = ErrorCode::InvalidArgument,
                  .cause = "a body's collider " + std::string(cause),
                  .remedy = std::move(remedy)});
}

MadeShape created(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) return badCollider(std::string("has no shape: ").append(result.GetError()));
  return JPH::ShapeRefC(result.Get());
}

/// Half the depth of a 2D shape. Overlapping bodies part by the shortest way, which must never be along z.
float halfDepthFor(Vec3 size) { return std::clamp(glm::length(Vec2(size)), 0.5F, 20.0F); }

MadeShape hullOf(std::span<const Vec3> points) {
  JPH::ConvexHullShapeSettings settings;
  settings.mMaxConvexRadius = kSkin;
  for (const Vec3 point : points) settings.mPoints.push_back(toJolt(point));
  return created(settings);
}

/// Each point twice: behind the plane, and before it.
std::vector<Vec3> extruded(std::span<const Vec3> points) {
  Box bounds;
  for (const Vec3 point : points) bounds.add(point);
  const float half = halfDepthFor(bounds.size());
  std::vector<Vec3> both;
  for (const Vec3 point : points) both.insert(both.end(), {{point.x, point.y, -half}, {point.x, point.y, half}});
  return both;
}

MadeShape meshOf(std::span<const Vec3> points, std::span<const std::uint32_t> indices, bool reversed) {
  JPH::TriangleList triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return toJolt(points[indices[i + (reversed ? 2 - k : k)]]); };
    triangles.emplace_back(corner(0), corner(1), corner(2));
  }
  return created(JPH::MeshShapeSettings(triangles));
}

/// Pieces that are too thin to have a shape are left out.
MadeShape compoundOf(std::span<const MadeShape> pieces) {
  JPH::StaticCompoundShapeSettings settings;
  for (const MadeShape& piece : pieces) {
    if (piece) settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), piece->GetPtr());
  }
  return created(settings);
}

MadeShape polygonOf(std::span<const Vec3> points) {
  const std::vector<Vec2> flat(points.begin(), points.end());
  const float winding = windingOf(flat);
  bool convex = true;
  for (std::size_t i = 0; i < flat.size(); ++i) {
    convex = convex && turnOf(flat[i], flat[(i + 1) % flat.size()], flat[(i + 2) % flat.size()]) * winding >= 0;
  }
  if (convex) return hullOf(extruded(points));
  const std::vector<std::uint32_t> corners = triangulated(flat);
  std::vector<MadeShape> prisms;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    prisms.push_back(hullOf(extruded(std::array{points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]})));
  }
  return compoundOf(prisms);
}

/// Its sides are separate meshes, so that Jolt sees which edges within each are smooth.
MadeShape wallOf(std::span<const Vec3> points) {
  const std::vector<Vec3> corners = extruded(points);
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i + 3 < corners.size(); i += 2) {
    indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
  }
  return compoundOf(std::array{meshOf(corners, indices, false), meshOf(corners, indices, true)});
}

}  // namespace

MadeShape ShapeMaker::primitive(const Collider& collider, const Affine3& toMeters, bool planar) {
  Vec3 half = collider.size_ * Vec3(glm::length(toMeters.x), glm::length(toMeters.y), glm::length(toMeters.z)) / 2.0F;
  if (planar) half.z = 0;
  const float radius = std::max(half.x, half.z);
  if (!isInRange(half) || std::min({half.x, half.y, half.z}) < 0) return badCollider("has a size that makes no sense");
  if (std::max(radius, half.y) == 0) {
    return badCollider("has no size", "give one in the options if the node draws nothing itself");
  }
  MadeShape shape;
  if (collider.kind_ == Collider::Kind::Box) {
    if (planar) half.z = halfDepthFor(2.0F * half);
    shape = created(JPH::BoxShapeSettings(toJolt(glm::max(half, kSkin)), kSkin));
  } else if (collider.kind_ == Collider::Kind::Sphere || half.y <= radius) {
    shape = created(JPH::SphereShapeSettings(std::max(radius, half.y)));
  } else {
    shape = created(JPH::CapsuleShapeSettings(half.y - radius, radius));
  }
  const Vec3 center(Vec2(toMeters.origin), planar ? 0 : toMeters.origin.z);
  if (!shape || center == Vec3(0)) return shape;
  return created(JPH::RotatedTranslatedShapeSettings(toJolt(center), JPH::Quat::sIdentity(), shape->GetPtr()));
}

MadeShape ShapeMaker::make(const Collider& collider, const Affine3& toBody, const Units& units, bool solid) {
  using Kind = Collider::Kind;
  const float scale = 1 / units.perMeter;
  const Affine3 toMeters =
      Affine3{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}} * toBody * Affine3{.origin = collider.offset_};
  std::vector<Vec3> points;
  points.reserve(collider.points_.size());
  for (const Vec3 point : collider.points_) points.push_back(toMeters * point);
  if (!isInRange(toMeters.origin) || !std::ranges::all_of(points, isInRange)) {
    return badCollider("has a point that is not finite");
  }
  const Kind kind = collider.kind_;
  if (kind == Kind::Box || kind == Kind::Sphere || kind == Kind::Capsule) {
    return primitive(collider, toMeters, units.planar);
  }

  if (points.size() < (kind == Kind::Line ? 2U : 3U)) return badCollider("has too few points");
  if (kind == Kind::Polygon) return polygonOf(points);
  if (kind == Kind::Line) return solid ? hullOf(extruded(points)) : wallOf(points);
  if (kind == Kind::Hull || solid) return hullOf(units.planar ? extruded(points) : points);
  if (std::ranges::any_of(collider.indices_, [&](std::uint32_t index) { return index >= points.size(); })) {
    return badCollider("has an index past its vertices");
  }
  return meshOf(points, collider.indices_, glm::dot(glm::cross(toBody.x, toBody.y), toBody.z) < 0);
}

}  // namespace butai::physics
