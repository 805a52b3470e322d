#include <algorithm>
#include <cmath>

#include "butai/core/internal/text.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "butai/ui/widgets.hpp"
#include "ui/look.hpp"

namespace butai::ui {
namespace {

constexpr float kSwitchAspect = 1.8F;
constexpr double kSwitchSeconds = 0.12;

void drawCheckMark(Canvas& canvas, const Rect& box, bool on, Color accent) {
  const float radius = box.width / 6;
  drawRounded(canvas, box, radius, on ? accent : kRimColor);
  if (!on) return drawRounded(canvas, inset(box, std::max(1.0F, box.width / 12)), radius / 2, kPanelColor.withAlpha(1));
  const auto at = [&](float x, float y) { return box.low() + Vec2(x, y) * box.size(); };
  drawConvex(canvas, {at(0.16F, 0.53F), at(0.26F, 0.43F), at(0.51F, 0.68F), at(0.41F, 0.78F)}, {});
  drawConvex(canvas, {at(0.31F, 0.68F), at(0.75F, 0.24F), at(0.85F, 0.34F), at(0.41F, 0.78F)}, {});
}

/// `share` runs from 0, off, to 1.
void drawSwitch(Canvas& canvas, const Rect& box, float share, Color accent) {
  drawRounded(canvas, box, box.height, kTrackColor);
  drawRounded(canvas, box, box.height, accent.withAlpha(accent.a * share));
  const Rect knob{box.x + ((box.width - box.height) * share), box.y, box.height, box.height};
  drawRounded(canvas, inset(knob, box.height / 8), box.height, {});
}

}  // namespace

struct Toggle::Impl {
  bool on = false;
  bool isSwitch = false;
  float shownOn = 0;  ///< Follows `on`, for a switch's knob.
  Picture onPicture;
  detail::Handlers<bool> handlers;
};

Toggle::Toggle(Scene& scene, tiled::WidgetData data)
    : Button(scene, std::move(data), false), impl_(std::make_unique<Impl>()) {
  impl_->on = properties()["on"].flag();
  Toggle::changed(this->data());
  onClick([this] { turn(!isOn() || !properties()["group"].text().empty(), true); });
  onUpdate([this](Seconds /*elapsed*/) {
    const auto reach = static_cast<float>(this->scene().unscaledElapsed() / kSwitchSeconds);
    impl_->shownOn = std::clamp(impl_->shownOn + (isOn() ? reach : -reach), 0.0F, 1.0F);
  });
}

Toggle::~Toggle() = default;

bool Toggle::isOn() const { return impl_->on; }
void Toggle::onChange(std::function<void(bool)> handler) { impl_->handlers.add(*this, std::move(handler)); }

void Toggle::setOn(bool on) { turn(on, false); }

void Toggle::turn(bool on, bool tells) {
  if (std::exchange(impl_->on, on) == on) return;
  if (!tells) impl_->shownOn = on ? 1 : 0;
  const std::string_view group = properties()["group"].text();
  if (on && !group.empty() && parent() != nullptr) {
    for (const Ref<Node>& sibling : parent()->children()) {
      Toggle* other = sibling.as<Toggle>().get();
      if (other != nullptr && other != this && other->properties()["group"].text() == group) other->turn(false, tells);
    }
  }
  if (tells) impl_->handlers.call(*this, on);
}

void Toggle::changed(const tiled::WidgetData& before) {
  Button::changed(before);
  impl_->onPicture = pictureOfPart(*this, "on");
  impl_->isSwitch = lowerAscii(properties()["style"].text()) == "switch";
  if (properties()["on"] != before.properties["on"]) setOn(properties()["on"].flag());
  impl_->shownOn = isOn() ? 1 : 0;
  Toggle::resized();
}

Rect Toggle::markBox() const {
  const Vec2 art = (picture() ? picture() : impl_->onPicture).source().size();
  const bool hasArt = art.x > 0 && art.y > 0;
  const float aspect = hasArt ? art.x / art.y : impl_->isSwitch ? kSwitchAspect : 1;
  // A box with no room for a caption is all mark.
  const bool hasRoom = size().x > size().y * (aspect + 1);
  const float height = std::min(hasRoom && !hasArt ? std::round(size().y * 0.66F) : size().y, size().x / aspect);
  const float margin = std::round((size().y - height) / 2);
  return {hasRoom ? margin : std::round((size().x - (height * aspect)) / 2), margin, height * aspect, height};
}

void Toggle::resized() {
  const Rect mark = markBox();
  setIndent(std::round(mark.high().x + (mark.height * 0.4F)));
}

void Toggle::draw(Canvas& canvas) {
  const State shown = state();
  if (shown == State::Hovered) canvas.drawRect({.tint = kHoverWash}, localBounds());
  Canvas shaded = canvas;
  shaded.tint = canvas.tint * (shown == State::Disabled  ? kDisabledShade
                               : shown == State::Pressed ? kPressedShade
                                                         : Color{});
  const Color accent = properties()["color"].color(kAccentColor);
  if (picture() || impl_->onPicture) {
    (isOn() ? impl_->onPicture : picture()).draw(shaded, markBox(), {.tint = properties()["color"].color()});
  } else if (impl_->isSwitch) {
    drawSwitch(shaded, markBox(), impl_->shownOn, accent);
  } else {
    (properties()["group"].text().empty() ? drawCheckMark : drawRadioMark)(shaded, markBox(), isOn(), accent);
  }
  if (focused()) drawFocus(canvas, localBounds());
}

void Toggle::removed() {
  impl_->handlers.clear();
  Button::removed();
}

}  // namespace butai::ui
