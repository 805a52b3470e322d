#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "butai/space/model_effect.hpp"
#include "butai/space/textured_model.hpp"
#include "gfx/resources.hpp"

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
  GlObject vertexArray;
  GlObject vertices;
  GlObject indices;
  GlObject mapUvs;  ///< Only for a mesh whose maps have coordinates of their own.
  std::size_t corners = 0;
};

/// One mesh's objects on the device, each made when it is first needed.
struct MeshResources {
  const model::Mesh* mesh = nullptr;
  MeshTriangles waiting;  ///< Packed while loading, and dropped once it is on the device.
  MeshBuffers surface;
  MeshBuffers shell;
  GlObject morphs;
};

struct ModelResources {
  [[nodiscard]] static const std::shared_ptr<ModelResources>& of(const TexturedModel& data) { return data.resources_; }

  model::Prototype prototype;
  std::vector<Material> materials;
  std::vector<MeshResources> meshes;
  std::vector<Error> warnings;
  Box restBounds;
};

/// A linked 3D program and the places of the uniforms that all of them have.
struct MeshProgram {
  enum Uniform : std::uint8_t {
    First,
    ClipFromWorld,
    Eye,
    HalfScreen,
    MeshVertices,
    Handedness,
    Ambient,
    Sun,
    ToSun,
    Emission,
    Glow,
    Cutoff,
    ShadowFromWorld,
    ShadowTexel,
    Time,
    Count,
  };

  GlObject object;
  std::array<int, Count> places{};
};

struct ModelShaderData {
  [[nodiscard]] static ModelShaderData& of(const ModelShader& shader) { return *shader.data_; }

  std::string source;
  std::string file;
  std::map<unsigned, MeshProgram> programs;  ///< By their set of MeshFeature.
  std::optional<Error> error;
};

}  // namespace butai::gfx
