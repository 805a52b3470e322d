#pragma once

#include <vector>

#include "butai/gfx/internal/device.hpp"
#include "butai/space/textured_model.hpp"

namespace butai::gfx {

struct MeshVertex {
  Vec3 position;
  Vec3 normal;  ///< Zero for flat faces.
  Vec2 uv;
  Rgba8 color;
  model::Influences influences;
  std::uint32_t source;  ///< The vertex of the mesh whose morph offsets apply.
};

struct MeshTriangles {
  std::vector<MeshVertex> vertices;
  std::vector<std::uint32_t> indices;
};

[[nodiscard]] MeshVertex vertexOf(const model::Mesh& mesh, std::uint32_t index);
[[nodiscard]] MeshTriangles trianglesOf(const model::Mesh& mesh);

struct MeshBuffers {
  Resource vertexArray;
  Resource vertices;
  Resource indices;
  Resource mapUvs;  ///< Only for a mesh whose maps have coordinates of their own.
  std::size_t corners = 0;
};

/// One mesh's objects on the device, each made when it is first needed.
struct MeshResources {
  const model::Mesh* mesh = nullptr;
  MeshTriangles waiting;  ///< Packed while loading, and dropped once it is on the device.
  MeshBuffers surface;
  MeshBuffers shell;
  Resource morphs;
};

struct ModelResources {
  [[nodiscard]] static const std::shared_ptr<ModelResources>& of(const TexturedModel& data) { return data.resources_; }

  model::Prototype prototype;
  std::vector<Material> materials;
  std::vector<MeshResources> meshes;
  std::vector<Error> warnings;
  Box restBounds;
};

}  // namespace butai::gfx
