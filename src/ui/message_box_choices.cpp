#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "butai/ui/screen.hpp"
#include "ui/look.hpp"
#include "ui/message_box_impl.hpp"

namespace butai::ui {
namespace {

bool canPick(std::size_t index, std::size_t count, const ChooseOptions& options) {
  return index < count && std::ranges::find(options.disabled, index) == options.disabled.end();
}

Rect placeOf(const Widget& widget) { return Rect::between(widget.position(), widget.position() + widget.size()); }

}  // namespace

Reply Message::choose(const Choices& choices, const ChooseOptions& options) {
  return impl_->offer(choices.phrases, options);
}

Reply Message::Impl::offer(std::vector<Phrase> choices, const ChooseOptions& options) {
  if (!box->alive()) return {};
  Step step{.choices = std::move(choices), .options = options};
  const auto isOpen = [&](std::size_t index) { return canPick(index, step.choices.size(), options); };
  if (options.cancel && !isOpen(*options.cancel)) {
    box->scene().warn(
        {.code = ErrorCode::InvalidArgument, .cause = "ChooseOptions::cancel names no choice that can be picked"});
    step.options.cancel.reset();
  }
  std::size_t& first = step.options.firstFocus;
  if (!isOpen(first)) first = 0;
  while (first < step.choices.size() && !isOpen(first)) ++first;
  if (isOpen(first)) return enqueue(std::move(step));
  box->scene().warn({.code = ErrorCode::InvalidArgument, .cause = "choose was given no choice that can be picked"});
  return {};
}

bool Message::pick(std::size_t index) {
  if (!alive() || !impl_->offersChoices()) return false;
  const Impl::Step& step = impl_->steps.front();
  if (!canPick(index, step.choices.size(), step.options)) return false;
  impl_->record({.text = step.choices[index], .isChoice = true});
  impl_->voice.stop();
  impl_->finish(index);
  return true;
}

Ref<Widget> Message::Impl::choicePrototype() const {
  const int id = box->properties()["choice"].integer();
  const Screen* screen = id != 0 && id != box->data().id ? box->screen() : nullptr;
  return screen != nullptr ? screen->widget(id) : Ref<Widget>();
}

bool Message::Impl::matches(const Widget& prototype) const {
  return prototype.data() == shownPrototype && placeOf(prototype) == prototypePlace;
}

void Message::Impl::hideChoices() {
  if (!choiceArea) return;
  std::exchange(choiceArea, {})->remove();
  choiceButtons.clear();
  if (box->screen() != nullptr && !box->screen()->focus()) box->screen()->setFocus(*box);
}

void Message::Impl::showChoices() {
  if (choiceArea) choiceArea->remove();
  choiceButtons.clear();
  const Step& step = steps.front();
  const Ref<Widget> prototype = choicePrototype();
  const float em = label->options().size, gap = std::round(std::max(em / 4, kFocusWidth));
  shownPrototype = prototype ? prototype->data() : tiled::WidgetData{.kind = tiled::WidgetKind::Button};
  if (prototype) prototypePlace = placeOf(*prototype);
  const Color panel = prototype ? Color{0, 0, 0, 0} : panelColor();
  choiceArea = box->add<ScrollArea>(tiled::WidgetData{.properties = {{"color", panel}, {"padding", double{gap}}}});
  choiceArea->setVisible(!backlogArea);

  Vec2 size = prototype ? prototype->size() : Vec2(5 * em, std::round(1.7F * em));
  for (std::size_t i = 0; i < step.choices.size(); ++i) {
    const Ref<Button> button = choiceButtons.emplace_back(choiceArea->content()->add<Button>(shownPrototype));
    TextOptions options = prototype ? button->label()->options() : sideOptions();
    options.width = options.height = std::nullopt;
    options.markup = label->options().markup;
    options.shrink = true;
    if (!prototype) {
      options.align = Align::Center;
      options.verticalAlign = VerticalAlign::Middle;
    }
    button->label()->setOptions(options);
    button->label()->setPhrase(step.choices[i]);
    if (!prototype) size = glm::max(size, glm::ceil(button->label()->size() + Vec2(2 * em, em / 4)));
    button->setVisible(true);
    button->setEnabled(canPick(i, step.choices.size(), step.options));
    button->onClick([this, i] { box->pick(i); });
    button->onFocus([this, i](bool focused) {
      if (focused) focusedChoice = i;
    });
  }
  if (!prototype) size.x = std::min(size.x, room.width - (2 * gap));
  for (std::size_t i = 0; i < choiceButtons.size(); ++i) {
    choiceButtons[i]->setSize({});  // So that the label takes its box again.
    choiceButtons[i]->setSize(size);
    choiceButtons[i]->setPosition(Vec2(0, static_cast<float>(i) * (size.y + gap)));
  }

  // Around the prototype, or else next to the box. What does not fit scrolls.
  const Vec2 content(size.x, (static_cast<float>(choiceButtons.size()) * (size.y + gap)) - gap);
  const Rect within = prototype ? arrangedFor : room;
  const Vec2 whole(content.x + (2 * gap), std::min(content.y + (2 * gap), within.height));
  Vec2 corner(room.high().x - whole.x, room.y > box->size().y ? room.y : room.high().y - whole.y);
  if (prototype) corner = prototype->position() + ((size - whole) / 2.0F) - box->position();
  corner.y = std::max(std::min(corner.y, within.high().y - whole.y), within.y);
  choiceArea->setPosition(glm::round(corner));
  choiceArea->setSize(whole);
  choiceArea->setContentSize(content);
  if (hasFocus) keepFocus();
}

}  // namespace butai::ui
