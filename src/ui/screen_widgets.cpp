// How a Screen turns a layout, and each later version of it, into widgets.

#include <algorithm>
#include <set>

#include "butai/ui/list.hpp"
#include "butai/ui/screen.hpp"
#include "ui/screen_impl.hpp"

namespace butai::ui {
namespace {

std::vector<std::size_t> membersOf(const tiled::WidgetGroup& group) {
  std::vector<std::size_t> members = group.parts;
  members.insert(members.begin(), group.root);
  return members;
}

/// Below 0, so that what the game adds is in front.
int orderAt(std::size_t index, std::size_t count) { return static_cast<int>(index) - static_cast<int>(count); }

}  // namespace

void Screen::yieldOwnClasses(tiled::Layout& layout) const {
  for (const auto& [name, maker] : impl_->options.kinds.makers_) layout.yieldClass(name.substr(0, name.find('[')));
  if (!impl_->compiled) return;
  // The class was generated for what its objects were then.
  std::set<std::string> own;
  for (const tiled::WidgetData& data : impl_->compiled->widgets) {
    if (!tiled::yieldsToOwnClass(data.kind)) own.insert(data.className);
  }
  for (const std::string& name : own) layout.yieldClass(name);
}

void Screen::build(tiled::Layout layout) {
  Impl& self = *impl_;
  yieldOwnClasses(layout);
  if (self.file) self.compiled = layout;
  std::optional<tiled::Layout> saved = self.file ? self.file->takeNews() : std::nullopt;
  apply(std::move(saved ? *saved : layout));
  self.reportOutdated(scene());
}

// The class's members need their widgets, even those that the file has lost or that are parts of a row.
Ref<Widget> Screen::widgetForMember(int id) {
  Impl& self = *impl_;
  const std::vector<tiled::WidgetData>& all = self.compiled ? self.compiled->widgets : self.layout.widgets;
  if (!self.compiled && widget(id)) return widget(id);
  const auto data = std::ranges::find(all, id, &tiled::WidgetData::id);
  if (data == all.end()) return widget(id);
  Ref<Widget>& made = self.widgets[keyOf(*data)];
  if (!made) made = kinds().make(unusedWidgets(), *data);
  return self.byId[id] = made;
}

Ref<Widget> Screen::makeStandIn(Node& parent, int id) {
  const std::vector<tiled::WidgetData>& all = impl_->compiled ? impl_->compiled->widgets : layout().widgets;
  const auto data = std::ranges::find(all, id, &tiled::WidgetData::id);
  return data != all.end() ? kinds().make(parent, *data) : Ref<Widget>();
}

Node& Screen::unusedWidgets() {
  if (!impl_->unusedWidgets) {
    impl_->unusedWidgets = add();
    impl_->unusedWidgets->setVisible(false);
  }
  return *impl_->unusedWidgets;
}

void Screen::apply(tiled::Layout next) {
  Impl& self = *impl_;
  yieldOwnClasses(next);
  const tiled::Layout before = std::exchange(self.layout, std::move(next));
  self.groups = self.layout.groups();
  makeWidgets(before);
  fillContainers();
  placeWidgets();
  takeProperties(before.properties);
}

void Screen::makeWidgets(const tiled::Layout& before) {
  Impl& self = *impl_;
  std::set<WidgetKey> gone;
  for (const tiled::WidgetData& data : before.widgets) {
    if (!self.inRows.contains(data.id)) gone.insert(keyOf(data));
  }
  const std::map<int, std::size_t> scrolledBefore = std::exchange(self.contentOf, {});
  self.inRows.clear();
  for (std::size_t group = 0; group < self.groups.size(); ++group) {
    for (const std::size_t index : membersOf(self.groups[group])) {
      const int id = self.layout.widgets[index].id;
      if (self.groups[group].isRow) self.inRows.insert(id);
      if (!self.groups[group].isRow) self.contentOf[id] = group;
    }
  }

  for (std::size_t index = 0; index < self.layout.widgets.size(); ++index) {
    const tiled::WidgetData& data = self.layout.widgets[index];
    if (self.inRows.contains(data.id)) continue;
    const auto [entry, isNew] = self.widgets.try_emplace(keyOf(data));
    if (isNew) entry->second = kinds().make(*this, data);
    const Ref<Widget> made = self.byId[data.id] = entry->second;
    const bool returns = gone.erase(entry->first) == 0 && !isNew;
    if (returns || (scrolledBefore.contains(data.id) && !self.contentOf.contains(data.id))) made->setParent(*this);
    if (made) made->takeData(data);
    if (made->parent() == this) made->setOrder(orderAt(index, self.layout.widgets.size()));
  }
  for (const WidgetKey& key : gone) self.widgets[key]->setParent(unusedWidgets());
}

void Screen::fillContainers() {
  const Impl& self = *impl_;
  for (const tiled::WidgetGroup& group : self.groups) {
    if (group.isRow) continue;
    const Ref<ScrollArea> area = widget(self.layout.widgets[group.owner].id).as<ScrollArea>();
    Node& home = area ? *area->content() : unusedWidgets();
    const std::vector<std::size_t> members = membersOf(group);
    for (std::size_t place = 0; place < members.size(); ++place) {
      const Ref<Widget> member = widget(self.layout.widgets[members[place]].id);
      if (member->parent() != &home) member->setParent(home);
      member->setOrder(orderAt(place, members.size()));
    }
  }
  for (const tiled::WidgetData& data : self.layout.widgets) {
    if (!tiled::yieldsToOwnClass(data.kind) || self.inRows.contains(data.id)) continue;
    giveRowPrototype(*widget(data.id));
  }
}

void Screen::giveRowPrototype(Widget& widget) const {
  auto* list = dynamic_cast<List*>(&widget);
  if (list == nullptr) return;
  std::vector<tiled::WidgetData> prototype;
  for (const tiled::WidgetGroup& group : impl_->groups) {
    if (!group.isRow || layout().widgets[group.root].id != list->data().groupId()) continue;
    for (const std::size_t index : membersOf(group)) prototype.push_back(layout().widgets[index]);
  }
  list->setPrototype(std::move(prototype));
}

Rect Screen::Impl::placeOf(const tiled::WidgetData& data) const {
  const auto scrolled = contentOf.find(data.id);
  if (scrolled == contentOf.end()) return data.anchor.apply(data.box, placedSize - layout.size);
  const tiled::WidgetGroup& group = groups[scrolled->second];
  const tiled::WidgetData& area = layout.widgets[group.owner];
  return data.boxInGroup(layout.widgets[group.root].box.low(), placeOf(area).size() - area.box.size());
}

void Screen::placeWidgets() {
  Impl& self = *impl_;
  self.placedSize = size();
  for (const auto& [key, each] : self.widgets) {
    if (each) each->takePlace(self.placeOf(each->data()));
  }
  for (const tiled::WidgetGroup& group : self.groups) {
    const Ref<ScrollArea> area = widget(self.layout.widgets[group.owner].id).as<ScrollArea>();
    if (area && !group.isRow) area->setContentSize(widget(self.layout.widgets[group.root].id)->size());
  }
}

void Screen::takeProperties(const tiled::Properties& before) {
  const tiled::Properties& now = layout().properties;
  const auto differs = [&](const char* name) { return now[name] != before[name]; };
  if (differs("navigation")) setNavigation(now["navigation"].flag(true));
  if (differs("wrapAround")) setWrapsAround(now["wrapAround"].flag());
  if (differs("modalInput")) setModal(now["modalInput"].flag());
  if (differs("firstFocus")) impl_->focus->setNear(widget(now["firstFocus"].integer()));
}

}  // namespace butai::ui
