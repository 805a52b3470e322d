#include "butai/ui/widgets.hpp"

#include <algorithm>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "butai/tilemap/internal/text_options.hpp"
#include "butai/ui/screen.hpp"

namespace butai::ui {
namespace {

constexpr Color kPanelColor = Color::rgb(0x1c2333, 0.9F);
constexpr Color kButtonColor = Color::rgb(0x3d5a8a);
constexpr Color kGaugeColor = Color::rgb(0x58c878);
constexpr Color kGaugeBackColor{0, 0, 0, 0.5F};
constexpr Color kEdgeColor{1, 1, 1, 0.3F};
constexpr Color kFocusColor = Color::rgb(0xffd866);
constexpr Color kHoverLight{0.2F, 0.2F, 0.2F, 1};
constexpr Color kPressedShade{0.7F, 0.7F, 0.7F, 1};
constexpr Color kDisabledShade{0.6F, 0.6F, 0.6F, 0.6F};

/// A line of this width just inside a box; below 0, just outside.
void drawEdge(Canvas& canvas, Rect box, float width, Color color) {
  if (width < 0) {
    width = -width;
    box = Rect::between(box.low() - width, box.high() + width);
  }
  const float side = box.height - (2 * width);
  for (const Rect& strip :
       {Rect{box.x, box.y, box.width, width}, Rect{box.x, box.high().y - width, box.width, width},
        Rect{box.x, box.y + width, width, side}, Rect{box.high().x - width, box.y + width, width, side}}) {
    if (!strip.empty()) canvas.drawRect({.tint = color}, strip);
  }
}

/// The property "border", or else the one that a sheet gives the picture.
std::optional<Insets> borderOf(const Widget& widget, const Picture& picture) {
  const float width = widget.properties()["border"].number();
  return width > 0 ? Insets{width, width, width, width} : picture.border();
}

/// A widget's picture in its property "color", or with no picture a plain panel.
void drawPanel(Canvas& canvas, const Widget& widget, const Picture& picture, Color plain, PictureStyle style) {
  style.tint = style.tint * widget.properties()["color"].color(picture ? Color{} : plain);
  picture.draw(canvas, widget.localBounds(), style);
  if (!picture && !widget.localBounds().empty()) {
    canvas.drawRect({.blend = style.blend, .tint = style.tint}, widget.localBounds());
    drawEdge(canvas, widget.localBounds(), 1, kEdgeColor.withAlpha(kEdgeColor.a * style.tint.a));
  }
}

/// A text object gives the look, and properties refine it. Any other object gets white text of a size to suit its box.
TextOptions labelOptions(const tiled::WidgetData& data, Vec2 box, bool centered) {
  constexpr float kShareOfHeight = 0.6F;
  const tiled::Text plain{
      .size = data.box.height > 0 ? std::clamp(std::round(data.box.height * kShareOfHeight), 8.0F, 32.0F) : 16,
      .color = {},
      .alignX = centered ? tiled::Align::Center : tiled::Align::Start,
      .alignY = tiled::Align::Center};
  TextOptions options = tilemap::textOptionsOf(data.text.value_or(plain), box);
  const tiled::Properties& properties = data.properties;
  if (!properties["font"].text().empty()) options.font = properties["font"].text();
  if (properties["fontSize"].number() > 0) options.size = properties["fontSize"].number();
  options.color = properties["textColor"].color(options.color);
  options.outline = {properties["outlineColor"].color(options.outline.color), properties["outlineWidth"].number()};
  return options;
}

bool looksDifferent(const tiled::WidgetData& a, const tiled::WidgetData& b) {
  const auto differs = [&](const char* name) { return a.properties[name] != b.properties[name]; };
  return a.text != b.text || a.box.height != b.box.height ||
         std::ranges::any_of(std::array{"font", "fontSize", "textColor", "outlineColor", "outlineWidth"}, differs);
}

Insets frameBorder(const Widget& frame) {
  return borderOf(frame, frame.picture()).value_or(TextureRegion::of({}, frame.picture().source()).borderOrThirds());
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

Image::Image(Scene& scene, tiled::WidgetData data) : Widget(scene, std::move(data)) { setBlocksPointer(true); }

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
      label_(add<butai::Text>(this->data().caption(), labelOptions(this->data(), size(), centered))),
      centered_(centered) {}

void Text::changed(const tiled::WidgetData& before) {
  if (data().caption() != before.caption()) setText(data().caption());
  if (looksDifferent(data(), before)) label_->setOptions(labelOptions(data(), size(), centered_));
}

void Text::resized() {
  TextOptions options = label_->options();
  tilemap::setBox(options, size());
  label_->setOptions(options);
}

Button::Button(Scene& scene, tiled::WidgetData data) : Text(scene, std::move(data), true) {
  setEnabled(properties()["enabled"].flag(true));
  takeStatePictures();
  onPointer([this](const PointerEvent& event) { follow(event); });
  // A mouse that merely rests on it must not take the focus from the keyboard.
  onUpdate([this](Seconds /*elapsed*/) {
    if (pointersOver_ > 0 && this->scene().input().mouseMotion() != Vec2(0)) takeFocus();
  });
}

void Button::takeStatePictures() {
  constexpr std::array kStates = {"hover", "pressed", "disabled"};
  for (std::size_t i = 0; i < kStates.size(); ++i) {
    const std::string_view region = properties()[kStates[i] + std::string("Region")].text();
    std::string_view file = properties()[kStates[i] + std::string("Image")].text();
    const std::string_view usual = properties()["image"].text();
    if (file.empty() && !region.empty() && SpriteSheet::isSheetPath(usual)) file = usual;
    statePictures_[i + 1] = Picture::named(scene().assets(), file, region);
  }
}

void Button::follow(const PointerEvent& event) {
  using Type = PointerEvent::Type;
  if (event.type == Type::Enter || event.type == Type::Leave) pointersOver_ += event.type == Type::Enter ? 1 : -1;
  if (event.type == Type::Down || event.type == Type::Up) pointersDown_ += event.type == Type::Down ? 1 : -1;
  if (event.type == Type::Down) takeFocus();
  if (event.type == Type::Click) click();
}

void Button::takeFocus() {
  // A screen that is used with the mouse alone shows no focus.
  if (Screen* owner = screen(); enabled_ && owner != nullptr && owner->focus()) owner->setFocus(*this);
}

void Button::click() {
  if (enabled_) handlers_.call(*this);
}

void Button::setEnabled(bool enabled) {
  enabled_ = enabled;
  label()->setOpacity(enabled ? 1 : kDisabledShade.a);
}

Button::State Button::state() const {
  if (!enabled_) return State::Disabled;
  if (confirming() || (pointersDown_ > 0 && pointersOver_ > 0)) return State::Pressed;
  // With a focus on the screen, only the button that Enter would press is lit.
  const Screen* owner = screen();
  const bool anotherIsLit = !focused() && owner != nullptr && owner->focus();
  return pointersOver_ > 0 && !anotherIsLit ? State::Hovered : State::Normal;
}

void Button::changed(const tiled::WidgetData& before) {
  Text::changed(before);
  if (properties()["enabled"] != before.properties["enabled"]) setEnabled(properties()["enabled"].flag(true));
  takeStatePictures();
}

void Button::draw(Canvas& canvas) {
  const auto pictureFor = [this](State each) -> const Picture& {
    return statePictures_[static_cast<std::size_t>(each)];
  };
  const bool marksFocus = focused() && !pictureFor(State::Hovered);
  const State shown = state() == State::Normal && focused() && !marksFocus ? State::Hovered : state();
  PictureStyle style{.border = borderOf(*this, pictureFor(shown) ? pictureFor(shown) : picture()).value_or(Insets{})};
  if (pictureFor(shown)) {
    drawPanel(canvas, *this, pictureFor(shown), {}, style);
  } else {
    pictureFor(shown).draw(canvas, localBounds());  // Only to warn, if a reload has taken its region away.
    style.tint = shown == State::Pressed ? kPressedShade : shown == State::Disabled ? kDisabledShade : Color{};
    drawPanel(canvas, *this, picture(), kButtonColor, style);
    if (shown == State::Hovered) drawPanel(canvas, *this, picture(), {}, {kHoverLight, Blend::Additive, style.border});
  }
  if (marksFocus) drawEdge(canvas, localBounds(), -2, kFocusColor);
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
  const Color back = properties()["backColor"].color(kGaugeBackColor);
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
