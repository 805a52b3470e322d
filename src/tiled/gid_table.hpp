#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "butai/core/error.hpp"
#include "butai/tiled/tileset.hpp"

namespace butai::tiled {

/// The tilesets of one map or template, by the gid of their first tile.
class GidTable {
 public:
  /// The bits of a gid that are not flips or turns.
  static constexpr std::uint32_t kIdBits = (1U << 28) - 1;

  explicit GidTable(bool hexagonal = false) : hexagonal_(hexagonal) {}

  void add(std::uint32_t firstGid, const Tileset& tileset) { tilesets_[firstGid] = {&tileset}; }
  /// For a tileset whose file is gone. `error` is thrown if any of its tiles is asked for.
  void addMissing(std::uint32_t firstGid, Error error) { tilesets_[firstGid] = {nullptr, std::move(error)}; }

  /// None for gid 0, and for a gid that is no tile's.
  [[nodiscard]] PlacedTile find(std::uint32_t gid) const;
  /// Whether a gid that `find` turned into `placed` asks for a tile that has nothing to show any more.
  [[nodiscard]] static bool isStale(std::uint32_t gid, PlacedTile placed) {
    return placed ? !placed->image && placed->animation.empty() : (gid & kIdBits) != 0;
  }
  /// The tileset in whose range a gid lies, or null.
  [[nodiscard]] const Tileset* ownerOf(std::uint32_t gid) const;
  /// For a stale gid, as in 'the gid 9, but the tileset "a" has no tile 8'.
  [[nodiscard]] std::string describeStale(std::uint32_t gid) const;

 private:
  struct Entry {
    const Tileset* tileset = nullptr;
    Error whyMissing = {};
  };
  using Entries = std::map<std::uint32_t, Entry>;

  [[nodiscard]] const Entries::value_type* entryOf(std::uint32_t gid) const;

  bool hexagonal_;
  Entries tilesets_;
};

}  // namespace butai::tiled
