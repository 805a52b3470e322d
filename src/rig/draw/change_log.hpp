#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "butai/rig/draw_list.hpp"

namespace butai::rig {

/// Counts a draw list's revisions, and notes what the latest revising changed in a fixed amount of memory.
class ChangeLog {
 public:
  void open(std::uint32_t vertices, std::uint32_t indices) {
    since_ = revision_;
    keptVertices_ = vertices;
    keptIndices_ = indices;
    count_ = 0;
  }

  /// Something has changed that no range need tell of.
  void touch() { ++revision_; }

  /// Past a few ranges, the last one grows.
  void note(VertexRange range) {
    touch();
    if (count_ + 1 < ranges_.size()) {
      ranges_[count_++] = range;
      return;
    }
    VertexRange& last = ranges_[count_ - 1];
    const std::uint32_t first = std::min(last.first, range.first);
    last = {first, std::max(last.first + last.count, range.first + range.count) - first};
  }

  /// All that follows is going to be made again.
  void cut(std::uint32_t vertices, std::uint32_t indices) {
    touch();
    keptVertices_ = std::min(keptVertices_, vertices);
    keptIndices_ = std::min(keptIndices_, indices);
  }

  void close(std::uint32_t vertices) {
    const std::uint32_t noted = std::exchange(count_, 0);
    for (const VertexRange range : std::span(ranges_).first(noted)) {
      if (range.first < keptVertices_)
        ranges_[count_++] = {range.first, std::min(range.count, keptVertices_ - range.first)};
    }
    if (keptVertices_ < vertices) ranges_[count_++] = {keptVertices_, vertices - keptVertices_};
  }

  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] DrawChanges changes() const { return {since_, keptIndices_, std::span(ranges_).first(count_)}; }

 private:
  std::uint64_t revision_ = 0, since_ = 0;
  std::uint32_t keptIndices_ = 0, count_ = 0, keptVertices_ = 0;
  std::array<VertexRange, 7> ranges_ = {};
};

}  // namespace butai::rig
