#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "butai/scene/handlers.hpp"
#include "butai/ui/screen.hpp"
#include "ui/focus.hpp"
#include "ui/layout_changes.hpp"
#include "ui/layout_file.hpp"

namespace butai::ui {

struct Screen::Impl {
  Impl(Screen& screen, Options given)
      : options(std::move(given)), focus(std::make_shared<Focus>(screen, options.controls)) {}

  void reportOutdated(const Scene& scene);
  /// Where the anchors put a widget, on the screen or in its area's content.
  [[nodiscard]] Rect placeOf(const tiled::WidgetData& data) const;

  Options options;
  std::shared_ptr<Focus> focus;
  tiled::Layout layout;
  std::vector<tiled::WidgetGroup> groups;
  std::set<int> inRows;                  ///< The ids of prototypes and their parts, which have no widget here.
  std::map<int, std::size_t> contentOf;  ///< By the id of a widget that scrolls: the index of its group.
  Vec2 placedSize{0, 0};
  std::map<WidgetKey, Ref<Widget>> widgets;
  std::map<int, Ref<Widget>> byId;
  Ref<Node> unusedWidgets;  ///< Hides the widgets whose objects are gone, which Tiled's undo may bring back.
  Ref<Node> modalBackdrop;
  std::optional<LayoutFile> file;
  std::optional<tiled::Layout> compiled;
  std::string outdated;
  detail::Handlers<> reloadHandlers;
};

}  // namespace butai::ui
