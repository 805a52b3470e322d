#include "rig/draw/mesh_packing.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <optional>
#include <span>

#include "rig/data/sort.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {
namespace {

using QuadCorners = std::array<std::uint32_t, 4>;

std::uint32_t bitsOfFloat(float number) { return std::bit_cast<std::uint32_t>(number); }

/// The quad of two triangles that share just one edge.
std::optional<QuadCorners> joinedQuad(std::span<const std::uint16_t> first, std::span<const std::uint16_t> second) {
  const auto isIn = [](std::span<const std::uint16_t> triangle) {
    return [triangle](std::uint16_t corner) { return std::ranges::count(triangle, corner) > 0; };
  };
  if (std::ranges::count_if(first, isIn(second)) != 2 || std::ranges::count_if(second, isIn(first)) != 2)
    return std::nullopt;
  const auto own = static_cast<std::size_t>(std::ranges::find_if_not(first, isIn(second)) - first.begin());
  return QuadCorners{first[(own + 2) % 3], first[own], first[(own + 1) % 3],
                     *std::ranges::find_if_not(second, isIn(first))};
}

/// Only neighbours in the list are joined, since the order decides what is in front where a mesh folds over itself.
std::vector<QuadCorners> quadsOf(std::span<const std::uint16_t> triangles) {
  std::vector<QuadCorners> quads;
  while (!triangles.empty()) {
    const std::optional<QuadCorners> joined =
        triangles.size() >= 6 ? joinedQuad(triangles.first(3), triangles.subspan(3, 3)) : std::nullopt;
    quads.push_back(joined.value_or(QuadCorners{triangles[0], triangles[1], triangles[2], triangles[0]}));
    triangles = triangles.subspan(joined ? 6 : 3);
  }
  return quads;
}

class MeshPacker {
 public:
  MeshPacker(const RigData& rig, std::vector<Texel>& texels) : rig_(rig), texels_(texels), shapes_(rig.shapes.size()) {}

  MeshPacking::Place add(std::size_t index) {
    const Attachment& attachment = rig_.attachments[index];
    const Shape* const shape = attachment.shape != kNone ? &rig_.shapes[attachment.shape] : nullptr;
    SharedPart& shared = shape != nullptr ? shapes_[attachment.shape] : region_;
    if (shape != nullptr && shared.quads.empty()) shared.quads = quadsOf(shape->triangles);
    const std::size_t stride = shared.quads.size() + (shape != nullptr ? shape->vertexCount : kBlockVertices);
    const std::size_t influences = shape != nullptr && !shared.firstInfluence ? shape->influences.size() : 0;
    if (std::uint64_t{stride} * attachment.storedFrames + influences > kMostTexels - texels_.size()) return {};
    if (shape != nullptr && !shared.firstInfluence) shared.firstInfluence = addInfluences(*shape);

    const MeshPacking::Place place = {size(), static_cast<std::uint32_t>(stride),
                                      static_cast<std::uint32_t>(shared.quads.size()),
                                      shape != nullptr ? static_cast<std::uint32_t>(shape->triangles.size() / 3) : 2};
    const std::uint32_t bone = shape != nullptr && shape->weighted()
                                   ? PackedMeshes::kWeighted
                                   : rig_.slots[rig_.attachmentInfos[index].slot].bone;
    for (const Frame& frame : std::span(rig_.frames).subspan(attachment.firstFrame, attachment.storedFrames)) {
      const std::uint32_t vertices = size() + place.quads;
      for (const QuadCorners& quad : shared.quads)
        texels_.push_back({quad[0] | (quad[1] << 16), quad[2] | (quad[3] << 16), vertices, bone});
      addVertices(frame, shape, shared.firstInfluence.value_or(0));
    }
    return place;
  }

 private:
  /// What linked meshes and the frames of a sequence have in common.
  struct SharedPart {
    std::vector<QuadCorners> quads;
    std::optional<std::uint32_t> firstInfluence;
  };

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(texels_.size()); }

  std::uint32_t addInfluences(const Shape& shape) {
    const std::uint32_t first = size();
    for (const Influence& pull : shape.influences) {
      texels_.push_back(
          {bitsOfFloat(pull.x * pull.weight), bitsOfFloat(pull.y * pull.weight), bitsOfFloat(pull.weight), pull.bone});
    }
    return first;
  }

  void addVertices(const Frame& frame, const Shape* shape, std::uint32_t firstInfluence) {
    const std::size_t count = shape != nullptr ? shape->vertexCount : kBlockVertices;
    uvs_.resize(2 * (count + kBlockVertices));
    mapUvs(rig_.compiled->kernels, frame, shape, uvs_.data());
    const float* const points = shape != nullptr ? shape->points.data() : frame.corners.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t u = bitsOfFloat(uvs_[2 * i]), v = bitsOfFloat(uvs_[(2 * i) + 1]);
      if (shape != nullptr && shape->weighted()) {
        const std::uint32_t before = i == 0 ? 0 : shape->influenceEnds[i - 1];
        texels_.push_back({u, v, firstInfluence + before, shape->influenceEnds[i] - before});
      } else {
        texels_.push_back({u, v, bitsOfFloat(points[2 * i]), bitsOfFloat(points[(2 * i) + 1])});
      }
    }
  }

  const RigData& rig_;
  std::vector<Texel>& texels_;
  std::vector<SharedPart> shapes_;
  SharedPart region_ = {.quads = {{0, 1, 2, 3}}};
  std::vector<float> uvs_;
};

}  // namespace

MeshPacking::MeshPacking(const RigData& rig) : places(rig.attachments.size()), bonesOfShapes(rig.shapes.size()) {
  static std::atomic<std::uint64_t> lastSerial = 0;
  meshes.serial = ++lastSerial;
  MeshPacker packer(rig, meshes.texels);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (rig.attachments[i].drawable()) places[i] = packer.add(i);
  }
  meshes.texels.shrink_to_fit();
  for (std::size_t i = 0; i < bonesOfShapes.size(); ++i) {
    std::vector<std::uint16_t> bones;
    for (const Influence& pull : rig.shapes[i].influences) bones.push_back(static_cast<std::uint16_t>(pull.bone));
    sortBy(bones);
    bonesOfShapes[i].assign(bones.begin(), std::unique(bones.begin(), bones.end()));
  }
}

}  // namespace butai::rig
