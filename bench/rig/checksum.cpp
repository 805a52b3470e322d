#include "checksum.hpp"

#include <cmath>

#include "workload.hpp"

namespace butai::bench {
namespace {

double squareOf(glm::dvec2 point) { return (point.x * point.x) + (point.y * point.y); }

}  // namespace

void Checksum::add(std::uint32_t instance, const DrawList& list) {
  const auto pointAt = [&](std::size_t vertex) {
    return glm::dvec2(list.positions[vertex]) - glm::dvec2(Workload::homeOf(instance));
  };
  const double sign = choice(instance, 6) % 2 == 1 ? -1 : 1;
  ++samples_;
  for (std::size_t vertex = 0; vertex < list.positions.size(); ++vertex) {
    ++vertices_;
    sum_ += pointAt(vertex);
    square_ += squareOf(pointAt(vertex));
  }
  for (const DrawBatch& batch : list.batches) {
    for (std::size_t at = batch.firstIndex; at < batch.firstIndex + batch.indexCount; at += 3) {
      const std::size_t a = batch.firstVertex + list.indices[at], b = batch.firstVertex + list.indices[at + 1],
                        c = batch.firstVertex + list.indices[at + 2];
      const glm::dvec2 first = pointAt(b) - pointAt(a), second = pointAt(c) - pointAt(a),
                       corners = pointAt(a) + pointAt(b) + pointAt(c);
      const double area = std::abs((first.x * second.y) - (first.y * second.x)) / 2;
      const Rgba8 color = list.colors[a];
      ++triangles_;
      area_ += area;
      areaSum_ += corners * (area / 3);
      areaSquare_ +=
          area * (squareOf(corners) + squareOf(pointAt(a)) + squareOf(pointAt(b)) + squareOf(pointAt(c))) / 12;
      areaSigned_ += sign * area * (corners.x + corners.y) / 3;
      areaUv_ += glm::dvec2(list.uvs[a] + list.uvs[b] + list.uvs[c]) * (area / 3);
      areaColor_ += glm::dvec4(color.r, color.g, color.b, color.a) * area;
    }
  }
}

std::array<double, 3> Checksum::probe() const {
  return {areaSum_.x / area_, areaSum_.y / area_, std::sqrt(areaSquare_ / area_)};
}

void Checksum::write(json::Writer& out) const {
  const auto [x, y, spread] = probe();
  const glm::dvec4 color = areaColor_ / area_;
  out.member("vertices", vertices_ / samples_).member("triangles", triangles_ / samples_);
  out.member("mean_x", sum_.x / vertices_)
      .member("mean_y", sum_.y / vertices_)
      .member("rms", std::sqrt(square_ / vertices_));
  out.member("area", area_ / samples_).member("area_x", x).member("area_y", y).member("area_rms", spread);
  out.member("area_signed", areaSigned_ / area_).array("area_uv", std::array{areaUv_.x / area_, areaUv_.y / area_});
  out.array("area_rgba", std::array{color.r, color.g, color.b, color.a});
}

}  // namespace butai::bench
