#include "space/pass/mesh_shell.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace butai::gfx {
namespace {

/// Where all faces are within 25 degrees of their mean, one normal serves them and the shell thins by under a tenth.
constexpr float kSmoothCosine = 0.906F;

Vec3 unitOr(Vec3 vector, Vec3 fallback) {
  const double length = glm::length(glm::dvec3(vector));
  return std::isnormal(length) ? Vec3(glm::dvec3(vector) / length) : fallback;
}

/// For each vertex, the first that is at its place in every pose.
std::vector<std::uint32_t> welded(const model::Mesh& mesh) {
  std::vector<double> motions(mesh.positions.size());
  for (std::size_t i = 0; i < mesh.influences.size(); ++i) {
    const auto& [joints, weights] = mesh.influences[i];
    for (std::size_t k = 0; k < 4; ++k) motions[i] += static_cast<double>(weights[k]) * joints[k] * (joints[k] + 1);
  }
  double salt = 1;
  for (const model::MorphTarget& target : mesh.targets) {
    salt += 0.618;
    for (std::size_t i = 0; i < target.positions.size(); ++i) {
      motions[i] += glm::dot(glm::dvec3(target.positions[i]), {1, 1.414, 1.732}) * salt;
    }
  }
  const auto key = [&](std::uint32_t i) {
    return std::tuple(mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z, motions[i]);
  };
  std::vector<std::uint32_t> order(mesh.positions.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, key);
  std::vector<std::uint32_t> first(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    first[order[i]] = i > 0 && key(order[i]) == key(order[i - 1]) ? first[order[i - 1]] : order[i];
  }
  return first;
}

class ShellBuilder {
 public:
  explicit ShellBuilder(const model::Mesh& mesh) : mesh_(mesh), weld_(welded(mesh)), points_(weld_.size()) {}

  MeshTriangles build() {
    findFaces();
    addFaces();
    const std::vector<std::uint32_t> twins = twinsOfEdges();
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
      if (twins[edge] != model::kNone) continue;
      for (const std::uint32_t end : {edge, following(edge)}) pointAt(end).outward += outwardOf(edge);
    }
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
      if (twins[edge] > edge) addBevel(edge, twins[edge]);
    }
    return std::move(shell_);
  }

 private:
  /// What the welded vertices at one place share.
  struct Point {
    Vec3 normal{0};
    Vec3 outward{0};  ///< Away from the surface, at an open edge.
    bool smooth = true;
    std::uint32_t apex = model::kNone;
  };

  // A corner's number also names the edge from it to the next corner of its face.
  static std::uint32_t following(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
  Point& pointAt(std::uint32_t corner) { return points_[weld_[corners_[corner]]]; }
  [[nodiscard]] Vec3 along(std::uint32_t edge) const {
    return unitOr(mesh_.positions[corners_[following(edge)]] - mesh_.positions[corners_[edge]], Vec3(0));
  }
  [[nodiscard]] Vec3 outwardOf(std::uint32_t edge) const { return glm::cross(along(edge), faceNormals_[edge / 3]); }

  void findFaces() {
    for (std::size_t i = 0; i < mesh_.indices.size(); i += 3) {
      const auto side = [&](std::size_t k) {
        return unitOr(mesh_.positions[mesh_.indices[i + k]] - mesh_.positions[mesh_.indices[i]], Vec3(0));
      };
      const Vec3 normal = unitOr(glm::cross(side(1), side(2)), Vec3(0));
      if (normal == Vec3(0)) continue;
      faceNormals_.push_back(normal);
      corners_.insert(corners_.end(), {mesh_.indices[i], mesh_.indices[i + 1], mesh_.indices[i + 2]});
    }
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
      const float cosine = -glm::dot(along(corner), along(following(following(corner))));
      pointAt(corner).normal += faceNormals_[corner / 3] * std::acos(std::clamp(cosine, -1.0F, 1.0F));
    }
    for (Point& point : points_) point.normal = unitOr(point.normal, {0, 1, 0});
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
      if (glm::dot(pointAt(corner).normal, faceNormals_[corner / 3]) < kSmoothCosine) pointAt(corner).smooth = false;
    }
  }

  std::uint32_t addVertex(std::uint32_t corner, Vec3 normal) {
    MeshVertex& vertex = shell_.vertices.emplace_back(vertexOf(mesh_, corners_[corner]));
    vertex.normal = normal;
    vertex.source = weld_[corners_[corner]];
    return static_cast<std::uint32_t>(shell_.vertices.size() - 1);
  }

  void addFaces() {
    std::vector<std::uint32_t> shared(weld_.size(), model::kNone);
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
      const Point& point = pointAt(corner);
      std::uint32_t& vertex = shared[corners_[corner]];
      if (!point.smooth || vertex == model::kNone) {
        vertex = addVertex(corner, point.smooth ? point.normal : faceNormals_[corner / 3]);
      }
      shell_.indices.push_back(vertex);
    }
  }

  /// For each edge, one that runs the other way between the same points, or kNone.
  [[nodiscard]] std::vector<std::uint32_t> twinsOfEdges() const {
    struct Edge {
      std::uint32_t low, high;
      bool reversed;
      std::uint32_t number;
      auto operator<=>(const Edge&) const = default;
    };
    std::vector<Edge> edges;
    edges.reserve(corners_.size());
    for (std::uint32_t edge = 0; edge < corners_.size(); ++edge) {
      const std::uint32_t from = weld_[corners_[edge]];
      const std::uint32_t to = weld_[corners_[following(edge)]];
      edges.push_back({std::min(from, to), std::max(from, to), from > to, edge});
    }
    std::ranges::sort(edges);
    std::vector<std::uint32_t> twins(edges.size(), model::kNone);
    for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
      while (end < edges.size() && edges[end].low == edges[begin].low && edges[end].high == edges[begin].high) ++end;
      for (std::size_t a = begin, b = end - 1; !edges[a].reversed && edges[b].reversed; ++a, --b) {
        twins[edges[a].number] = edges[b].number;
        twins[edges[b].number] = edges[a].number;
      }
    }
    return twins;
  }

  /// The vertex at which the ends of all the bevels around a point meet.
  std::uint32_t apexAt(std::uint32_t corner) {
    Point& point = pointAt(corner);
    if (point.apex == model::kNone) point.apex = addVertex(corner, unitOr(point.outward, point.normal));
    return point.apex;
  }

  /// Joins a face to its neighbour, or with none, rounds the edge over to the face's back.
  void addBevel(std::uint32_t edge, std::uint32_t twin) {
    const std::array<std::uint32_t, 2> ends = {edge, following(edge)};
    std::array<std::uint32_t, 2> previous = {shell_.indices[ends[0]], shell_.indices[ends[1]]};
    const std::array<Vec3, 2> from = {shell_.vertices[previous[0]].normal, shell_.vertices[previous[1]].normal};
    std::array<Vec3, 2> to = {-from[0], -from[1]};
    if (twin != model::kNone) {
      to = {shell_.vertices[shell_.indices[following(twin)]].normal, shell_.vertices[shell_.indices[twin]].normal};
    }
    if (from == to) return;

    const float cosine = std::min(glm::dot(from[0], to[0]), glm::dot(from[1], to[1]));
    const int steps = cosine > 0.64F ? 1 : (cosine > -0.17F ? 2 : 4);
    for (int step = 1; step <= steps; ++step) {
      std::array<std::uint32_t, 2> next = previous;
      for (std::size_t end = 0; end < 2; ++end) {
        if (from[end] == to[end]) continue;
        const Vec3 halfway = unitOr(from[end] + to[end] + (outwardOf(edge) * 1e-3F), from[end]);
        const Vec3 side = 2 * step < steps ? from[end] : to[end];
        const Vec3 normal = step == steps ? to[end] : (2 * step == steps ? halfway : unitOr(halfway + side, side));
        next[end] = addVertex(ends[end], normal);
      }
      if (next[0] != previous[0]) {
        shell_.indices.insert(shell_.indices.end(),
                              {previous[1], previous[0], next[0], next[0], previous[0], apexAt(ends[0])});
      }
      if (next[1] != previous[1]) {
        shell_.indices.insert(shell_.indices.end(),
                              {previous[1], next[0], next[1], previous[1], next[1], apexAt(ends[1])});
      }
      previous = next;
    }
  }

  const model::Mesh& mesh_;
  std::vector<std::uint32_t> weld_;
  std::vector<Point> points_;
  std::vector<std::uint32_t> corners_;  ///< The mesh's indices, without the triangles of no area.
  std::vector<Vec3> faceNormals_;
  MeshTriangles shell_;
};

}  // namespace

MeshTriangles shellOf(const model::Mesh& mesh) { return ShellBuilder(mesh).build(); }

}  // namespace butai::gfx
