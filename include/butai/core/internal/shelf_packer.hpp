#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "butai/core/math.hpp"

namespace butai {

/// Places rectangles on a page, side by side in rows.
class ShelfPacker {
 public:
  explicit ShelfPacker(IVec2 page = {0, 0}) : page_(page) {}

  /// The corner of a place in a row no higher than `highestRow`, or else in a new one of `newRow`. None if it is full.
  [[nodiscard]] std::optional<IVec2> place(IVec2 size, int highestRow, int newRow) {
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
      if (row->height < size.y || row->height > highestRow || row->next.x + size.x > page_.x) continue;
      return std::exchange(row->next, row->next + IVec2(size.x, 0));
    }
    const int top = rows_.empty() ? 0 : rows_.back().next.y + rows_.back().height;
    if (size.x > page_.x || top + newRow > page_.y) return std::nullopt;
    rows_.push_back({{size.x, top}, newRow});
    return IVec2(0, top);
  }

 private:
  struct Row {
    IVec2 next;
    int height;
  };

  IVec2 page_;
  std::vector<Row> rows_;
};

}  // namespace butai
