#include "gfx/crowd_batch.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "butai/core/internal/scramble.hpp"
#include "gfx/position_stream.hpp"
#include "gfx/vertex_styler.hpp"

namespace butai::gfx {
namespace {

/// Small enough to stay in the processor's cache between being written and being sent.
constexpr std::size_t kStagingBytes = std::size_t{128} << 10;

std::uint64_t mixedIn(std::uint64_t hash, std::uint64_t value) { return std::rotl((hash ^ value) * kGoldenRatio, 29); }

/// Some vertices of one batch.
struct VertexBlock {
  std::span<const Vec2> uvs;
  std::span<const Rgba8> colors;
  std::span<const Rgba8> darks;  ///< Empty if all are black.
};

void writeStyles(VertexBlock block, VertexStyler styler, VertexStyle* __restrict out) {
  const Rgba8 black = styler.dark({});
  for (std::size_t i = 0; i < block.uvs.size(); ++i) out[i] = {block.uvs[i], styler.color(block.colors[i]), black};
  for (std::size_t i = 0; i < block.darks.size(); ++i) out[i].dark = styler.dark(block.darks[i]);
}

}  // namespace

template <class Element>
void CrowdBatch::RetainedBuffer<Element>::allocate(std::size_t capacity) {
  capacity_ = capacity;
  context_->device->allocateBuffer(buffer_, BufferUsage::Dynamic, capacity * sizeof(Element), nullptr);
}

template <class Element>
Element* CrowdBatch::RetainedBuffer<Element>::change(std::size_t first, std::size_t count) {
  if (first != first_ + staged_ || staged_ + count > staging_.size()) {
    send();
    first_ = first;
    staging_.resize(std::max({staging_.size(), count, kStagingBytes / sizeof(Element)}));
  }
  return staging_.data() + std::exchange(staged_, staged_ + count);
}

template <class Element>
void CrowdBatch::RetainedBuffer<Element>::send() {
  const std::size_t bytes = std::exchange(staged_, 0) * sizeof(Element);
  context_->stats.bufferBytes += bytes;
  if (bytes > 0) context_->device->writeBuffer(buffer_, {first_ * sizeof(Element), bytes}, staging_.data());
}

CrowdBatch::CrowdBatch(DrawContext& context, Pipeline& pipeline)
    : context_(&context),
      pipeline_(&pipeline),
      positions_(*context.device, ResourceKind::VertexBuffer, sizeof(Vec2)),
      styles_(context, ResourceKind::VertexBuffer),
      indices_(context, ResourceKind::IndexBuffer),
      vertexArray_(pipeline.makeVertexArray({&positions_.resource(), VertexAttribute::Float, 2, 0, sizeof(Vec2)},
                                            styles_.resource(), 0, sizeof(VertexStyle), indices_.resource())) {}

bool CrowdBatch::accepts(const DrawList& list, std::span<const Texture> pages, const Affine3& transform,
                         const PuppetCache& cache) const {
  return cache.frame_ != frame_ && transform.isFlat() &&
         (pages.size() < TextureSlots::kCapacity || list.batches.size() <= TextureSlots::kCapacity) &&
         std::ranges::all_of(list.batches, [](const DrawBatch& batch) {
           return batch.blend == Blend::Normal || batch.blend == Blend::Additive;
         });
}

void CrowdBatch::beginFrame() {
  flush();
  positions_.rewind();
  drawnBefore_ = std::exchange(drawn_, {});
  ++frame_;
  // A slot would keep alive a texture that is no longer drawn. A frame with too many must number them as the last did.
  const bool allUsed = std::exchange(usedSlots_, 0) + 1 == 1U << slots_.textures().size();
  if (std::exchange(slotsRestarted_, false) || !allUsed) slots_.clear();
}

void CrowdBatch::flush() {
  if (ranges_.empty()) return;
  hwy::FlushStream();
  positions_.send();
  styles_.send();
  indices_.send();
  pipeline_->draw(vertexArray_, ranges_, slots_, Blend::Normal);
  ranges_.clear();
}

void CrowdBatch::beginGeneration(const PuppetCache& waiting) {
  // A cache that has been with another renderer must not seem to have an allocation here.
  static std::atomic<std::uint64_t> lastGeneration = 0;
  flush();
  generation_ = ++lastGeneration;
  allocated_ = {};
  const std::size_t vertices = std::max(drawn_.vertices, drawnBefore_.vertices) + waiting.allocatedVertices_;
  const std::size_t indices = std::max(drawn_.indices, drawnBefore_.indices) + waiting.allocatedIndices_;
  positions_.reserve(waiting.allocatedVertices_, 2 * vertices);
  styles_.allocate(positions_.capacity());
  indices_.allocate(std::max(indices_.capacity(), 2 * indices));
}

void CrowdBatch::allocate(const DrawList& list, PuppetCache& cache) {
  // Clipping changes the counts in every frame, so room that was outgrown once grows by a margin.
  const auto fit = [](std::uint32_t& room, std::size_t count, std::size_t multiple) {
    if (count > room && room != 0) count += count / 16;
    room = static_cast<std::uint32_t>((std::max<std::size_t>(count, room) + multiple - 1) / multiple * multiple);
    return room;
  };
  cache.allocatedVertices_ = fit(cache.vertexRoom, list.positions.size(), kPointsInALine);
  cache.allocatedIndices_ = fit(cache.indexRoom, list.indices.size(), 3);
  if (allocated_.vertices + cache.allocatedVertices_ > styles_.capacity() ||
      allocated_.indices + cache.allocatedIndices_ > indices_.capacity())
    beginGeneration(cache);
  cache.generation_ = generation_;
  cache.firstVertex_ =
      static_cast<std::uint32_t>(std::exchange(allocated_.vertices, allocated_.vertices + cache.allocatedVertices_));
  cache.firstIndex_ =
      static_cast<std::uint32_t>(std::exchange(allocated_.indices, allocated_.indices + cache.allocatedIndices_));
}

std::optional<std::uint64_t> CrowdBatch::assignSlots(const DrawList& list, std::span<const Texture> pages) {
  std::uint64_t hash = 1;
  for (const DrawBatch& batch : list.batches) {
    const unsigned slot = slots_.slotOf(pageOf(batch, pages, &white_));
    if (slot == TextureSlots::kFull) return std::nullopt;
    hash = mixedIn(hash, slot);
    usedSlots_ |= 1U << slot;
  }
  return hash;
}

void CrowdBatch::add(const DrawList& list, std::span<const Texture> pages, const Affine& transform, Color tint,
                     PuppetCache& cache) {
  const bool wasAllocated = cache.generation_ == generation_ && list.positions.size() <= cache.allocatedVertices_ &&
                            list.indices.size() <= cache.allocatedIndices_;
  if (!wasAllocated) allocate(list, cache);

  // A page that is now being drawn into must not stay bound.
  const bool bindsTarget = ranges_.empty() && std::ranges::count(slots_.textures(), context_->target().texture()) > 0;
  std::optional<std::uint64_t> slots = bindsTarget ? std::nullopt : assignSlots(list, pages);
  if (!slots) {
    flush();
    slots_.clear();
    slotsRestarted_ = true;
    slots = assignSlots(list, pages);
  }
  const std::uint64_t signature = mixedIn(*slots, std::bit_cast<std::uint32_t>(tint.bytes()));
  const std::uint64_t kept = std::exchange(cache.revision_, list.revision);
  const bool follows = wasAllocated && (kept == list.revision || kept == list.changes.since);
  if (!follows || kept != list.revision) rewriteIndices(list, cache, follows ? list.changes.keptIndices : 0);
  if (std::exchange(cache.signature_, signature) != signature || !follows) {
    rewriteStyles(list, pages, tint, cache, {0, static_cast<std::uint32_t>(list.positions.size())});
  } else if (kept != list.revision) {
    for (const VertexRange range : list.changes.vertices) rewriteStyles(list, pages, tint, cache, range);
  }

  streamPositions(list.positions, transform, positions_.place<Vec2>(cache.firstVertex_, cache.allocatedVertices_),
                  cache.upcoming);
  if (ranges_.empty() || ranges_.back().first + ranges_.back().count != cache.firstIndex_) {
    ranges_.push_back({cache.firstIndex_, 0});
  }
  ranges_.back().count += list.indices.size();
  cache.frame_ = frame_;
  drawn_.vertices += cache.allocatedVertices_;
  drawn_.indices += cache.allocatedIndices_;
  context_->stats.triangles += list.indices.size() / 3;
  context_->stats.bufferBytes += list.positions.size_bytes();
}

void CrowdBatch::rewriteStyles(const DrawList& list, std::span<const Texture> pages, Color tint,
                               const PuppetCache& cache, VertexRange range) {
  for (const DrawBatch& batch : list.batches) {
    const std::size_t first = std::max(batch.firstVertex, range.first);
    const std::size_t end = std::min(batch.firstVertex + batch.vertexCount, range.first + range.count);
    if (end <= first) continue;
    const std::size_t count = end - first;
    writeStyles({list.uvs.subspan(first, count), list.colors.subspan(first, count),
                 batch.hasDark ? list.darkColors.subspan(first, count) : std::span<const Rgba8>()},
                VertexStyler(tint, slots_.slotOf(pageOf(batch, pages, &white_)), batch.blend),
                styles_.change(cache.firstVertex_ + first, count));
  }
}

void CrowdBatch::rewriteIndices(const DrawList& list, const PuppetCache& cache, std::uint32_t first) {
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
