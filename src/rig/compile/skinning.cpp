// Turns a weighted shape's influences into terms: for each block of four vertices, one for each bone that moves any of
// them, with zeros for the others. That wastes some lanes, but skinning then needs no gather.

#include "rig/compile/skinning.hpp"

#include <algorithm>

#include "rig/data/rig_data.hpp"

namespace butai::rig {
namespace {

struct BlockTerms {
  std::uint32_t block = 0, firstBone = 0, count = 0;
  std::uint64_t order = 0;  ///< Brings blocks with the same bones together.
};

/// Gives each bone that influences a block one term, and leaves the term's number within its block in `deformAt`.
BlockTerms assignTerms(Shape& shape, std::uint32_t block, std::vector<std::uint32_t>& bones,
                       std::span<std::int32_t> termOfBone) {
  BlockTerms terms{.block = block, .firstBone = static_cast<std::uint32_t>(bones.size())};
  // A term's bone is stored with the lanes that it has used, since a vertex may name one bone twice.
  constexpr int kLaneBits = kBlockVertices;
  const std::size_t first = block * kBlockVertices;
  for (std::size_t lane = 0; lane < kBlockVertices && first + lane < shape.vertexCount; ++lane) {
    const std::size_t vertex = first + lane;
    for (std::size_t i = vertex == 0 ? 0 : shape.influenceEnds[vertex - 1]; i < shape.influenceEnds[vertex]; ++i) {
      Influence& influence = shape.influences[i];
      std::int32_t& term = termOfBone[influence.bone];
      if (term == kNone || (bones[term] & (1U << lane)) != 0) {
        term = static_cast<std::int32_t>(bones.size());
        bones.push_back(influence.bone << kLaneBits);
      }
      bones[term] |= 1U << lane;
      influence.deformAt = static_cast<std::uint32_t>(((term - terms.firstBone) * kBlockFloats) + (2 * lane));
    }
  }
  // A block with no influences still needs its zeros written.
  if (bones.size() == terms.firstBone) bones.push_back(0);
  terms.count = static_cast<std::uint32_t>(bones.size()) - terms.firstBone;
  std::uint32_t hash = 0;
  for (std::size_t i = terms.firstBone; i < bones.size(); ++i) {
    bones[i] >>= kLaneBits;
    termOfBone[bones[i]] = kNone;
    hash = (hash + bones[i] + 1) * 0x9E3779B1U;
  }
  terms.order = (std::uint64_t{terms.count} << 40) | (std::uint64_t{hash >> 8} << 16) | block;
  return terms;
}

void fillTerms(Shape& shape, std::uint32_t block, std::size_t firstTerm) {
  const std::size_t first = block * kBlockVertices;
  const std::size_t last = std::min<std::size_t>(first + kBlockVertices, shape.vertexCount) - 1;
  for (std::size_t i = first == 0 ? 0 : shape.influenceEnds[first - 1]; i < shape.influenceEnds[last]; ++i) {
    Influence& influence = shape.influences[i];
    influence.deformAt += static_cast<std::uint32_t>(firstTerm * kBlockFloats);
    Term& term = shape.terms[influence.deformAt / kBlockFloats];
    const std::size_t at = influence.deformAt % kBlockFloats;
    term.points[at] = influence.x * influence.weight;
    term.points[at + 1] = influence.y * influence.weight;
    term.weights[at] = term.weights[at + 1] = influence.weight;
  }
}

}  // namespace

void layOutForSkinning(Shape& shape, std::span<std::int32_t> termOfBone) {
  const std::size_t blockCount = (shape.vertexCount + kBlockVertices - 1) / kBlockVertices;
  if (!shape.uvs.empty()) shape.uvs.resize(blockCount * kBlockVertices, Vec2(0));
  if (!shape.weighted()) {
    shape.points.resize(blockCount * kBlockFloats);
    return;
  }
  std::vector<std::uint32_t> bones;
  bones.reserve(shape.influences.size());
  std::vector<BlockTerms> blocks(blockCount);
  for (std::uint32_t block = 0; block < blockCount; ++block) {
    blocks[block] = assignTerms(shape, block, bones, termOfBone);
  }
  std::ranges::sort(blocks, {}, &BlockTerms::order);

  shape.terms.resize(bones.size());
  shape.runTable.reserve((3 * blockCount) + bones.size());
  std::size_t firstTerm = 0;
  std::size_t runSize = 0;
  std::span<const std::uint32_t> runBones;
  for (const BlockTerms& terms : blocks) {
    const std::span<const std::uint32_t> own = std::span(bones).subspan(terms.firstBone, terms.count);
    if (!std::ranges::equal(own, runBones)) {
      runBones = own;
      shape.runTable.push_back(terms.count);
      runSize = shape.runTable.size();
      shape.runTable.push_back(0);
      for (const std::uint32_t bone : own) shape.runTable.push_back(bone * kWorldFloats);
    }
    ++shape.runTable[runSize];
    shape.runTable.push_back(static_cast<std::uint32_t>(terms.block * kBlockFloats));
    fillTerms(shape, terms.block, firstTerm);
    firstTerm += terms.count;
  }
}

void placeDeform(const Shape& shape, std::size_t at, std::span<const float> offsets, float* deform) {
  for (const float offset : offsets) {
    deform[shape.weighted() ? shape.influences[at / 2].deformAt + (at % 2) : at] = offset;
    ++at;
  }
}

}  // namespace butai::rig
