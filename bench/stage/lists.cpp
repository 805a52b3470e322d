// A frame of a List of 100,000 items against one of 100, at rest and scrolling, until the vertex buffers are full.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "butai/butai.hpp"
#include "rows.hpp"

namespace butai::bench {
namespace {

constexpr std::array<std::size_t, 2> kItemCounts = {100'000, 100};
constexpr int kListFrames = 400;

/// A row is a button with a name and a price on it.
Ref<ui::List> addList(Stage& stage, std::size_t count) {
  using tiled::WidgetKind;
  tiled::Layout layout{.size = stage.screenSize()};
  for (const auto& [kind, box] :
       {std::pair(WidgetKind::List, Rect{0, 0, 424, 720}), std::pair(WidgetKind::Button, Rect{0, 800, 400, 32}),
        std::pair(WidgetKind::Text, Rect{8, 800, 280, 32}), std::pair(WidgetKind::Text, Rect{300, 800, 100, 32})}) {
    tiled::WidgetData& widget = layout.widgets.emplace_back();
    widget.id = static_cast<int>(layout.widgets.size());
    widget.kind = kind;
    widget.box = box;
  }
  layout.widgets.front().properties.set("row", tiled::Value::object(2));
  Ref<ui::List> list = stage.add<ui::Screen>(layout)->widget(1).as<ui::List>();
  list->setRows(count, [](ui::Row& row, std::size_t index) {
    row.widget(3).as<ui::Text>()->setText(fmt::format("Item {:06}", index));
    row.widget(4).as<ui::Text>()->setText(fmt::format("{} G", 10 + (index % 90)));
  });
  return list;
}

}  // namespace

Result<> listRows() {
  for (const bool scrolls : {false, true}) {
    std::array<double, 2> best = {1e9, 1e9};
    std::array<std::size_t, 2> rows = {};
    std::uint64_t allocations = 0;
    // The two take turns, each alone on its stage, so that both meet the same noise.
    for (std::size_t turn = 0; turn < 10; ++turn) {
      App app({.output = Output::Offscreen});
      if (Result<> status = app.status(); !status) return status;
      app.renderer().setRasterizing(false);
      const std::size_t which = turn % 2;
      const Ref<ui::List> list = addList(app.stage(), kItemCounts[which]);
      const float start = list->scrollLimit().y - (7 * kListFrames);
      list->setScroll({0, start});
      app.step(10);
      const std::uint64_t before = allocationCount();
      const double time = millisecondsOf([&] {
        for (int frame = 0; frame < kListFrames; ++frame) {
          if (scrolls) list->setScroll({0, start + static_cast<float>(7 * frame)});
          app.step();
        }
      });
      if (which == 0) allocations = allocationCount() - before;
      best[which] = std::min(best[which], time / kListFrames);
      rows[which] = list->content()->children().size();
    }
    fmt::print(R"({{"name":"{}","items":{},"rows":{},"allocations_per_frame":{:.1f},"ms":{:.4f},)"
               R"("baseline_items":{},"baseline_rows":{},"baseline_ms":{:.4f},"ratio":{:.2f}}}{})",
               scrolls ? "list_scrolling" : "list_at_rest", kItemCounts[0], rows[0],
               static_cast<double>(allocations) / kListFrames, best[0], kItemCounts[1], rows[1], best[1],
               best[0] / best[1], '\n');
  }
  return {};
}

}  // namespace butai::bench
