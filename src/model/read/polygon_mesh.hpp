#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/read/readers.hpp"

namespace butai::model {

/// A corner of a face, in formats that store positions apart from the rest.
struct Corner {
  std::uint32_t point = 0;  ///< The number of its position in the file.
  Vec3 position{0};
  Vec3 normal{0};  ///< Zero for a flat face.
  Rgba8 color{255, 255, 255, 255};
  std::array<Vec2, kMaps.size()> uvs{};

  friend bool operator==(const Corner&, const Corner&) = default;
};

/// Makes a mesh of faces with any number of corners, in which equal corners are one vertex.
class PolygonMesh {
 public:
  /// Counter-clockwise, and perhaps concave. It gives two triangles fewer than it has corners.
  void addFace(std::span<const Corner> corners, NumberBudget& budget);

  /// One for each vertex of the mesh.
  [[nodiscard]] std::span<const Corner> vertices() const { return vertices_; }
  /// Without the kinds of vertex data that no corner had.
  [[nodiscard]] Mesh mesh() const;

  bool hasUvs = false;

 private:
  std::uint32_t vertexOf(const Corner& corner);

  std::vector<Corner> vertices_;
  std::vector<std::uint32_t> indices_;
  // The vertices at each point form a chain, from the latest back.
  std::unordered_map<std::uint32_t, Index> latest_;
  std::vector<Index> earlier_;
};

}  // namespace butai::model
