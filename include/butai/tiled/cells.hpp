#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "butai/tiled/grid.hpp"
#include "butai/tiled/object.hpp"

namespace butai::tiled {

/// The tiles of a tile layer, on a plane with no edges. Memory follows what is filled, and copies share it until one of
/// them changes.
class Cells {
 public:
  /// Cells are stored in squares with this side, aligned to its multiples.
  static constexpr int kChunkSide = 16;

  /// None for an empty cell.
  [[nodiscard]] PlacedTile at(IVec2 cell) const;
  /// Places a tile, or with `{}` removes one. Cells further than 2^29 from the origin stay empty.
  void set(IVec2 cell, PlacedTile tile);

  /// Calls `visit(cell, tile)` for each filled cell in a range, in an order that depends only on which are filled.
  void forEach(const CellRange& range, const std::function<void(IVec2, PlacedTile)>& visit) const;
  void forEach(const std::function<void(IVec2, PlacedTile)>& visit) const { forEach(extent_, visit); }

  /// The range around the chunks that have held a tile.
  [[nodiscard]] const CellRange& extent() const { return extent_; }
  [[nodiscard]] std::size_t chunkCount() const { return chunks_.size(); }
  /// Each different tile that has been placed, in the order of first use.
  [[nodiscard]] std::span<const PlacedTile> palette() const { return palette_; }

 private:
  using Chunk = std::array<std::uint32_t, std::size_t{kChunkSide} * kChunkSide>;  // 0, or 1 + a place in the palette.

  std::unordered_map<std::uint64_t, std::shared_ptr<Chunk>> chunks_;
  std::vector<PlacedTile> palette_;
  std::unordered_map<std::uint64_t, std::uint32_t> paletteCodes_;
  CellRange extent_;
};

}  // namespace butai::tiled
