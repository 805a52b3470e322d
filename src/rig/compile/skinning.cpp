// Turns a weighted shape's influences into terms: for each block of four vertices, one for each bone that moves any of
// them, with zeros for the others. That wastes some lanes, but skinning then needs no gather.

#include "rig/compile/skinning.hpp"

#include <algorithm>

#include "rig/data/rig_data.hpp"
#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

struct BlockTerms {
  std::uint32_t block = 0, firstBone = 0, count = 0;
  std::uint64_t order = 0;  ///< Brings blocks with the same bones together.
};

/// Gives each bone that influences a block one term, in the order of the bones, so that more blocks have equal lists.
/// Leaves each influence's place within its block in `deformAt`. `uses` is working memory.
BlockTerms assignTerms(Shape& shape, std::uint32_t block, std::vector<std::uint32_t>& bones,
                       std::vector<std::uint64_t>& uses) {
  BlockTerms terms{.block = block, .firstBone = static_cast<std::uint32_t>(bones.size())};
  const std::size_t first = block * kBlockVertices;
  const std::size_t firstInfluence = first == 0 ? 0 : shape.influenceEnds[first - 1];
  uses.clear();
  for (std::size_t lane = 0, i = firstInfluence; lane < kBlockVertices && first + lane < shape.vertexCount; ++lane) {
    for (; i < shape.influenceEnds[first + lane]; ++i)
      uses.push_back((std::uint64_t{shape.influences[i].bone} << 40) | (std::uint64_t{lane} << 32) | i);
  }
  sortBy(uses);
  std::uint32_t hash = 0;
  std::uint64_t previous = ~std::uint64_t{0};
  for (const std::uint64_t use : uses) {
    const auto bone = static_cast<std::uint32_t>(use >> 40), lane = static_cast<std::uint32_t>(use >> 32 & 0xFF);
    // A vertex may name one bone twice.
    if (bone != previous >> 40 || use >> 32 == previous >> 32) {
      bones.push_back(bone);
      hash = (hash + bone + 1) * 0x9E3779B1U;
    }
    previous = use;
    shape.influences[static_cast<std::uint32_t>(use)].deformAt =
        static_cast<std::uint32_t>((bones.size() - 1 - terms.firstBone) * kBlockFloats) + (2 * lane);
  }
  // A block with no influences still needs its zeros written.
  if (uses.empty()) bones.push_back(0);
  terms.count = static_cast<std::uint32_t>(bones.size()) - terms.firstBone;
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

/// In the order in which a block's terms give each vertex its influences, so that both forms round alike.
void listLaneTerms(Shape& shape) {
  constexpr std::uint32_t kWorldBytes = kWorldFloats * sizeof(float);
  std::vector<LaneTerm>& terms = shape.laneTerms;
  terms.reserve(shape.influences.size() + 2);
  const LaneTerm nothing = {shape.influences.empty() ? 0 : shape.influences.front().bone * kWorldBytes};
  std::size_t i = 0;
  for (const std::uint32_t end : shape.influenceEnds) {
    const std::size_t first = terms.size();
    for (; i < end; ++i) {
      const Influence& influence = shape.influences[i];
      const LaneTerm term = {(influence.bone * kWorldBytes) | 1U, influence.x * influence.weight,
                             influence.y * influence.weight, influence.weight};
      terms.insert(std::ranges::upper_bound(terms.begin() + static_cast<std::ptrdiff_t>(first), terms.end(), term.world,
                                            {}, &LaneTerm::world),
                   term);
    }
    if (terms.size() == first) terms.push_back(nothing);
    terms[first].world &= ~1U;
  }
  terms.insert(terms.end(), 1 + (shape.vertexCount % 2), nothing);
}

}  // namespace

void layOutForSkinning(Shape& shape, std::vector<std::uint64_t>& scratch) {
  const std::size_t blockCount = (shape.vertexCount + kBlockVertices - 1) / kBlockVertices;
  if (!shape.uvs.empty()) shape.uvs.resize(blockCount * kBlockVertices, Vec2(0));
  if (!shape.weighted()) {
    shape.points.resize(blockCount * kBlockFloats);
    return;
  }
  if (!shape.triangles.empty()) listLaneTerms(shape);
  std::vector<std::uint32_t> bones;
  bones.reserve(shape.influences.size());
  std::vector<BlockTerms> blocks(blockCount);
  for (std::uint32_t block = 0; block < blockCount; ++block) {
    blocks[block] = assignTerms(shape, block, bones, scratch);
  }
  sortBy(blocks, &BlockTerms::order);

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
