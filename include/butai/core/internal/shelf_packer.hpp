#pragma once

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "butai/core/math.hpp"

namespace butai {

/// Places rectangles on a page, side by side in rows.
class ShelfPacker {
 public:
  explicit ShelfPacker(IVec2 page = {0, 0}) : page_(page) {}

  /// The corner of a place in a row whose height differs by `tolerance` at most. None if the page is full.
  [[nodiscard]] std::optional<IVec2> place(IVec2 size, int tolerance = INT_MAX) {
    auto row = std::find_if(rows_.rbegin(), rows_.rend(), [&](const Row& each) {
      const int room = &each == &rows_.back() ? page_.y - each.next.y : each.height;  // The last row can grow.
      return size.y <= room && each.next.x + size.x <= page_.x && std::abs(each.height - size.y) <= tolerance;
    });
    if (row == rows_.rend()) {
      if (size.x > page_.x || used_.y + size.y > page_.y) return std::nullopt;
      rows_.push_back({{0, used_.y}, 0});
      row = rows_.rbegin();
    }
    row->height = (std::max)(row->height, size.y);
    used_ = (glm::max)(used_, row->next + size);
    return std::exchange(row->next, row->next + IVec2(size.x, 0));
  }

  /// The size of the part of the page that holds everything.
  [[nodiscard]] IVec2 used() const { return used_; }

 private:
  struct Row {
    IVec2 next;
    int height;
  };

  IVec2 page_;
  IVec2 used_{0, 0};
  std::vector<Row> rows_;
};

}  // namespace butai
