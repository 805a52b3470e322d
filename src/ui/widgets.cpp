#include "butai/ui/widgets.hpp"

#include <algorithm>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "butai/tilemap/internal/text_options.hpp"
#include "ui/look.hpp"

namespace butai::ui {
namespace {

constexpr Color kGaugeColor = Color::rgb(0x58c878);

/// Text drawn as a plain rectangle wraps, unless it is a button's.
TextOptions captionOptions(const tiled::WidgetData& data, Vec2 box, bool centered) {
  TextOptions options = labelOptions(data, box, centered);
  if (!data.text) options.wrap = !centered && data.properties["wrap"].flag(true);
  return options;
}

/// An icon that lies within a button is part of that button.
bool decoratesAButton(const Widget& widget) {
  const Rect own = widget.worldBounds();
  bool within = false;
  widget.parent()->forEachChild([&](const Node& sibling) {
    if (!sibling.visible() || dynamic_cast<const Button*>(&sibling) == nullptr) return;
    const Rect box = sibling.worldBounds();
    within |=
        box != own && box.x <= own.x && box.y <= own.y && box.high().x >= own.high().x && box.high().y >= own.high().y;
  });
  return within;
}

bool hidesWhatIsBehind(const Widget& widget, float alpha) {
  return alpha * widget.shownOpacity() >= 0.5F && !decoratesAButton(widget);
}

}  // namespace

Image::Image(Scene& scene, tiled::WidgetData data) : Widget(scene, std::move(data)) {
  setBlocksPointer(true);
  if (properties()["touchBinding"].text().empty()) return;
  onUpdate([this](Seconds) {
    if (!(shownOpacity() > 0)) return;
    // A thumb is not exact, so the button reaches beyond its picture.
    const Vec2 margin = size() / 8.0F;
    this->scene().input().bindTouchArea(properties()["touchBinding"].text(),
                                        Rect::between(localToScreen(-margin), localToScreen(size() + margin)));
  });
}

bool Image::covers(Vec2 point) const { return hidesWhatIsBehind(*this, picture().alphaAt(point, localBounds())); }

void Image::draw(Canvas& canvas) { picture().draw(canvas, localBounds()); }

Frame::Frame(Scene& scene, tiled::WidgetData data) : Widget(scene, std::move(data)) { setBlocksPointer(true); }

bool Frame::covers(Vec2 point) const {
  const float tint = properties()["color"].color(picture() ? Color{} : kPanelColor).a;
  return hidesWhatIsBehind(*this, tint * (picture() ? picture().alphaAt(point, localBounds(), frameBorder(*this)) : 1));
}

void Frame::draw(Canvas& canvas) { drawPanel(canvas, *this, picture(), kPanelColor, {.border = frameBorder(*this)}); }

Text::Text(Scene& scene, tiled::WidgetData data) : Text(scene, std::move(data), false) {}

Text::Text(Scene& scene, tiled::WidgetData data, bool centered)
    : Widget(scene, std::move(data)),
      label_(add<butai::Text>("", captionOptions(this->data(), size(), centered))),
      centered_(centered) {
  showCaption(*label_, this->data());
}

void Text::setPhrase(const Phrase& phrase) { label_->setPhrase(phrase); }

void Text::changed(const tiled::WidgetData& before) {
  if (labelLooksDifferent(data(), before)) {
    label_->setOptions(captionOptions(data(), size() - Vec2(indent_, 0), centered_));
  }
  if (data().caption() != before.caption() || properties()["textKey"] != before.properties["textKey"]) {
    showCaption(*label_, data());
  }
}

void Text::resized() {
  TextOptions options = label_->options();
  tilemap::setBox(options, size() - Vec2(indent_, 0));
  label_->setOptions(options);
}

void Text::setIndent(float indent) {
  indent_ = indent;
  label_->setPosition(Vec2(indent, 0));
  Text::resized();
}

Gauge::Gauge(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)),
      value_(properties()["value"].number(1)),
      maximum_(properties()["maximum"].number(1)) {}

float Gauge::fraction() const { return value_ > 0 && maximum_ > 0 ? std::min(1.0F, value_ / maximum_) : 0; }

void Gauge::changed(const tiled::WidgetData& before) {
  if (properties()["value"] != before.properties["value"]) value_ = properties()["value"].number(1);
  if (properties()["maximum"] != before.properties["maximum"]) maximum_ = properties()["maximum"].number(1);
}

void Gauge::draw(Canvas& canvas) {
  const std::string_view direction = properties()["direction"].text();
  const auto is = [direction](std::string_view name) { return direction == name; };
  const float filled = fraction();
  const Rect part = is("Left") || is("left")   ? Rect{1 - filled, 0, filled, 1}
                    : is("Up") || is("up")     ? Rect{0, 1 - filled, 1, filled}
                    : is("Down") || is("down") ? Rect{0, 0, 1, filled}
                                               : Rect{0, 0, filled, 1};
  const Color back = properties()["backColor"].color(kWellColor);
  const Insets border = picture().border().value_or(Insets{});
  picture().draw(canvas, localBounds(), {.tint = back, .border = border});
  if (picture()) {
    picture().draw(canvas, localBounds(), {.tint = properties()["color"].color(), .border = border, .part = part});
    return;
  }
  canvas.drawRect({.tint = back}, localBounds());
  canvas.drawRect({.tint = properties()["color"].color(kGaugeColor)},
                  Rect::between(part.low() * size(), part.high() * size()));
}

}  // namespace butai::ui
