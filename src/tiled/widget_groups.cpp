// Tiled's objects have no parents, so the parts of a row or of a scrolled content are found by where they lie.

#include <algorithm>
#include <map>

#include "butai/tiled/layout.hpp"

namespace butai::tiled {
namespace {

float areaOf(const WidgetData& widget) { return widget.box.width * widget.box.height; }

/// The middle decides, since a text object often sticks out a little.
bool liesOn(const WidgetData& part, const WidgetData& root) {
  const Vec2 middle = Affine::from(part.box.low(), part.rotation) * (part.box.size() / 2.0F);
  return part.id > 0 && areaOf(part) <= areaOf(root) && root.box.contains(middle);
}

}  // namespace

int WidgetData::groupId() const {
  const bool hasRows = kind == WidgetKind::List || kind == WidgetKind::Grid;
  if (!hasRows && kind != WidgetKind::ScrollArea) return 0;
  const Value& named = properties[hasRows ? "row" : "content"];
  return named.type() == Value::Type::Object && named.integer() != id ? named.integer() : 0;
}

Rect WidgetData::boxInGroup(Vec2 origin, Vec2 growth) const {
  const Anchor held = properties["anchor"].text().empty() ? Anchor{.left = true, .top = true} : anchor;
  return held.apply({box.x - origin.x, box.y - origin.y, box.width, box.height}, growth);
}

std::vector<WidgetGroup> Layout::groups() const {
  std::map<int, std::size_t> owners;
  for (std::size_t index = 0; index < widgets.size(); ++index) {
    if (const int id = widgets[index].groupId(); id > 0) owners.try_emplace(id, index);
  }
  std::vector<WidgetGroup> found;
  if (owners.empty()) return found;

  // What each widget is shown in: a part in its root, and a root in its owner. A link that would close a ring is left
  // out.
  std::map<std::size_t, std::size_t> shownIn;
  const auto isWithin = [&](std::size_t inner, std::size_t outer) {
    for (auto link = shownIn.find(inner); inner != outer && link != shownIn.end(); link = shownIn.find(inner)) {
      inner = link->second;
    }
    return inner == outer;
  };
  for (std::size_t index = 0; index < widgets.size(); ++index) {
    const auto owner = owners.find(widgets[index].id);
    if (owner == owners.end() || isWithin(owner->second, index)) continue;
    shownIn[index] = owner->second;
    found.push_back(
        {.root = index, .owner = owner->second, .isRow = widgets[owner->second].kind != WidgetKind::ScrollArea});
  }
  for (std::size_t index = 0; index < widgets.size(); ++index) {
    if (widgets[index].id <= 0 || shownIn.contains(index)) continue;
    WidgetGroup* smallest = nullptr;
    for (WidgetGroup& group : found) {
      const WidgetData& root = widgets[group.root];
      if (!liesOn(widgets[index], root) || widgets[index].groupId() == root.id || isWithin(group.root, index)) continue;
      if (smallest == nullptr || areaOf(root) < areaOf(widgets[smallest->root])) smallest = &group;
    }
    if (smallest == nullptr) continue;
    smallest->parts.push_back(index);
    shownIn[index] = smallest->root;
  }
  return found;
}

}  // namespace butai::tiled
