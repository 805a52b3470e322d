#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"

namespace butai::ui {

WidgetKinds& WidgetKinds::add(std::string className, Maker maker) {
  makers_.insert_or_assign(std::move(className), std::move(maker));
  return *this;
}

Ref<Widget> WidgetKinds::make(Node& parent, const tiled::WidgetData& data) const {
  for (const std::string& name :
       {data.className + '[' + data.variant + ']', data.className, std::string(tiled::nameOf(data.kind))}) {
    const auto found = makers_.find(name);
    if (found == makers_.end() || !found->second) continue;
    if (Ref<Widget> made = found->second(parent, data)) return made;
  }
  switch (data.kind) {
    case tiled::WidgetKind::Image:
      return parent.add<Image>(data);
    case tiled::WidgetKind::Text:
      return parent.add<Text>(data);
    case tiled::WidgetKind::Frame:
      return parent.add<Frame>(data);
    case tiled::WidgetKind::Button:
      return parent.add<Button>(data);
    case tiled::WidgetKind::Gauge:
      return parent.add<Gauge>(data);
    case tiled::WidgetKind::Character:
      return parent.add<Character>(data);
    case tiled::WidgetKind::Particles:
      return parent.add<Particles>(data);
    default:
      return parent.add<Area>(data);
  }
}

}  // namespace butai::ui
