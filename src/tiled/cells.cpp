#include "butai/tiled/cells.hpp"

#include <algorithm>

namespace butai::tiled {
namespace {

constexpr int kShift = 4;
static_assert(1 << kShift == Cells::kChunkSide);
constexpr CellRange kAllCells{{-(1 << 29), -(1 << 29)}, {1 << 29, 1 << 29}};

std::uint64_t chunkKey(IVec2 chunk) {
  return (std::uint64_t{static_cast<std::uint32_t>(chunk.y)} << 32) | static_cast<std::uint32_t>(chunk.x);
}

std::size_t placeInChunk(IVec2 cell) {
  constexpr int kMask = Cells::kChunkSide - 1;
  return static_cast<unsigned>(((cell.y & kMask) << kShift) | (cell.x & kMask));
}

CellRange cellsOfChunk(IVec2 chunk) { return {chunk * Cells::kChunkSide, (chunk + 1) * Cells::kChunkSide}; }

/// Two tiles lie further apart in memory than the flags can count, so each placement has its own sum.
std::uint64_t paletteKey(PlacedTile placed) {
  return reinterpret_cast<std::uintptr_t>(placed.tile) + (placed.flipX ? 1U : 0U) + (placed.flipY ? 2U : 0U) +
         (placed.flipDiagonal ? 4U : 0U) + (8U * (placed.sixthTurns % 6U));
}

}  // namespace

PlacedTile Cells::at(IVec2 cell) const {
  const auto found = chunks_.find(chunkKey(cell >> kShift));
  const std::uint32_t code = found == chunks_.end() ? 0 : (*found->second)[placeInChunk(cell)];
  return code == 0 ? PlacedTile{} : palette_[code - 1];
}

void Cells::set(IVec2 cell, PlacedTile tile) {
  if (!kAllCells.contains(cell) || (!tile && !at(cell))) return;
  std::uint32_t code = 0;
  if (tile) {
    const auto next = static_cast<std::uint32_t>(palette_.size() + 1);
    code = paletteCodes_.try_emplace(paletteKey(tile), next).first->second;
    if (code == next) palette_.push_back(tile);
  }
  std::shared_ptr<Chunk>& chunk = chunks_[chunkKey(cell >> kShift)];
  if (!chunk) {
    chunk = std::make_shared<Chunk>();
    extent_ = extent_.united(cellsOfChunk(cell >> kShift));
  } else if (chunk.use_count() > 1) {
    chunk = std::make_shared<Chunk>(*chunk);
  }
  (*chunk)[placeInChunk(cell)] = code;
}

void Cells::forEach(const CellRange& range, const std::function<void(IVec2, PlacedTile)>& visit) const {
  const CellRange wanted = range.intersected(extent_);
  if (wanted.empty()) return;
  const auto visitChunk = [&](IVec2 place) {
    const auto found = chunks_.find(chunkKey(place));
    if (found == chunks_.end()) return;
    const std::shared_ptr<Chunk>& chunk = found->second;
    const CellRange part = wanted.intersected(cellsOfChunk(place));
    for (int y = part.low.y; y < part.high.y; ++y) {
      for (int x = part.low.x; x < part.high.x; ++x) {
        if (const std::uint32_t code = (*chunk)[placeInChunk({x, y})]) visit({x, y}, palette_[code - 1]);
      }
    }
  };

  const CellRange places{wanted.low >> kShift, ((wanted.high - 1) >> kShift) + 1};
  constexpr std::int64_t kCheapSearch = 4096;
  if (std::int64_t{places.size().x} * places.size().y <= kCheapSearch + static_cast<std::int64_t>(chunks_.size())) {
    for (int y = places.low.y; y < places.high.y; ++y) {
      for (int x = places.low.x; x < places.high.x; ++x) visitChunk({x, y});
    }
    return;
  }
  // A wide range over a few scattered chunks.
  std::vector<std::pair<int, int>> filled;
  filled.reserve(chunks_.size());
  for (const auto& [key, chunk] : chunks_) filled.emplace_back(static_cast<int>(key >> 32), static_cast<int>(key));
  std::ranges::sort(filled);
  for (const auto& [y, x] : filled) visitChunk({x, y});
}

}  // namespace butai::tiled
