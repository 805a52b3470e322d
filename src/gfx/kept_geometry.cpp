#include "gfx/kept_geometry.hpp"

#include <algorithm>
#include <bit>

#include "gfx/position_stream.hpp"
#include "gfx/surface_maker.hpp"

namespace butai::gfx {
namespace {

/// Small enough to stay in the processor's cache between being written and being sent.
constexpr std::size_t kStagingBytes = std::size_t{128} << 10;
/// A puppet's positions begin on a cache line.
constexpr std::size_t kVertexStep = 8;

std::uint64_t mixedIn(std::uint64_t hash, std::uint64_t value) {
  return std::rotl((hash ^ value) * 0x9E3779B97F4A7C15ULL, 29);
}

/// Some vertices of one batch.
struct VertexBlock {
  std::span<const Vec2> uvs;
  std::span<const Rgba8> colors;
  std::span<const Rgba8> darks;  ///< Empty if all are black.
};

void writeSurfaces(VertexBlock block, SurfaceMaker maker, Surface* __restrict out) {
  const Rgba8 black = maker.dark({});
  for (std::size_t i = 0; i < block.uvs.size(); ++i) out[i] = {block.uvs[i], maker.color(block.colors[i]), black};
  for (std::size_t i = 0; i < block.darks.size(); ++i) out[i].dark = maker.dark(block.darks[i]);
}

}  // namespace

template <class Element>
void KeptGeometry::KeptBuffer<Element>::allocate(std::size_t capacity) {
  capacity_ = capacity;
  if (!device_->hasGl()) return;
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity * sizeof(Element)), nullptr, GL_DYNAMIC_DRAW);
}

template <class Element>
Element* KeptGeometry::KeptBuffer<Element>::change(std::size_t first, std::size_t count) {
  if (first != first_ + staged_ || staged_ + count > staging_.size()) {
    send();
    first_ = first;
    staging_.resize(std::max({staging_.size(), count, kStagingBytes / sizeof(Element)}));
  }
  return staging_.data() + std::exchange(staged_, staged_ + count);
}

template <class Element>
void KeptGeometry::KeptBuffer<Element>::send() {
  const std::size_t bytes = std::exchange(staged_, 0) * sizeof(Element);
  device_->stats.bufferBytes += bytes;
  if (bytes == 0 || !device_->hasGl()) return;
  glBindBuffer(GL_COPY_WRITE_BUFFER, id());
  glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(first_ * sizeof(Element)), static_cast<GLsizeiptr>(bytes),
                  staging_.data());
}

KeptGeometry::KeptGeometry(Device& device, Pipeline& pipeline, const DrawSettings& state)
    : device_(&device),
      pipeline_(&pipeline),
      state_(&state),
      positions_(device, sizeof(Vec2)),
      surfaces_(device),
      indices_(device),
      vertexArray_(device.create(GlKind::VertexArray)) {
  if (!device.hasGl()) return;
  glBindVertexArray(vertexArray_.id());
  Pipeline::describePositions(positions_.id(), 2, sizeof(Vec2));
  Pipeline::describeSurfaces(surfaces_.id(), 0, sizeof(Surface));
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
  glBindVertexArray(0);
}

bool KeptGeometry::accepts(const DrawList& list, std::span<const Texture> pages, const Affine3& transform) {
  return transform.isFlat() &&
         (pages.size() < TextureSlots::kCapacity || list.batches.size() <= TextureSlots::kCapacity) &&
         std::ranges::all_of(list.batches, [](const DrawBatch& batch) {
           return batch.blend == Blend::Normal || batch.blend == Blend::Additive;
         });
}

void KeptGeometry::beginFrame() {
  flush();
  positions_.rewind();
  firstIndex_ = nextIndex_ = 0;
  ++frame_;
}

void KeptGeometry::flush() {
  if (nextIndex_ != firstIndex_) {
    finishStreaming();
    positions_.unmap();
    surfaces_.send();
    indices_.send();
    pipeline_->draw({vertexArray_.id(), firstIndex_, nextIndex_ - firstIndex_}, slots_, Blend::Normal, *state_);
    firstIndex_ = nextIndex_;
  }
  slots_.clear();
}

void KeptGeometry::makeRoom(const PuppetCache& cache) {
  if (positions_.fits(cache.vertexRoom) && nextIndex_ + cache.indexRoom <= indices_.capacity()) return;
  flush();
  positions_.grow(cache.vertexRoom);
  surfaces_.allocate(positions_.capacity());
  indices_.allocate(std::max(indices_.capacity(), 2 * (nextIndex_ + cache.indexRoom)));
  firstIndex_ = nextIndex_ = 0;
  frame_ += 2;  // No cache is from the frame before any longer.
}

std::optional<std::uint64_t> KeptGeometry::assignSlots(const DrawList& list, std::span<const Texture> pages) {
  std::uint64_t hash = 1;
  for (const DrawBatch& batch : list.batches) {
    const unsigned slot = slots_.slotOf(pageOf(batch, pages, white_));
    if (slot == TextureSlots::kFull) return std::nullopt;
    hash = mixedIn(hash, slot);
  }
  return hash;
}

void KeptGeometry::add(const DrawList& list, std::span<const Texture> pages, const Affine& transform, Color tint,
                       PuppetCache& cache) {
  // Clipping changes the counts in every frame, so room that was outgrown once grows by a margin.
  const auto fit = [](std::uint32_t& room, std::size_t count, std::size_t multiple) {
    if (count > room) count += room == 0 ? 0 : count / 16;
    room = static_cast<std::uint32_t>((std::max<std::size_t>(count, room) + multiple - 1) / multiple * multiple);
  };
  fit(cache.vertexRoom, list.positions.size(), kVertexStep);
  fit(cache.indexRoom, list.indices.size(), 3);
  makeRoom(cache);

  std::optional<std::uint64_t> slots = assignSlots(list, pages);
  if (!slots) {
    flush();
    slots = assignSlots(list, pages);
  }
  const std::uint64_t signature = mixedIn(mixedIn(*slots, std::bit_cast<std::uint32_t>(tint.bytes())), cache.indexRoom);
  const bool isInPlace = cache.frame_ + 1 == frame_ && cache.signature_ == signature &&
                         cache.firstVertex_ == positions_.size() && cache.firstIndex_ == nextIndex_;
  const std::uint64_t kept = cache.revision_;
  cache.frame_ = frame_;
  cache.signature_ = signature;
  cache.revision_ = list.revision;
  cache.firstVertex_ = static_cast<std::uint32_t>(positions_.size());
  cache.firstIndex_ = static_cast<std::uint32_t>(nextIndex_);
  if (!isInPlace || (kept != list.revision && kept != list.changes.since)) {
    rewriteIndices(list, cache, 0);
    rewriteSurfaces(list, pages, tint, cache, {0, static_cast<std::uint32_t>(list.positions.size())});
  } else if (kept != list.revision) {
    if (list.changes.keptIndices != list.indices.size() || list.indices.size() != cache.indexCount_)
      rewriteIndices(list, cache, list.changes.keptIndices);
    for (const VertexRange range : list.changes.vertices) rewriteSurfaces(list, pages, tint, cache, range);
  }
  cache.indexCount_ = static_cast<std::uint32_t>(list.indices.size());

  streamPositions(list.positions, transform, positions_.append<Vec2>(cache.vertexRoom));
  nextIndex_ += cache.indexRoom;
  device_->stats.triangles += list.indices.size() / 3;
  device_->stats.bufferBytes += list.positions.size_bytes();
}

void KeptGeometry::rewriteSurfaces(const DrawList& list, std::span<const Texture> pages, Color tint,
                                   const PuppetCache& cache, VertexRange range) {
  for (const DrawBatch& batch : list.batches) {
    const std::size_t first = std::max(batch.firstVertex, range.first);
    const std::size_t end = std::min(batch.firstVertex + batch.vertexCount, range.first + range.count);
    if (end <= first) continue;
    const std::size_t count = end - first;
    writeSurfaces({list.uvs.subspan(first, count), list.colors.subspan(first, count),
                   batch.hasDark ? list.darkColors.subspan(first, count) : std::span<const Rgba8>()},
                  SurfaceMaker(tint, slots_.slotOf(pageOf(batch, pages, white_)), batch.blend),
                  surfaces_.change(cache.firstVertex_ + first, count));
  }
}

void KeptGeometry::rewriteIndices(const DrawList& list, const PuppetCache& cache, std::uint32_t first) {
  const std::size_t count = cache.indexRoom - first;
  std::uint32_t* index = indices_.change(cache.firstIndex_ + first, count);
  std::uint32_t* const end = index + count;
  for (const DrawBatch& batch : list.batches) {
    const std::uint32_t firstVertex = cache.firstVertex_ + batch.firstVertex;
    const std::uint32_t kept = std::min(std::max(first, batch.firstIndex) - batch.firstIndex, batch.indexCount);
    for (const std::uint16_t own : list.indices.subspan(batch.firstIndex + kept, batch.indexCount - kept))
      *index++ = firstVertex + own;
  }
  std::fill(index, end, cache.firstVertex_);
}

}  // namespace butai::gfx
