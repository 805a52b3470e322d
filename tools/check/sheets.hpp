#pragma once

#include "butai/tiled/layout.hpp"
#include "check/checker.hpp"

namespace butai::tool {

/// A JSON or plist sheet.
void checkSheet(Checker& checker, const std::string& path);
void checkBitmapFont(Checker& checker, const std::string& path);
/// The names that a widget of the layout `user` asks of sheets.
void checkWidgetRegions(Checker& checker, const tiled::WidgetData& widget, const std::string& user,
                        const std::string& place);

}  // namespace butai::tool
