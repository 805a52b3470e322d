// Merges the straight pieces of eight channels into rows, so that one search serves them all.
//
// A row starts wherever any of the eight has a breakpoint, so channels that are keyed at the same times are put
// together. Each group then gets a grid over time, whose size is a power of two: one cell number, shifted, serves all.

#include "rig/compile/rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

namespace butai::rig {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();

struct PendingGroup {
  std::span<const Channel> channels;
  std::size_t firstRow = 0, rowCount = 0, firstStart = 0, firstCell = 0;
  std::uint8_t cellShift = 0;
};

float narrowed(double value) { return static_cast<float>(std::clamp(value, -1e20, 1e20)); }

/// Channels that must share a group come together, and among them those likely to share breakpoints.
void sortChannels(std::span<Channel> channels, std::span<const Piece> pieces) {
  std::ranges::stable_sort(channels, {}, [&](const Channel& channel) {
    return std::tuple(channel.mixing == Mixing::Lookup, channel.mixing != Mixing::Rotate, channel.pass, channel.mixing,
                      channel.pieceCount, pieces[channel.firstPiece + (channel.pieceCount / 2)].start);
  });
}

void appendRows(PendingGroup& pending, std::span<const Piece> pieces, Clip& clip) {
  std::array<const Piece*, kGroupChannels> current = {};
  std::array<std::uint32_t, kGroupChannels> taken = {};
  GroupFloats upcoming;
  upcoming.fill(kNever);
  Row row = {};
  for (std::size_t i = 0; i < pending.channels.size(); ++i) {
    row.values[i] = pending.channels[i].setup;
    upcoming[i] = pieces[pending.channels[i].firstPiece].start;
  }
  pending.firstRow = clip.rows.size();
  pending.firstStart = clip.rowStarts.size();
  clip.rows.push_back(row);
  clip.rowStarts.push_back(0);
  for (float start = std::ranges::min(upcoming); start != kNever; start = std::ranges::min(upcoming)) {
    for (std::size_t i = 0; i < pending.channels.size(); ++i) {
      const Channel& channel = pending.channels[i];
      if (upcoming[i] == start) {
        current[i] = &pieces[channel.firstPiece + taken[i]++];
        upcoming[i] = taken[i] < channel.pieceCount ? current[i][1].start : kNever;
        row.slopes[i] = narrowed(current[i]->slope);
      }
      if (current[i] == nullptr) continue;
      row.values[i] = narrowed(current[i]->value + (current[i]->slope * (double{start} - current[i]->start)));
    }
    clip.rows.push_back(row);
    clip.rowStarts.push_back(start);
  }
  pending.rowCount = clip.rows.size() - pending.firstRow;
  clip.rowStarts.insert(clip.rowStarts.end(), kGroupChannels, kNever);
}

/// About two rows to a cell, so that one comparison of eight times nearly always finds the row.
std::size_t cellsFor(const PendingGroup& pending) {
  return std::bit_ceil(std::min<std::size_t>((pending.rowCount + 1) / 2, 1U << 20));
}

void appendCells(PendingGroup& pending, std::size_t finestCells, Clip& clip) {
  const std::size_t count = cellsFor(pending);
  pending.cellShift = static_cast<std::uint8_t>(std::countr_zero(finestCells / count));
  pending.firstCell = clip.cells.size();
  const auto cellOf = [&](std::size_t row) {
    const float place = std::clamp(clip.rowStarts[pending.firstStart + row] * clip.cellsPerSecond, 0.0F, clip.lastCell);
    return static_cast<std::size_t>(place) >> pending.cellShift;
  };
  std::uint32_t row = 0;
  for (std::size_t cell = 0; cell < count; ++cell) {
    while (row + 1 < pending.rowCount && cellOf(row + 1) < cell) ++row;
    clip.cells.push_back(row);
  }
}

void appendGroupKeys(const PendingGroup& pending, Clip& clip) {
  GroupKeys keys = {};
  for (std::size_t i = 0; i < kGroupChannels; ++i) {
    const Channel& channel = pending.channels[std::min(i, pending.channels.size() - 1)];
    const std::span<const Key> keyed = clip.source->keysOf(clip.source->timelines[channel.timeline]);
    keys.setup[i] = i < pending.channels.size() ? channel.setup : 0;
    keys.firstTime[i] = keyed.front().time;
    keys.lastTime[i] = keyed.back().time;
    clip.channelTimelines.push_back(channel.timeline);
  }
  clip.groupKeys.push_back(keys);
}

}  // namespace

std::vector<std::uint32_t> mergeIntoRows(std::span<Channel> channels, std::span<const Piece> pieces,
                                         std::uint32_t spareValue, Clip& clip) {
  sortChannels(channels, pieces);
  std::vector<PendingGroup> pendingGroups;
  std::size_t finestCells = 1;
  clip.rows.reserve(pieces.size() + channels.size());
  for (std::size_t first = 0, end = 0; first < channels.size(); first = end) {
    while (end < channels.size() && end - first < kGroupChannels && channels[end].mixing == channels[first].mixing &&
           channels[end].pass == channels[first].pass) {
      ++end;
    }
    PendingGroup& pending = pendingGroups.emplace_back(PendingGroup{.channels = channels.subspan(first, end - first)});
    appendRows(pending, pieces, clip);
    finestCells = std::max(finestCells, cellsFor(pending));
  }
  clip.rows.shrink_to_fit();

  constexpr float kShortestGrid = 1e-3F;
  clip.cellsPerSecond = static_cast<float>(finestCells) / std::max(clip.source->duration, kShortestGrid);
  clip.lastCell = static_cast<float>(finestCells - 1);
  for (PendingGroup& pending : pendingGroups) appendCells(pending, finestCells, clip);

  std::vector<std::uint32_t> lookupPlaces(std::ranges::count(channels, Mixing::Lookup, &Channel::mixing));
  for (const PendingGroup& pending : pendingGroups) {
    const Mixing mixing = pending.channels.front().mixing;
    std::vector<Group>& list = mixing == Mixing::Lookup ? clip.lookupGroups : clip.groups;
    Group group = {.cells = &clip.cells[pending.firstCell],
                   .starts = &clip.rowStarts[pending.firstStart],
                   .rows = &clip.rows[pending.firstRow],
                   .number = static_cast<std::uint32_t>(list.size()),
                   .cellShift = pending.cellShift,
                   .mixing = mixing};
    group.targets.fill(spareValue);
    for (std::uint32_t i = 0; i < pending.channels.size(); ++i) {
      if (mixing == Mixing::Lookup) {
        lookupPlaces[pending.channels[i].target] = static_cast<std::uint32_t>(group.number * kGroupChannels) + i;
      } else {
        group.targets[i] = pending.channels[i].target;
      }
    }
    list.push_back(group);
    if (mixing != Mixing::Lookup) appendGroupKeys(pending, clip);
    if (mixing == Mixing::Rotate) ++clip.rotateGroups;
  }
  return lookupPlaces;
}

}  // namespace butai::rig
