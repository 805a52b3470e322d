#include "butai/ui/list.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/scoped_flag.hpp"
#include "ui/list_impl.hpp"
#include "ui/look.hpp"
#include "ui/scroll_axis.hpp"

namespace butai::ui {
namespace {

/// A button with the list's own font.
tiled::WidgetData plainRow(const tiled::Properties& ofList, bool isSquare) {
  tiled::WidgetData row{.kind = tiled::WidgetKind::Button, .box = {0, 0, 64, isSquare ? 64.0F : 40.0F}};
  row.properties = {{"font", ofList["font"]}, {"fontSize", 22}, {"shrink", true}};
  return row;
}

}  // namespace

Grid::Grid(Scene& scene, tiled::WidgetData data) : List(scene, std::move(data), true) {}

List::List(Scene& scene, tiled::WidgetData data) : List(scene, std::move(data), false) {}

List::List(Scene& scene, tiled::WidgetData data, bool isGrid)
    : ScrollArea(scene, std::move(data)), impl_(std::make_unique<Impl>()) {
  impl_->isGrid = isGrid;
  measure();
  onUpdate([this](Seconds /*elapsed*/) {
    if (std::ranges::any_of(impl_->shown, &Impl::Shown::stale)) placeRows();
    showCursor();
  });
}

List::~List() = default;

std::size_t List::count() const { return impl_->count; }
void List::scrolled() { placeRows(); }

void List::setRows(std::size_t count, std::function<void(Row&, std::size_t)> fill) {
  if (!alive()) return;
  impl_->fill = std::make_shared<decltype(fill)>(std::move(fill));
  setCount(count);
}

void List::setCount(std::size_t count) {
  impl_->count = count;
  measure();
  keepCursorOnAnItem();
}

void List::refresh() {
  for (Impl::Shown& each : impl_->shown) each.stale = true;
  placeRows();
}

Ref<Row> List::row(std::size_t index) const {
  const auto found = std::ranges::find(impl_->shown, index, [](const Impl::Shown& each) { return each.row->index(); });
  return found != impl_->shown.end() ? found->row : Ref<Row>();
}

void List::setPrototype(std::vector<tiled::WidgetData> widgets) {
  if (widgets == impl_->givenPrototype) return;
  impl_->givenPrototype = std::move(widgets);
  measure();
}

void List::changed(const tiled::WidgetData& before) {
  ScrollArea::changed(before);
  measure();
}

void List::resized() {
  ScrollArea::resized();
  measure();
}

void List::measure() {
  constexpr float kUsualSpacing = 4;
  constexpr float kLeastPitch = 4;  // A point or a line as the prototype must not make rows without end.
  constexpr float kMostInLine = 1024;
  Impl& self = *impl_;
  self.along = properties()["horizontal"].flag() ? 0 : 1;
  self.prototype = self.givenPrototype;
  if (self.prototype.empty()) self.prototype = {plainRow(properties(), self.isGrid || self.along == 0)};
  self.cursorPicture = pictureOfPart(*this, "cursor");

  const int across = 1 - self.along;
  const float spacing = properties()["spacing"].number(kUsualSpacing);
  const float room = viewport().size()[across];
  self.itemSize = self.prototype.front().box.size();
  if (!self.isGrid) self.itemSize[across] = std::max(room, 0.0F);
  self.pitch = glm::max(self.itemSize + spacing, kLeastPitch);
  const float asked = properties()["columns"].number();
  const float inLine = !self.isGrid ? 1 : asked >= 1 ? asked : (room + spacing) / self.pitch[across];
  self.perLine = inLine > 1 ? static_cast<std::size_t>(std::min(inLine, kMostInLine)) : 1;

  const double length = (static_cast<double>(self.lineCount()) * self.pitch[self.along]) - spacing;
  axis(self.along).setLengths(axis(self.along).view(), self.count > 0 ? length : 0);
  axis(across).setLengths(axis(across).view(), (static_cast<double>(self.perLine) * self.pitch[across]) - spacing);
  refresh();
}

// A row is never used for another item, so nothing that `fill` did to it can show on the wrong one. What `fill` itself
// asks of the list marks rows as stale, and is done in the next update.
void List::placeRows() {
  Impl& self = *impl_;
  const ScopedFlag placing(self.placing);
  if (placing.wasSet() || !alive()) return;
  const int along = self.along;
  const double offset = std::round(axis(along).offset());
  const auto firstOfLine = [&](double line) {
    return line < static_cast<double>(self.lineCount()) ? static_cast<std::size_t>(std::max(line, 0.0)) * self.perLine
                                                        : self.count;
  };
  const std::size_t first = firstOfLine(std::floor(offset / self.pitch[along]));
  const std::size_t end = firstOfLine(std::ceil((offset + axis(along).view()) / self.pitch[along]));

  std::erase_if(self.shown, [&](const Impl::Shown& each) {
    const std::size_t index = each.row->index();
    const bool stays = each.row && index >= first && index < end && (!each.stale || each.row->isPressed());
    if (!stays) each.row->remove();
    return !stays;
  });
  for (std::size_t index = first; index < std::min(end, self.count) && alive(); ++index) {
    Ref<Row> placed = row(index);
    const bool isNew = !placed;
    if (isNew) {
      placed = content()->add<Row>(*this, index);
      placed->copy(self.prototype, self.itemSize);
      self.shown.push_back({placed});
    }
    Vec2 position(0);
    position[along] = static_cast<float>(self.startOf(index) - offset);
    position[1 - along] =
        (static_cast<float>(index % self.perLine) * self.pitch[1 - along]) - std::round(scroll()[1 - along]);
    placed->setPosition(position);
    if (const auto fill = self.fill; isNew && fill && *fill) (*fill)(*placed, index);
  }
  showCursor();
}

void List::removed() {
  impl_->shown.clear();
  impl_->fill.reset();
  impl_->selectHandlers.clear();
  impl_->activateHandlers.clear();
  ScrollArea::removed();
}

}  // namespace butai::ui
