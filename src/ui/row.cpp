#include <algorithm>

#include "butai/scene/audio.hpp"
#include "butai/ui/list.hpp"
#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"
#include "ui/list_impl.hpp"
#include "ui/look.hpp"

namespace butai::ui {

struct Row::Impl {
  Impl(List& owner, std::size_t item) : list(owner), index(item) {}

  Ref<List> list;
  std::size_t index;
  std::vector<Ref<Widget>> widgets;  ///< The base comes first.
  Ref<Widget> pad;                   ///< Takes the pointer behind a base that does not.
  bool selected = false;
  bool listFocused = false;
};

Row::Row(Scene& scene, List& list, std::size_t index) : Widget(scene, {}), impl_(std::make_unique<Impl>(list, index)) {}

Row::~Row() = default;

List& Row::list() const { return *impl_->list; }
std::size_t Row::index() const { return impl_->index; }
Ref<Widget> Row::base() const { return impl_->widgets.empty() ? Ref<Widget>() : impl_->widgets.front(); }

Ref<Widget> Row::widget(int id) const {
  const auto found = std::ranges::find(impl_->widgets, id, [](const Ref<Widget>& each) { return each->data().id; });
  return found != impl_->widgets.end() ? *found : Ref<Widget>();
}

void Row::setText(std::string_view text) { setPhrase(Wording(text).phrase); }

void Row::setPhrase(const Phrase& phrase) {
  for (const Ref<Widget>& each : impl_->widgets) {
    if (const Ref<Text> caption = each.as<Text>()) return caption->setPhrase(phrase);
  }
}

void Row::copy(const std::vector<tiled::WidgetData>& prototype, Vec2 size) {
  Screen* owner = screen();
  const Rect& drawn = prototype.front().box;
  setSize(size);
  for (tiled::WidgetData data : prototype) {
    data.box = impl_->widgets.empty() ? localBounds() : data.boxInGroup(drawn.low(), size - drawn.size());
    data.visible = data.visible || !prototype.front().visible;  // Prototypes may be kept on a hidden layer.
    const Ref<Widget> made = owner != nullptr ? owner->kinds().make(*this, data) : WidgetKinds().make(*this, data);
    made->setBlocksPointer(false);
    if (owner != nullptr) owner->giveRowPrototype(*made);
    impl_->widgets.push_back(made);
  }
  base()->setOrder(-1);  // The cursor is drawn between it and the parts.
  if (const Ref<Button> button = base().as<Button>()) {
    button->onClick([this] { list().activateItem(index()); });
  } else {
    impl_->pad = add<Widget>(tiled::WidgetData{.box = localBounds()});
    impl_->pad->setOrder(-2);
    impl_->pad->makeInteractive();
    impl_->pad->onClick([this] { activateItem(); });
  }
}

Ref<Widget> Row::standIn(int id) {
  if (screen() == nullptr) return {};
  const Ref<Node> hidden = add();
  hidden->setVisible(false);
  return screen()->makeStandIn(*hidden, id);
}

bool Row::isPressed() const {
  return (impl_->pad && impl_->pad->pointerDown()) ||
         std::ranges::any_of(impl_->widgets, [](const Ref<Widget>& each) { return each->pointerDown(); });
}

Widget* Row::stopAt(std::size_t place) const {
  Widget* found = nullptr;
  for (const Ref<Widget>& each : impl_->widgets) {
    if (!each || !each->visible() || !each->focusable()) continue;
    found = each.get();
    if (place-- == 0) break;
  }
  return found;
}

void Row::pointAt(const Widget& part, bool byHovering) {
  std::size_t place = 0;
  while (place < impl_->widgets.size() && stopAt(place) != &part) ++place;
  list().pointAt(index(), place < impl_->widgets.size() ? place : 0, byHovering);
}

void Row::showCursor(bool selected, bool focused, std::size_t place, bool confirming) {
  impl_->selected = selected;
  impl_->listFocused = focused;
  const Widget* active = selected && focused ? stopAt(place) : nullptr;
  for (const Ref<Widget>& each : impl_->widgets) {
    each->markFocus(&*each == active);
    each->confirming_ = confirming && &*each == active;
  }
}

bool Row::navigateAt(std::size_t& place, IVec2 direction) {
  Widget* active = stopAt(place);
  if (active == nullptr) return false;
  if (active->navigate(direction)) return true;
  while (place > 0 && stopAt(place - 1) == active) --place;  // The row before may have had more.
  const bool backward = direction.x + direction.y < 0;
  if (backward ? place == 0 : stopAt(place + 1) == active) return false;
  place = backward ? place - 1 : place + 1;
  playMenuSound(MenuSound::Move);
  return true;
}

void Row::activateAt(std::size_t place) {
  Widget* active = stopAt(place);
  active != nullptr ? active->activate() : activateItem();
}

void Row::activateItem() {
  if (!base()->enabled()) return;
  playMenuSound(MenuSound::Accept);
  list().activateItem(index());
}

void Row::draw(Canvas& canvas) {
  const Impl& self = *impl_;
  if (self.pad && self.pad->lit()) canvas.drawRect({.tint = kHoverWash}, localBounds());
  if (!self.selected) return;
  if (const Picture& cursor = list().impl_->cursorPicture) {
    drawSliced(canvas, cursor, localBounds(), Color{}.withAlpha(self.listFocused ? 1 : 0.5F));
  } else if (self.listFocused && stopAt(0) == nullptr) {
    drawFocus(canvas, localBounds());
  } else if (!base()->focused()) {
    drawEdge(canvas, localBounds(), 1, kFocusColor.withAlpha(0.6F));
  }
}

}  // namespace butai::ui
