#include "tiled/gid_table.hpp"

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"

namespace butai::tiled {
namespace {

constexpr std::uint32_t kFlipXBit = 1U << 31;
constexpr std::uint32_t kFlipYBit = 1U << 30;
constexpr std::uint32_t kDiagonalBit = 1U << 29;  // On a hexagonal map: a turn of 60 degrees.
constexpr std::uint32_t kTurn120Bit = 1U << 28;

}  // namespace

const GidTable::Entries::value_type* GidTable::entryOf(std::uint32_t gid) const {
  auto owner = tilesets_.upper_bound(gid & kIdBits);
  if (owner == tilesets_.begin()) return nullptr;
  --owner;
  if (owner->second.tileset == nullptr) throw Failure(owner->second.whyMissing);
  return &*owner;
}

const Tileset* GidTable::ownerOf(std::uint32_t gid) const {
  const auto* owner = entryOf(gid);
  return owner != nullptr ? owner->second.tileset : nullptr;
}

PlacedTile GidTable::find(std::uint32_t gid) const {
  const auto* owner = entryOf(gid);
  if (owner == nullptr) return {};
  const Tile* tile = owner->second.tileset->tile(static_cast<int>((gid & kIdBits) - owner->first));
  if (tile == nullptr) return {};
  const bool diagonal = (gid & kDiagonalBit) != 0;
  const int turns = hexagonal_ ? (diagonal ? 1 : 0) + ((gid & kTurn120Bit) != 0 ? 2 : 0) : 0;
  return {tile, (gid & kFlipXBit) != 0, (gid & kFlipYBit) != 0, diagonal && !hexagonal_,
          static_cast<std::uint8_t>(turns)};
}

std::string GidTable::describeStale(std::uint32_t gid) const {
  const std::uint32_t id = gid & kIdBits;
  const auto* owner = entryOf(gid);
  if (owner == nullptr) return fmt::format("the gid {}, which is in no tileset", id);
  return fmt::format("the gid {}, but the tileset \"{}\" has no {}tile {}", id, owner->second.tileset->name,
                     find(gid) ? "picture for " : "", id - owner->first);
}

}  // namespace butai::tiled
