#include "butai/ui/choice.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/text.hpp"
#include "butai/scene/audio.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/strings/strings.hpp"
#include "ui/look.hpp"

namespace butai::ui {
namespace {

/// One on each line, or with bars between them if there is only one line.
std::vector<std::string> optionsIn(std::string_view text) {
  text = trimmed(text);
  const char separator = text.find('\n') != std::string_view::npos ? '\n' : '|';
  std::vector<std::string> options;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    options.emplace_back(trimmed(text.substr(from, to - from)));
    from = to + 1;
  }
  return options;
}

}  // namespace

struct Choice::Impl {
  enum class Style : std::uint8_t { Arrows, Tabs, Radio, RadioRow };

  [[nodiscard]] bool isRadio() const { return style == Style::Radio || style == Style::RadioRow; }
  /// The axis that the options lie along.
  [[nodiscard]] int along() const { return style == Style::Radio ? 1 : 0; }

  [[nodiscard]] Rect cell(std::size_t index, Vec2 box) const {
    if (style == Style::Arrows) return Rect::between({arrowWidth(box), 0}, {box.x - arrowWidth(box), box.y});
    const float share = box[along()] / static_cast<float>(std::max<std::size_t>(options.size(), 1));
    Vec2 low(0);
    low[along()] = std::round(share * static_cast<float>(index));
    box[along()] = std::round(share * static_cast<float>(index + 1));
    return Rect::between(low, box);
  }
  [[nodiscard]] std::size_t cellAt(Vec2 point, Vec2 box) const {
    std::size_t index = 0;
    while (index + 1 < options.size() && point[along()] >= cell(index, box).high()[along()]) ++index;
    return index;
  }
  [[nodiscard]] static float arrowWidth(Vec2 box) { return std::min(box.y, box.x / 4); }
  [[nodiscard]] static Rect markIn(const Rect& cell) {
    return inset({cell.x, cell.y, cell.height, cell.height}, std::round(cell.height * 0.17F));
  }

  void drawArrow(Canvas canvas, Vec2 box, int step, bool works) const {
    const float side = arrowWidth(box);
    canvas.transform = canvas.transform *
                       Affine3::from(Affine::from({step > 0 ? box.x - (side / 2) : side / 2, box.y / 2}, 0, {step, 1}));
    canvas.tint.a *= works ? 1 : 0.3F;
    arrow.draw(canvas, Rect::between(Vec2(-side / 2), Vec2(side / 2)));
    const float reach = side / 5;
    if (!arrow) drawConvex(canvas, {{-reach * 0.7F, -reach}, {reach * 0.9F, 0}, {-reach * 0.7F, reach}}, {});
  }

  void drawOption(Canvas& canvas, const Choice& choice, std::size_t index) const {
    const Rect box = cell(index, choice.size());
    const bool on = index == selected;
    const Color accent = choice.properties()["color"].color(kAccentColor);
    if (choice.picture() || selectedPicture) {
      drawSkin(canvas, choice, on ? selectedPicture : choice.picture(), isRadio() ? markIn(box) : box);
    } else if (isRadio()) {
      drawRadioMark(canvas, markIn(box), on, accent);
    } else {
      canvas.drawRect({.tint = on ? kButtonColor : kWellColor}, box);
      const float line = on ? 3 : 1;
      canvas.drawRect({.tint = on ? accent : kEdgeColor}, {box.x, box.high().y - line, box.width, line});
    }
  }

  Style style = Style::Arrows;
  std::vector<std::string> options;
  std::vector<Ref<butai::Text>> labels;
  std::size_t selected = 0;
  std::size_t cursor = 0;  ///< Radio buttons are passed over without being chosen.
  Picture selectedPicture, arrow;
  std::vector<PhraseSubscription> subscriptions;
  detail::Handlers<std::size_t> handlers;
};

Choice::Choice(Scene& scene, tiled::WidgetData data) : Widget(scene, std::move(data)), impl_(std::make_unique<Impl>()) {
  takeLook();
  followOptions();
  setSelected(static_cast<std::size_t>(std::max(properties()["selected"].integer(), 0)));
  makeInteractive();
  onPointer([this](const PointerEvent& event) {
    if (event.type == PointerEvent::Type::Click && enabled()) clickAt(screenToLocal(event.position));
  });
  onUpdate([this](Seconds /*elapsed*/) { followFrame(); });
}

Choice::~Choice() = default;

const std::vector<std::string>& Choice::options() const { return impl_->options; }
std::size_t Choice::selected() const { return impl_->selected; }
void Choice::onChange(std::function<void(std::size_t)> handler) { impl_->handlers.add(*this, std::move(handler)); }
void Choice::resized() { makeLabels(); }
void Choice::enabledChanged() { makeLabels(); }
void Choice::focusChanged() { impl_->cursor = selected(); }

void Choice::setOptions(const Choices& options) {
  Impl& self = *impl_;
  self.subscriptions.clear();
  self.options.assign(options.phrases.size(), {});
  for (std::size_t i = 0; i < options.phrases.size(); ++i) {
    const auto show = [this, i](const std::string& line) {
      impl_->options[i] = line;
      if (i < impl_->labels.size()) impl_->labels[i]->setText(line);
    };
    self.subscriptions.push_back(scene().strings().follow(options.phrases[i], properties()["markup"].flag(), show));
  }
  makeLabels();
}

void Choice::setSelected(std::size_t index) {
  Impl& self = *impl_;
  self.cursor = self.selected = std::min(index, std::max<std::size_t>(self.options.size(), 1) - 1);
  for (std::size_t i = 0; i < self.labels.size(); ++i) {
    self.labels[i]->setVisible(self.style != Impl::Style::Arrows || i == self.selected);
  }
}

void Choice::changed(const tiled::WidgetData& before) {
  const auto differs = [&](const char* name) { return properties()[name] != before.properties[name]; };
  takeLook();
  differs("options") || differs("optionsKey") ? followOptions() : makeLabels();
  if (differs("selected")) setSelected(static_cast<std::size_t>(std::max(properties()["selected"].integer(), 0)));
}

void Choice::takeLook() {
  using enum Impl::Style;
  const std::string style = lowerAscii(properties()["style"].text());
  impl_->style = style == "tabs" ? Tabs : style == "radio" ? Radio : style == "radiorow" ? RadioRow : Arrows;
  impl_->selectedPicture = pictureOfPart(*this, "selected");
  impl_->arrow = pictureOfPart(*this, "arrow");
}

void Choice::followOptions() {
  const Phrase phrase{.key = std::string(properties()["optionsKey"].text()),
                      .fallback = std::string(properties()["options"].text())};
  const auto show = [this](const std::string& all) {
    impl_->options = optionsIn(all);
    makeLabels();
  };
  impl_->subscriptions = {scene().strings().follow(phrase, properties()["markup"].flag(), show)};
}

void Choice::makeLabels() {
  Impl& self = *impl_;
  for (const Ref<butai::Text>& label : std::exchange(self.labels, {})) label->remove();
  tiled::WidgetData look = data();
  for (std::size_t i = 0; i < self.options.size(); ++i) {
    look.box = self.cell(i, size());
    if (self.isRadio())
      look.box = Rect::between(look.box.low() + Vec2(std::round(look.box.height * 1.1F), 0), look.box.high());
    if (self.style == Impl::Style::Tabs) {
      const Vec2 margin(std::round(std::min(look.box.height, look.box.width / 2) / 4), 0);
      look.box = Rect::between(look.box.low() + margin, look.box.high() - margin);
    }
    TextOptions options = labelOptions(look, look.box.size(), !self.isRadio());
    options.shrink = true;
    const Ref<butai::Text>& label = self.labels.emplace_back(add<butai::Text>(self.options[i], options));
    label->setPosition(look.box.low());
    label->setOpacity(enabled() ? 1 : kDisabledShade.a);
  }
  setSelected(selected());
}

void Choice::choose(std::size_t index, MenuSound sound) {
  if (index == selected() || index >= options().size()) return;
  setSelected(index);
  playMenuSound(sound);
  impl_->handlers.call(*this, index);
}

void Choice::chooseNeighbour(int step, bool loops) {
  const std::size_t count = options().size();
  const bool atEnd = step < 0 ? selected() == 0 : selected() + 1 >= count;
  if (count > 0 && (loops || !atEnd)) choose((selected() + (step < 0 ? count - 1 : 1)) % count, MenuSound::Move);
}

void Choice::clickAt(Vec2 point) {
  if (impl_->style != Impl::Style::Arrows) return choose(impl_->cellAt(point, size()), MenuSound::Accept);
  chooseNeighbour(point.x < size().x / 2 ? -1 : 1, properties()["loop"].flag(true));
}

bool Choice::navigate(IVec2 direction) {
  Impl& self = *impl_;
  const int step = direction[self.along()];
  if (step == 0) return false;
  if (!self.isRadio()) {
    chooseNeighbour(step, properties()["loop"].flag(true));
    return true;
  }
  if (step < 0 ? self.cursor == 0 : self.cursor + 1 >= options().size()) return false;
  self.cursor = step < 0 ? self.cursor - 1 : self.cursor + 1;
  playMenuSound(MenuSound::Move);
  return true;
}

void Choice::activate() {
  if (impl_->isRadio()) choose(impl_->cursor, MenuSound::Accept);
  if (impl_->style == Impl::Style::Arrows) chooseNeighbour(1, true);
}

void Choice::followFrame() {
  const Input& input = scene().input();
  if (pointerOver() && input.mouseMotion() != Vec2(0)) {
    impl_->cursor = impl_->cellAt(screenToLocal(input.mousePosition()), size());
  }
  if (impl_->style != Impl::Style::Tabs || !enabled() || !(shownOpacity() > 0)) return;
  for (const MenuControl control : {MenuControl::PreviousTab, MenuControl::NextTab}) {
    if (!menuPressed(control)) continue;
    consumeMenuPress(control);
    chooseNeighbour(control == MenuControl::NextTab ? 1 : -1, properties()["loop"].flag(true));
  }
}

void Choice::draw(Canvas& canvas) {
  const Impl& self = *impl_;
  Canvas shaded = canvas;
  if (!enabled()) shaded.tint = canvas.tint * kDisabledShade;
  const bool hasArrows = self.style == Impl::Style::Arrows;
  if (hasArrows) {
    drawPanel(shaded, *this, picture(), kWellColor, {.border = borderOf(*this, picture()).value_or(Insets{})});
    const bool loops = options().size() > 1 && properties()["loop"].flag(true);
    self.drawArrow(shaded, size(), -1, loops || selected() > 0);
    self.drawArrow(shaded, size(), 1, loops || selected() + 1 < options().size());
  }
  for (std::size_t i = 0; !hasArrows && i < options().size(); ++i) self.drawOption(shaded, *this, i);
  if (lit()) canvas.drawRect({.tint = kHoverWash}, hasArrows ? localBounds() : self.cell(self.cursor, size()));
  if (focused())
    drawFocus(canvas, hasArrows ? localBounds() : self.cell(self.isRadio() ? self.cursor : selected(), size()));
}

void Choice::removed() {
  impl_->handlers.clear();
  impl_->subscriptions.clear();
  Widget::removed();
}

}  // namespace butai::ui
