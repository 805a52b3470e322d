#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "butai/scene/handlers.hpp"
#include "butai/ui/list.hpp"

namespace butai::ui {

/// Items fill lines across the axis that scrolls. A List has one in each line.
struct List::Impl {
  struct Shown {
    Ref<Row> row;
    bool stale = false;
  };

  [[nodiscard]] std::size_t lineCount() const { return (count / perLine) + (count % perLine > 0 ? 1 : 0); }
  [[nodiscard]] double startOf(std::size_t index) const {
    const std::size_t line = index / perLine;
    return static_cast<double>(line) * pitch[along];
  }

  bool isGrid = false;
  std::vector<tiled::WidgetData> givenPrototype;
  std::vector<tiled::WidgetData> prototype;  ///< That, or else the plain one.
  Picture cursorPicture;
  int along = 1;
  std::size_t perLine = 1;
  Vec2 itemSize{1, 1};
  Vec2 pitch{1, 1};  ///< The size with the spacing.

  std::size_t count = 0;
  /// Shared, since it may call `setRows` and so replace itself.
  std::shared_ptr<std::function<void(Row&, std::size_t)>> fill;
  std::vector<Shown> shown;
  bool placing = false;

  std::optional<std::size_t> selected;
  std::size_t place = 0;  ///< Of the widget within the selected row that the keys act on.
  detail::Handlers<std::size_t> selectHandlers, activateHandlers;
};

}  // namespace butai::ui
