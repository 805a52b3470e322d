#include "gfx/kept_geometry.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "gfx/position_stream.hpp"
#include "gfx/surface_maker.hpp"

namespace butai::gfx {
namespace {

/// Small enough to stay in the processor's cache between being written and being sent.
constexpr std::size_t kStagingBytes = std::size_t{128} << 10;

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

bool KeptGeometry::accepts(const DrawList& list, std::span<const Texture> pages, const Affine3& transform,
                           const PuppetCache& cache) const {
  return cache.frame_ != frame_ && transform.isFlat() &&
         (pages.size() < TextureSlots::kCapacity || list.batches.size() <= TextureSlots::kCapacity) &&
         std::ranges::all_of(list.batches, [](const DrawBatch& batch) {
           return batch.blend == Blend::Normal || batch.blend == Blend::Additive;
         });
}

void KeptGeometry::beginFrame() {
  flush();
  positions_.rewind();
  drawnBefore_ = std::exchange(drawn_, {});
  ++frame_;
  // A slot would keep alive a texture that is no longer drawn. A frame with too many must number them as the last did.
  const bool allUsed = std::exchange(usedSlots_, 0) + 1 == 1U << slots_.textures().size();
  if (std::exchange(slotsRestarted_, false) || !allUsed) slots_.clear();
}

void KeptGeometry::flush() {
  if (ranges_.empty()) return;
  finishStreaming();
  positions_.unmap();
  surfaces_.send();
  indices_.send();
  pipeline_->draw(vertexArray_.id(), ranges_, slots_, *state_);
  ranges_.clear();
}

void KeptGeometry::beginEra(const PuppetCache& waiting) {
  // A cache that has been with another renderer must not seem at home here.
  static std::atomic<std::uint64_t> lastEra = 0;
  flush();
  era_ = ++lastEra;
  taken_ = {};
  const std::size_t vertices = std::max(drawn_.vertices, drawnBefore_.vertices) + waiting.homeVertices_;
  const std::size_t indices = std::max(drawn_.indices, drawnBefore_.indices) + waiting.homeIndices_;
  positions_.reserve(waiting.homeVertices_, 2 * vertices);
  surfaces_.allocate(positions_.capacity());
  indices_.allocate(std::max(indices_.capacity(), 2 * indices));
}

void KeptGeometry::giveHome(const DrawList& list, PuppetCache& cache) {
  // Clipping changes the counts in every frame, so room that was outgrown once grows by a margin.
  const auto fit = [](std::uint32_t& room, std::size_t count, std::size_t multiple) {
    if (count > room && room != 0) count += count / 16;
    room = static_cast<std::uint32_t>((std::max<std::size_t>(count, room) + multiple - 1) / multiple * multiple);
    return room;
  };
  cache.homeVertices_ = fit(cache.vertexRoom, list.positions.size(), kPointsInALine);
  cache.homeIndices_ = fit(cache.indexRoom, list.indices.size(), 3);
  if (taken_.vertices + cache.homeVertices_ > surfaces_.capacity() ||
      taken_.indices + cache.homeIndices_ > indices_.capacity())
    beginEra(cache);
  cache.era_ = era_;
  cache.firstVertex_ =
      static_cast<std::uint32_t>(std::exchange(taken_.vertices, taken_.vertices + cache.homeVertices_));
  cache.firstIndex_ = static_cast<std::uint32_t>(std::exchange(taken_.indices, taken_.indices + cache.homeIndices_));
}

std::optional<std::uint64_t> KeptGeometry::assignSlots(const DrawList& list, std::span<const Texture> pages) {
  std::uint64_t hash = 1;
  for (const DrawBatch& batch : list.batches) {
    const unsigned slot = slots_.slotOf(pageOf(batch, pages, white_));
    if (slot == TextureSlots::kFull) return std::nullopt;
    hash = mixedIn(hash, slot);
    usedSlots_ |= 1U << slot;
  }
  return hash;
}

void KeptGeometry::add(const DrawList& list, std::span<const Texture> pages, const Affine& transform, Color tint,
                       PuppetCache& cache) {
  const bool wasHome =
      cache.era_ == era_ && list.positions.size() <= cache.homeVertices_ && list.indices.size() <= cache.homeIndices_;
  if (!wasHome) giveHome(list, cache);

  // A page that is now being drawn into must not stay bound.
  const bool bindsTarget = ranges_.empty() && std::ranges::count(slots_.textures(), device_->target().texture()) > 0;
  std::optional<std::uint64_t> slots = bindsTarget ? std::nullopt : assignSlots(list, pages);
  if (!slots) {
    flush();
    slots_.clear();
    slotsRestarted_ = true;
    slots = assignSlots(list, pages);
  }
  const std::uint64_t signature = mixedIn(*slots, std::bit_cast<std::uint32_t>(tint.bytes()));
  const std::uint64_t kept = std::exchange(cache.revision_, list.revision);
  const bool follows = wasHome && (kept == list.revision || kept == list.changes.since);
  if (!follows || kept != list.revision) rewriteIndices(list, cache, follows ? list.changes.keptIndices : 0);
  if (std::exchange(cache.signature_, signature) != signature || !follows) {
    rewriteSurfaces(list, pages, tint, cache, {0, static_cast<std::uint32_t>(list.positions.size())});
  } else if (kept != list.revision) {
    for (const VertexRange range : list.changes.vertices) rewriteSurfaces(list, pages, tint, cache, range);
  }

  streamPositions(list.positions, transform, positions_.place<Vec2>(cache.firstVertex_, cache.homeVertices_),
                  cache.upcoming);
  ranges_.add({cache.firstIndex_, list.indices.size()});
  cache.frame_ = frame_;
  drawn_.vertices += cache.homeVertices_;
  drawn_.indices += cache.homeIndices_;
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
  if (first == list.indices.size()) return;
  std::uint32_t* index = indices_.change(cache.firstIndex_ + first, list.indices.size() - first);
  for (const DrawBatch& batch : list.batches) {
    const std::uint32_t firstVertex = cache.firstVertex_ + batch.firstVertex;
    const std::uint32_t kept = std::min(std::max(first, batch.firstIndex) - batch.firstIndex, batch.indexCount);
    for (const std::uint16_t own : list.indices.subspan(batch.firstIndex + kept, batch.indexCount - kept))
      *index++ = firstVertex + own;
  }
}

}  // namespace butai::gfx
