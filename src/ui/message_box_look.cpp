#include <algorithm>
#include <cmath>

#include "butai/tilemap/internal/text_options.hpp"
#include "butai/ui/screen.hpp"
#include "ui/look.hpp"
#include "ui/message_box_impl.hpp"

namespace butai::ui {
namespace {

constexpr float kSpeakerScale = 0.8F;
constexpr float kHeaderEms = 1.4F;

/// Takes the pointer behind the box's other parts: on the whole screen while the box holds the focus.
class ClickCatcher final : public Node {
 public:
  ClickCatcher(Scene& scene, std::function<bool(Vec2)> reaches) : Node(scene), reaches_(std::move(reaches)) {}
  [[nodiscard]] bool contains(Vec2 point) const override { return reaches_(point); }

 private:
  std::function<bool(Vec2)> reaches_;
};

/// For the mouse and touch. Its sign needs no language.
class ModeButton final : public Widget {
 public:
  enum class Mode : std::uint8_t { Auto, Skip, Backlog };

  ModeButton(Scene& scene, Message& box, Mode mode) : Widget(scene, {}), box_(&box), mode_(mode) {
    makeInteractive();
    onClick([this] {
      playMenuSound(MenuSound::Accept);
      if (mode_ == Mode::Auto) box_->setAutoMode(!isOn());
      if (mode_ == Mode::Skip) box_->setSkipping(!isOn());
      if (mode_ == Mode::Backlog) box_->setShowsBacklog(!isOn());
    });
  }

 protected:
  void draw(Canvas& canvas) override {
    const Rect area = inset(localBounds(), size().y / 16);
    drawRounded(canvas, area, area.height / 5, isOn() ? kAccentColor : pointerOver() ? kButtonColor : kPanelColor);
    const auto at = [&](float x, float y) { return area.center() + (Vec2(x, y) * area.height); };
    const auto drawArrow = [&](float from, float to) {
      drawConvex(canvas, {at(from, -0.22F), at(to, 0), at(from, 0.22F)}, {});
    };
    if (mode_ == Mode::Auto) drawArrow(-0.15F, 0.22F);
    for (const float x : {-0.26F, 0.02F}) {
      if (mode_ == Mode::Skip) drawArrow(x, x + 0.3F);
    }
    for (const float y : {-0.21F, -0.04F, 0.13F}) {
      if (mode_ == Mode::Backlog) drawRounded(canvas, Rect::between(at(-0.24F, y), at(0.24F, y + 0.08F)), 1, {});
    }
  }

 private:
  [[nodiscard]] bool isOn() const {
    return mode_ == Mode::Auto ? box_->autoMode() : mode_ == Mode::Skip ? box_->skipping() : box_->showsBacklog();
  }

  Message* box_;
  Mode mode_;
};

}  // namespace

void Message::Impl::makeParts() {
  catcher = box->add<ClickCatcher>([this](Vec2 point) {
    return box->contains(point) || (hasFocus && box->properties()["clickAnywhere"].flag(true));
  });
  catcher->onPointer([this](const PointerEvent& event) {
    if (event.type == PointerEvent::Type::Down) box->scene().input().consumePointer(event.pointer);
    if (event.type == PointerEvent::Type::Click) clicked();
  });
  catcher->onWheel([this](const WheelEvent& event) {
    if (event.amount.y > 0) box->setShowsBacklog(true);
    return true;
  });
  parts = box->add();
  parts->setVisible(false);
  label = parts->add<butai::Text>();
  speaker = parts->add<butai::Text>();
  for (std::size_t i = 0; i < buttons.size(); ++i)
    buttons[i] = parts->add<ModeButton>(*box, static_cast<ModeButton::Mode>(i));
  takeLook();
}

float Message::Impl::padding() const {
  constexpr float kUsualPadding = 20;
  const Vec2 size = box->size();
  return std::max(std::min({box->properties()["padding"].number(kUsualPadding), size.x / 4, size.y / 4}), 0.0F);
}

Color Message::Impl::panelColor() const {
  return box->picture() ? kPanelColor : box->properties()["color"].color(kPanelColor);
}

void Message::Impl::takeLook() {
  const tiled::Properties& properties = box->properties();
  TextOptions options = labelOptions(box->data(), box->size(), false);
  options.wrap = options.paged = true;
  options.shrink = false;
  options.rubyRoom = options.markup;
  if (properties["lineSpacing"].number() > 0) options.lineSpacing = properties["lineSpacing"].number();
  if (!box->data().text) options.verticalAlign = VerticalAlign::Top;
  if (!box->data().text && !(properties["fontSize"].number() > 0)) {
    constexpr float kEmsInThreeLines = 5.2F;
    const float depth = box->data().box.size()[options.vertical ? 0 : 1] - (2 * padding());
    options.size = std::clamp(std::floor(depth / kEmsInThreeLines), 8.0F, 32.0F);
  }
  label->setOptions(options);

  options = sideOptions();
  options.size *= kSpeakerScale;
  options.color = properties["speakerColor"].color(kFocusColor);
  options.anchor = {0, 0.5F};
  options.markup = options.markup && speaker->options().markup;
  speaker->setOptions(options);
  cursor = pictureOfPart(*box, "cursor");
  plate = pictureOfPart(*box, "speaker");
  for (const Ref<Widget>& button : buttons) button->setVisible(properties["buttons"].flag(true));
  arrange();
}

TextOptions Message::Impl::sideOptions() const {
  const TextOptions& line = label->options();
  return {.font = line.font,
          .size = line.size,
          .color = line.color,
          .outline = line.outline,
          .anchor = {0, 0},
          .bold = line.bold,
          .markup = line.markup};
}

Rect Message::Impl::screenArea() const {
  const Screen* screen = box->screen();
  return Rect::between(-box->position(),
                       (screen != nullptr ? screen->size() : box->scene().screenSize()) - box->position());
}

void Message::resized() { impl_->arrange(); }

void Message::Impl::arrange() {
  arrangedFor = screenArea();
  const float height = std::round(label->options().size * kHeaderEms), gap = padding() / 2;
  Rect inner = inset(box->localBounds(), padding());
  header = {0, -height, box->size().x, height};
  if (header.y < arrangedFor.y) {
    header = {gap, gap, box->size().x - (2 * gap), height};
    inner = Rect::between({inner.x, header.high().y}, inner.high());
  }
  TextOptions options = label->options();
  tilemap::setBox(options, inner.size());
  label->setOptions(options);
  label->setPosition(inner.low());
  speaker->setPosition(Vec2(padding(), header.center().y));
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    buttons[i]->setSize(Vec2(height));
    buttons[i]->setPosition(Vec2(header.high().x - (height * static_cast<float>(buttons.size() - i)), header.y));
  }

  // Above or below the box, or over a box that fills the screen.
  const Rect above = Rect::between({0, arrangedFor.y + gap}, {box->size().x, std::min(header.y, 0.0F) - gap});
  const Rect below = Rect::between({0, box->size().y + gap}, {box->size().x, arrangedFor.high().y - gap});
  room = above.height >= below.height ? above : below;
  if (room.height < arrangedFor.height / 4) room = inner;
  if (choiceArea) showChoices();
  if (backlogArea) showBacklog();
}

void Message::draw(Canvas& canvas) {
  const Impl& self = *impl_;
  if (!self.open) return;
  drawPanel(canvas, *this, picture(), kPanelColor, {.border = frameBorder(*this)});
  if (self.speaker->length() > 0 && self.header.y < 0) {
    const Rect area{0, self.header.y, self.speaker->size().x + (2 * self.padding()), self.header.height};
    if (self.plate) {
      drawSkin(canvas, *this, self.plate, area);
    } else {
      canvas.drawRect({.tint = self.panelColor()}, area);
      drawEdge(canvas, {area.x, area.y, area.width, area.height + 1}, 1, kEdgeColor);
    }
  }
  if (self.waitsForClick() && !self.rushes()) self.drawCursor(canvas);
}

/// In the corner where reading ends, nodding toward the next line.
void Message::Impl::drawCursor(Canvas& canvas) const {
  constexpr double kNodsPerSecond = 1.5;
  const TextOptions& options = label->options();
  const float half = std::max(std::min(options.size / 4, padding() * 0.4F), 2.0F);
  const bool onLeft = options.vertical || label->letter(0).rightToLeft;
  const Vec2 ahead = options.vertical ? Vec2(-1, 0) : Vec2(0, 1), aside(ahead.y, -ahead.x);
  const auto nod = static_cast<float>(std::abs((2 * std::fmod(box->scene().time() * kNodsPerSecond, 1)) - 1));
  const Vec2 corner(onLeft ? padding() : box->size().x - padding(), box->size().y - padding());
  const Vec2 middle = corner + (ahead * (half * nod * 0.75F));
  if (cursor) {
    const Vec2 size = cursor.source().size();
    return cursor.draw(canvas, Rect::between(middle - (size / 2.0F), middle + (size / 2.0F)));
  }
  const Vec2 back = middle - (ahead * (half / 4));
  drawConvex(canvas, {back - (aside * half), back + (aside * half), middle + (ahead * half)}, options.color);
}

}  // namespace butai::ui
