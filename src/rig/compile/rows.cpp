// Merges the straight pieces of eight channels into rows, and the rows of eight groups into sets, so that one search
// serves 64 channels.
//
// A row starts wherever any of the eight has a breakpoint, so channels that are keyed at the same times are put
// together. Each search gets a grid over time, whose size is a power of two: one cell number, shifted, serves all.

#include "rig/compile/rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();

struct PendingGroup {
  std::span<const Channel> channels;
  std::uint32_t firstRow = 0, endRow = 0;
};

struct PendingSearch {
  std::size_t firstSet = 0, setCount = 0, firstStart = 0, firstCell = 0;
  std::uint32_t cellShift = 0;
};

float narrowed(double value) { return static_cast<float>(std::clamp(value, -1e20, 1e20)); }

/// Channels that must share a group come together, and among them those likely to share breakpoints.
void sortChannels(std::span<Channel> channels, std::span<const Piece> pieces) {
  stableSortBy(channels, [&](const Channel& channel) {
    return std::tuple(channel.mixing == Mixing::Lookup, channel.mixing != Mixing::Rotate, channel.pass, channel.mixing,
                      channel.pieceCount, pieces[channel.firstPiece + (channel.pieceCount / 2)].start);
  });
}

void appendRows(PendingGroup& pending, std::span<const Piece> pieces, Clip& clip, std::vector<float>& rowStarts) {
  std::array<const Piece*, kGroupChannels> current = {};
  std::array<std::uint32_t, kGroupChannels> taken = {};
  GroupFloats upcoming;
  upcoming.fill(kNever);
  Row row = {};
  for (std::size_t i = 0; i < pending.channels.size(); ++i) {
    row.values[i] = pending.channels[i].setup;
    upcoming[i] = pieces[pending.channels[i].firstPiece].start;
  }
  pending.firstRow = static_cast<std::uint32_t>(clip.rows.size());
  clip.rows.push_back(row);
  rowStarts.push_back(0);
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
    rowStarts.push_back(start);
  }
  pending.endRow = static_cast<std::uint32_t>(clip.rows.size());
}

PendingSearch appendSets(std::span<const PendingGroup> groups, std::span<const float> rowStarts, Clip& clip) {
  PendingSearch search = {.firstSet = clip.rowSets.size(), .firstStart = clip.setStarts.size()};
  RowSet set = {};
  std::array<float, kSearchGroups> upcoming;
  upcoming.fill(kNever);
  const auto enter = [&](std::size_t i, std::uint32_t row) {
    set.rows[i] = row;
    set.starts[i] = rowStarts[row];
    upcoming[i] = row + 1 < groups[i].endRow ? rowStarts[row + 1] : kNever;
  };
  for (std::size_t i = 0; i < groups.size(); ++i) enter(i, groups[i].firstRow);
  clip.rowSets.push_back(set);
  clip.setStarts.push_back(0);
  for (float start = std::ranges::min(upcoming); start != kNever; start = std::ranges::min(upcoming)) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (upcoming[i] == start) enter(i, set.rows[i] + 1);
    }
    clip.rowSets.push_back(set);
    clip.setStarts.push_back(start);
  }
  search.setCount = clip.rowSets.size() - search.firstSet;
  clip.setStarts.insert(clip.setStarts.end(), kGroupChannels, kNever);
  return search;
}

/// About two sets to a cell, so that one comparison of eight times nearly always finds the set.
std::size_t cellsFor(const PendingSearch& search) {
  return std::bit_ceil(std::min<std::size_t>((search.setCount + 1) / 2, 1U << 20));
}

void appendCells(PendingSearch& search, std::size_t finestCells, Clip& clip) {
  const std::size_t count = cellsFor(search);
  search.cellShift = std::countr_zero(finestCells / count);
  search.firstCell = clip.cells.size();
  const auto cellOf = [&](std::size_t set) {
    const float place = std::clamp(clip.setStarts[search.firstStart + set] * clip.cellsPerSecond, 0.0F, clip.lastCell);
    return static_cast<std::size_t>(place) >> search.cellShift;
  };
  std::uint32_t set = 0;
  for (std::size_t cell = 0; cell < count; ++cell) {
    while (set + 1 < search.setCount && cellOf(set + 1) < cell) ++set;
    clip.cells.push_back(set);
  }
}

void addSearches(std::span<const PendingGroup> groups, std::span<const float> rowStarts, Clip& clip) {
  std::vector<PendingSearch> searches;
  std::size_t finestCells = 1;
  clip.rowSets.reserve(rowStarts.size());
  for (std::size_t first = 0; first < groups.size(); first += kSearchGroups) {
    searches.push_back(
        appendSets(groups.subspan(first, std::min(kSearchGroups, groups.size() - first)), rowStarts, clip));
    finestCells = std::max(finestCells, cellsFor(searches.back()));
  }
  clip.rowSets.shrink_to_fit();
  constexpr float kShortestGrid = 1e-3F;
  clip.cellsPerSecond = static_cast<float>(finestCells) / std::max(clip.source->duration, kShortestGrid);
  clip.lastCell = static_cast<float>(finestCells - 1);
  for (PendingSearch& search : searches) appendCells(search, finestCells, clip);
  for (const PendingSearch& search : searches) {
    clip.searches.push_back({&clip.cells[search.firstCell], &clip.setStarts[search.firstStart],
                             &clip.rowSets[search.firstSet], search.cellShift});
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
  std::vector<float> rowStarts;
  clip.rows.reserve(pieces.size() + channels.size());
  for (std::size_t first = 0, end = 0; first < channels.size(); first = end) {
    while (end < channels.size() && end - first < kGroupChannels && channels[end].mixing == channels[first].mixing &&
           channels[end].pass == channels[first].pass) {
      ++end;
    }
    PendingGroup& pending = pendingGroups.emplace_back(PendingGroup{.channels = channels.subspan(first, end - first)});
    appendRows(pending, pieces, clip, rowStarts);
  }
  clip.rows.shrink_to_fit();
  addSearches(pendingGroups, rowStarts, clip);

  std::vector<std::uint32_t> lookupPlaces(std::ranges::count(channels, Mixing::Lookup, &Channel::mixing));
  for (const PendingGroup& pending : pendingGroups) {
    const Mixing mixing = pending.channels.front().mixing;
    if (mixing == Mixing::Lookup) {
      auto place = static_cast<std::uint32_t>(clip.lookupGroups++ * kGroupChannels);
      for (const Channel& channel : pending.channels) lookupPlaces[channel.target] = place++;
      continue;
    }
    Group group = {.number = static_cast<std::uint32_t>(clip.groups.size()), .mixing = mixing};
    group.targets.fill(spareValue);
    std::ranges::transform(pending.channels, group.targets.begin(), &Channel::target);
    clip.groups.push_back(group);
    appendGroupKeys(pending, clip);
    if (mixing == Mixing::Rotate) ++clip.rotateGroups;
  }
  return lookupPlaces;
}

double Clip::valueAt(const Group& group, std::size_t channel, float time) const {
  const RowSearch& search = searches[group.number / kSearchGroups];
  std::size_t set = search.cells[cellAt(time) >> search.cellShift];
  while (search.starts[set + 1] <= time) ++set;
  const std::size_t place = group.number % kSearchGroups;
  const Row& row = rows[search.sets[set].rows[place]];
  return row.values[channel] + (row.slopes[channel] * (double{time} - search.sets[set].starts[place]));
}

}  // namespace butai::rig
