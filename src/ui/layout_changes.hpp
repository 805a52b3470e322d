#pragma once

#include <string>
#include <tuple>

#include "butai/tiled/layout.hpp"

namespace butai::ui {

/// An object keeps its widget for as long as these stay.
using WidgetKey = std::tuple<int, tiled::WidgetKind, std::string, std::string>;

[[nodiscard]] WidgetKey keyOf(const tiled::WidgetData& data);

/// What a generated class lacks of a newer layout, or nothing.
[[nodiscard]] std::string whatIsOutdated(const tiled::Layout& compiled, const tiled::Layout& saved);

}  // namespace butai::ui
