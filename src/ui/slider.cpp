#include "butai/ui/slider.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/text.hpp"
#include "butai/scene/audio.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/ui/scroll_area.hpp"
#include "ui/ancestors.hpp"
#include "ui/look.hpp"
#include "ui/scroll_axis.hpp"

namespace butai::ui {

struct Slider::Impl {
  [[nodiscard]] Vec2 knobSize(Vec2 box) const {
    const float thickness = std::min(box[1 - along], box[along]);
    if (!knob || knob.source().empty()) return Vec2(std::round(thickness * 0.7F));
    return knob.source().size() * (thickness / knob.source().size()[1 - along]);
  }

  /// Where the knob's middle is for a fraction. It stays inside the box.
  [[nodiscard]] Vec2 pointAt(float share, Vec2 box) const {
    const float margin = std::max(knobSize(box)[along], knob ? 0 : std::min(box.x, box.y)) / 2;
    Vec2 point = box / 2.0F;
    point[along] = margin + ((box[along] - (2 * margin)) * (sign > 0 ? share : 1 - share));
    return point;
  }

  float value = 0, minimum = 0, maximum = 1, step = 0;
  int along = 0;  ///< The axis of the track.
  int sign = 1;   ///< Which way along it the value grows.
  bool grabbed = false;
  Picture fill, knob;
  detail::Handlers<float> handlers;
};

Slider::Slider(Scene& scene, tiled::WidgetData data) : Widget(scene, std::move(data)), impl_(std::make_unique<Impl>()) {
  takeProperties({});
  makeInteractive();
  onPointer([this](const PointerEvent& event) { followDrag(event); });
  onWheel([this](const WheelEvent& event) {
    // A page of options must not change as it scrolls by.
    if (!enabled() || ancestorOf<ScrollArea>(*this) != nullptr) return false;
    nudge(event.amount.x + event.amount.y);
    return true;
  });
}

Slider::~Slider() = default;

float Slider::value() const { return impl_->value; }
float Slider::minimum() const { return impl_->minimum; }
float Slider::maximum() const { return impl_->maximum; }
float Slider::step() const { return impl_->step; }
float Slider::fraction() const { return maximum() > minimum() ? (value() - minimum()) / (maximum() - minimum()) : 0; }
void Slider::onChange(std::function<void(float)> handler) { impl_->handlers.add(*this, std::move(handler)); }

void Slider::setValue(float value) {
  if (std::isnan(value)) return;
  // The maximum can be reached even if it is not on a step.
  if (step() > 0 && value < maximum()) value = minimum() + (std::round((value - minimum()) / step()) * step());
  impl_->value = std::clamp(value, minimum(), maximum());
}

void Slider::setRange(float lowest, float highest) {
  if (!std::isfinite(highest - lowest)) return;
  impl_->minimum = lowest;
  impl_->maximum = std::max(lowest, highest);
  setValue(value());
}

void Slider::setStep(float step) {
  impl_->step = step > 0 && std::isfinite(step) ? step : 0;
  setValue(value());
}

void Slider::changed(const tiled::WidgetData& before) { takeProperties(before.properties); }

void Slider::takeProperties(const tiled::Properties& before) {
  const tiled::Properties& now = properties();
  const auto differs = [&](const char* name) { return now[name] != before[name]; };
  if (differs("minimum") || differs("maximum")) setRange(now["minimum"].number(), now["maximum"].number(1));
  if (differs("step")) setStep(now["step"].number());
  if (differs("value")) setValue(now["value"].number());
  const std::string direction = lowerAscii(now["direction"].text());
  impl_->along = direction == "up" || direction == "down" ? 1 : 0;
  impl_->sign = direction == "up" || direction == "left" ? -1 : 1;
  impl_->fill = pictureOfPart(*this, "fill");
  impl_->knob = pictureOfPart(*this, "knob");
}

void Slider::choose(float value) {
  const float before = impl_->value;
  setValue(value);
  if (impl_->value != before) impl_->handlers.call(*this, impl_->value);
}

void Slider::nudge(float steps) {
  constexpr float kStepsInRange = 20;
  const float stride = step() > 0 ? step() : (maximum() - minimum()) / kStepsInRange;
  if (steps == 0 || !(stride > 0) || value() == (steps > 0 ? maximum() : minimum())) return;
  playMenuSound(MenuSound::Move);
  // To the next mark, so that no rounding builds up.
  const float place = (value() - minimum()) / stride;
  const float next = steps > 0 ? std::floor(place + 1.01F) : std::ceil(place - 1.01F);
  choose(minimum() + (step() > 0 ? next * stride : (maximum() - minimum()) * (next / kStepsInRange)));
}

bool Slider::navigate(IVec2 direction) {
  nudge(static_cast<float>(direction[impl_->along] * impl_->sign));
  return direction[impl_->along] != 0;
}

Node* Slider::claimDrag(Vec2 from, const PointerEvent& drag) {
  const Vec2 moved = glm::abs(screenToLocal(drag.position) - screenToLocal(from));
  impl_->grabbed |= enabled() && isDrag(from, drag.position) && moved[impl_->along] > moved[1 - impl_->along];
  return impl_->grabbed ? this : nullptr;
}

void Slider::followDrag(const PointerEvent& event) {
  using Type = PointerEvent::Type;
  Impl& self = *impl_;
  // A finger may have come to scroll.
  if (event.type == Type::Down) self.grabbed = event.pointer == 0 || ancestorOf<ScrollArea>(*this) == nullptr;
  const bool moves =
      event.type == Type::Click || (self.grabbed && (event.type == Type::Down || event.type == Type::Drag));
  const float start = self.pointAt(0, size())[self.along];
  const float length = self.pointAt(1, size())[self.along] - start;
  if (!moves || !enabled() || length == 0) return;
  choose(std::lerp(minimum(), maximum(), (screenToLocal(event.position)[self.along] - start) / length));
}

void Slider::draw(Canvas& canvas) {
  const Impl& self = *impl_;
  if (lit()) canvas.drawRect({.tint = kHoverWash}, localBounds());
  Canvas shaded = canvas;
  if (!enabled()) shaded.tint = canvas.tint * kDisabledShade;
  const Vec2 middle = self.pointAt(fraction(), size());
  const Vec2 knob = self.knobSize(size());
  const float radius = std::max(1.0F, std::round(std::min(size().x, size().y) / 10));
  const auto trackTo = [&](Vec2 end) {
    const Vec2 start = self.pointAt(0, size());
    return Rect::between(glm::min(start, end) - radius, glm::max(start, end) + radius);
  };

  drawSkin(shaded, *this, picture(), localBounds());
  if (!picture())
    drawRounded(shaded, trackTo(self.pointAt(1, size())), radius, properties()["backColor"].color(kTrackColor));
  if (self.fill && !localBounds().empty()) {
    Vec2 low(0);
    Vec2 high(1);
    (self.sign > 0 ? high : low)[self.along] = middle[self.along] / size()[self.along];
    self.fill.draw(shaded, localBounds(),
                   {.tint = properties()["color"].color(),
                    .border = borderOf(*this, self.fill).value_or(Insets{}),
                    .part = Rect::between(low, high)});
  } else if (!picture()) {
    drawRounded(shaded, trackTo(middle), radius, properties()["color"].color(kAccentColor));
  }
  const Rect knobBox = Rect::between(middle - knob / 2.0F, middle + knob / 2.0F);
  const Color knobTint = pointerDown() && enabled() ? Color{0.85F, 0.85F, 0.85F, 1} : Color{};
  self.knob.draw(shaded, knobBox, {.tint = knobTint});
  if (!self.knob) drawRounded(shaded, knobBox, knob.x, knobTint);
  if (focused()) drawFocus(canvas, localBounds());
}

void Slider::removed() {
  impl_->handlers.clear();
  Widget::removed();
}

}  // namespace butai::ui
