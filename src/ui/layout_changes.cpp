#include "ui/layout_changes.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include <fmt/format.h>

namespace butai::ui {
namespace {

std::map<int, const tiled::WidgetData*> byId(const tiled::Layout& layout) {
  std::map<int, const tiled::WidgetData*> widgets;
  for (const tiled::WidgetData& widget : layout.widgets) {
    if (widget.id > 0 || !widget.name.empty()) widgets.emplace(widget.id, &widget);
  }
  return widgets;
}

bool haveSameFields(const tiled::Properties& a, const tiled::Properties& b) {
  return std::ranges::equal(a, b, [](const tiled::Property& p, const tiled::Property& q) {
    return p.name == q.name && p.value.type() == q.value.type();
  });
}

}  // namespace

WidgetKey keyOf(const tiled::WidgetData& data) { return {data.id, data.kind, data.className, data.variant}; }

std::string whatIsOutdated(const tiled::Layout& compiled, const tiled::Layout& saved) {
  std::string changes;
  const auto note = [&](const tiled::WidgetData& widget, std::string_view change) {
    changes += fmt::format("{}object {}{} {}", changes.empty() ? "" : ", ", widget.id,
                           widget.name.empty() ? "" : " \"" + widget.name + '"', change);
  };
  std::map<int, const tiled::WidgetData*> known = byId(compiled);
  for (const auto& [id, widget] : byId(saved)) {
    const auto old = known.extract(id);
    if (!old) {
      note(*widget, "was added");
    } else if (keyOf(*old.mapped()) != keyOf(*widget)) {
      note(*widget, "has another class");
    } else if (old.mapped()->name != widget->name) {
      note(*widget, "was renamed");
    } else if (!widget->name.empty() && !haveSameFields(old.mapped()->properties, widget->properties)) {
      note(*widget, "has other properties");
    }
  }
  for (const auto& [id, widget] : known) note(*widget, "was removed");
  return changes;
}

}  // namespace butai::ui
