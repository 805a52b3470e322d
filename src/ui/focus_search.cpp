#include "ui/focus_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include <glm/geometric.hpp>

#include "butai/ui/list.hpp"
#include "butai/ui/screen.hpp"
#include "ui/ancestors.hpp"

namespace butai::ui {
namespace {

template <class Visit>
void visitFocusable(const Node& parent, const Visit& visit) {
  parent.forEachChild([&](Node& child) {
    if (!child.visible() || !(child.opacity() > 0) || dynamic_cast<Screen*>(&child) != nullptr) return;
    auto* widget = dynamic_cast<Widget*>(&child);
    if (widget != nullptr && widget->focusable()) visit(*widget);
    const auto* area = dynamic_cast<ScrollArea*>(widget);
    if (area == nullptr || (area->enabled() && dynamic_cast<List*>(widget) == nullptr)) visitFocusable(child, visit);
  });
}

/// How far a box is in a direction, where a step aside counts much more than one ahead. Infinite if it is not that way.
float distanceToward(const Rect& from, const Rect& to, IVec2 direction) {
  constexpr float kCostOfAside = 4;
  const int aside = direction.x != 0 ? 1 : 0;
  const Vec2 offset = to.center() - from.center();
  const float ahead = glm::dot(offset, Vec2(direction));
  if (ahead < std::max(1.0F, std::min(from.size()[1 - aside], to.size()[1 - aside]) / 2)) {
    return std::numeric_limits<float>::infinity();
  }
  const float gap = std::max({to.low()[aside] - from.high()[aside], from.low()[aside] - to.high()[aside], 0.0F});
  return ahead + (kCostOfAside * gap) + (std::abs(offset[aside]) / 100);
}

/// The area that a widget is scrolled out of, unless the other is inside that too; else null.
const ScrollArea* areaHiding(const Widget& widget, const Widget& other) {
  for (const auto* area = ancestorOf<ScrollArea>(widget); area != nullptr && !isWithin(other, *area);
       area = ancestorOf<ScrollArea>(*area)) {
    if (!area->worldBounds().contains(widget.worldBounds().center())) return area;
  }
  return nullptr;
}

}  // namespace

std::vector<Ref<Widget>> focusableUnder(const Node& scope) {
  std::vector<Ref<Widget>> found;
  visitFocusable(scope, [&](Widget& each) { found.emplace_back(each); });
  std::ranges::stable_sort(found, {}, [](const Ref<Widget>& each) {
    // What an area holds comes together, in the area's place.
    const auto* area = ancestorOf<ScrollArea>(*each);
    const Rect own = each->worldBounds();
    const Rect outer = area != nullptr ? area->worldBounds() : own;
    return std::tuple(outer.y, outer.x, own.y, own.x);
  });
  return found;
}

bool holdsFocusable(const Node& scope) {
  bool any = false;
  visitFocusable(scope, [&](const Widget& /*each*/) { any = true; });
  return any;
}

Widget* nearestToward(std::span<const Ref<Widget>> candidates, const Widget& from, IVec2 direction, bool around) {
  Vec2 shift(0);
  if (around) {
    Rect all = from.worldBounds();
    for (const Ref<Widget>& each : candidates) all = all.united(each->worldBounds());
    shift = -2.0F * all.size() * Vec2(direction);
  }
  Widget* best = nullptr;
  float least = std::numeric_limits<float>::infinity();
  for (const Ref<Widget>& each : candidates) {
    if (!around && areaHiding(*each, from) != nullptr) continue;
    const Widget* hiding = areaHiding(from, *each);
    const Rect start = (hiding != nullptr ? *hiding : from).worldBounds();
    const float distance =
        distanceToward(Rect::between(start.low() + shift, start.high() + shift), each->worldBounds(), direction);
    if (distance >= least) continue;
    least = distance;
    best = each.get();
  }
  return best;
}

}  // namespace butai::ui
