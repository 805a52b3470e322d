// A List has the screen's focus as a whole, and a cursor of its own, which outlasts the rows that come and go.

#include <algorithm>
#include <cmath>

#include "butai/scene/audio.hpp"
#include "butai/ui/list.hpp"
#include "ui/list_impl.hpp"
#include "ui/scroll_axis.hpp"

namespace butai::ui {

std::optional<std::size_t> List::selected() const { return impl_->selected; }

void List::onSelect(std::function<void(std::size_t)> handler) { impl_->selectHandlers.add(*this, std::move(handler)); }

void List::onActivate(std::function<void(std::size_t)> handler) {
  impl_->activateHandlers.add(*this, std::move(handler));
}

void List::setSelected(std::optional<std::size_t> index) {
  impl_->selected = index && count() > 0 ? std::optional(std::min(*index, count() - 1)) : std::nullopt;
  revealSelected(false);
  showCursor();
}

void List::revealSelected(bool animated) {
  const Impl& self = *impl_;
  if (!self.selected) return;
  const int across = 1 - self.along;
  axis(self.along).reveal(self.startOf(*self.selected), self.itemSize[self.along]);
  axis(across).reveal(static_cast<double>(*self.selected % self.perLine) * self.pitch[across], self.itemSize[across]);
  // An animation over more than a view would only make rows that nobody can read.
  if (animated && std::abs(axis(self.along).target() - axis(self.along).offset()) <= axis(self.along).view()) return;
  for (int i = 0; i < 2; ++i) axis(i).jumpTo(axis(i).target());
  placeRows();
}

void List::showCursor() {
  const Impl& self = *impl_;
  // By index and through a handle, since a handler of the focus may change the rows.
  for (std::size_t done = 0; done < self.shown.size();) {
    const Ref<Row> each = self.shown[done++].row;
    const bool isSelected = each->index() == self.selected;
    each->setOrder(isSelected ? 1 : 0);
    each->showCursor(isSelected, focused(), self.place, confirming());
  }
}

void List::moveCursor(std::size_t index, bool aloud) {
  const bool moves = std::exchange(impl_->selected, index) != index;
  showCursor();
  if (moves && aloud) playMenuSound(MenuSound::Move);
  if (moves) impl_->selectHandlers.call(*this, index);
}

void List::keepCursorOnAnItem() {
  if (count() == 0) {
    impl_->selected.reset();
  } else if (selected() >= count()) {
    moveCursor(count() - 1, false);
  } else if (!selected() && focused()) {
    const double line = std::ceil(axis(impl_->along).target() / impl_->pitch[impl_->along]);
    moveCursor(std::min(static_cast<std::size_t>(line) * impl_->perLine, count() - 1), false);
  }
}

void List::focusChanged() {
  keepCursorOnAnItem();
  showCursor();
}

void List::pointAt(std::size_t index, std::size_t place, bool byHovering) {
  if (index >= count() || (byHovering && !(focused() && properties()["hoverSelects"].flag(true)))) return;
  impl_->place = place;
  moveCursor(index, byHovering);
}

bool List::navigate(IVec2 direction) {
  Impl& self = *impl_;
  if (!self.selected) {
    keepCursorOnAnItem();
    return self.selected.has_value();
  }
  const std::size_t from = *self.selected;
  const bool sideways = direction[self.along] == 0;
  if (sideways && !self.isGrid) {
    revealSelected(false);
    const Ref<Row> current = row(from);
    return current && current->navigateAt(self.place, direction);
  }

  const bool backward = direction.x + direction.y < 0;
  const std::size_t column = from % self.perLine;
  const std::size_t lineStart = from - column;
  const std::size_t lastLineStart = (self.lineCount() - 1) * self.perLine;
  const std::size_t last = count() - 1;
  const bool atEdge = sideways ? (backward ? column == 0 : column + 1 == self.perLine || from == last)
                               : lineStart == (backward ? 0 : lastLineStart);
  const std::size_t stride = sideways ? 1 : self.perLine;
  std::size_t to = backward ? from - stride : from + stride;
  if (atEdge) {
    if (!properties()["loop"].flag()) return false;
    const MenuControl arrow = direction.x != 0 ? (backward ? MenuControl::Left : MenuControl::Right)
                                               : (backward ? MenuControl::Up : MenuControl::Down);
    if (!menuPressed(arrow)) return true;  // A held arrow stops at the end.
    to = sideways ? lineStart + (backward ? self.perLine - 1 : 0) : column + (backward ? lastLineStart : 0);
  }
  moveCursor(std::min(to, last), true);
  revealSelected(true);
  return true;
}

void List::turnPage(int pages) {
  const Impl& self = *impl_;
  if (!self.selected) return;
  const double lines = std::max(std::floor(axis(self.along).view() / self.pitch[self.along]), 1.0);
  const std::size_t items = static_cast<std::size_t>(lines) * self.perLine;
  const std::size_t from = *self.selected;
  axis(self.along).jumpTo(axis(self.along).target() + (pages * lines * self.pitch[self.along]));
  moveCursor(pages < 0 ? from - std::min(from, items) : std::min(from + items, count() - 1), true);
  revealSelected(false);
}

void List::activate() {
  revealSelected(false);
  if (const Ref<Row> current = selected() ? row(*selected()) : Ref<Row>()) current->activateAt(impl_->place);
}

void List::activateItem(std::size_t index) {
  if (index < count()) impl_->activateHandlers.call(*this, index);
}

}  // namespace butai::ui
