#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"

namespace butai::ui {

WidgetKinds::WidgetKinds() = default;
WidgetKinds::WidgetKinds(const WidgetKinds& other) = default;
WidgetKinds::WidgetKinds(WidgetKinds&& other) noexcept = default;
WidgetKinds& WidgetKinds::operator=(const WidgetKinds& other) = default;
WidgetKinds& WidgetKinds::operator=(WidgetKinds&& other) noexcept = default;
WidgetKinds::~WidgetKinds() = default;

WidgetKinds& WidgetKinds::add(std::string className, Maker maker) {
  makers_.insert_or_assign(std::move(className), std::move(maker));
  return *this;
}

Ref<Widget> WidgetKinds::make(Node& parent, const tiled::WidgetData& data) const {
  const std::string kind(tiled::nameOf(data.kind));
  for (const std::string& name :
       {data.className + '[' + data.variant + ']', data.className, kind + '#' + std::to_string(data.id), kind}) {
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
    case tiled::WidgetKind::Slider:
      return parent.add<Slider>(data);
    case tiled::WidgetKind::Toggle:
      return parent.add<Toggle>(data);
    case tiled::WidgetKind::Choice:
      return parent.add<Choice>(data);
    case tiled::WidgetKind::ScrollArea:
      return parent.add<ScrollArea>(data);
    case tiled::WidgetKind::List:
      return parent.add<List>(data);
    case tiled::WidgetKind::Grid:
      return parent.add<Grid>(data);
    case tiled::WidgetKind::Message:
      return parent.add<Message>(data);
    case tiled::WidgetKind::TextField:
      return parent.add<TextField>(data);
    default:
      return parent.add<Area>(data);
  }
}

}  // namespace butai::ui
