#include <array>

#include "butai/scene/audio.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/ui/screen.hpp"
#include "butai/ui/widgets.hpp"
#include "ui/look.hpp"

namespace butai::ui {

struct Button::Impl {
  detail::Handlers<> handlers;
  std::array<Picture, 4> statePictures;  ///< By State.
};

Button::Button(Scene& scene, tiled::WidgetData data) : Button(scene, std::move(data), true) {}

Button::Button(Scene& scene, tiled::WidgetData data, bool centered)
    : Text(scene, std::move(data), centered), impl_(std::make_unique<Impl>()) {
  makeInteractive();
  takeStatePictures();
  Node::onClick([this] { clickAloud(); });
}

Button::~Button() = default;

void Button::onClick(std::function<void()> handler) { impl_->handlers.add(*this, std::move(handler)); }

void Button::takeStatePictures() {
  impl_->statePictures = {Picture(), pictureOfPart(*this, "hover"), pictureOfPart(*this, "pressed"),
                          pictureOfPart(*this, "disabled")};
}

void Button::click() {
  if (enabled()) impl_->handlers.call(*this);
}

void Button::clickAloud() {
  const Screen* owner = screen();
  const bool cancels =
      owner != nullptr && owner->widget(owner->layout().properties["cancelButton"].integer()).get() == this;
  if (enabled()) playMenuSound(cancels ? MenuSound::Cancel : MenuSound::Accept);
  click();
}

void Button::enabledChanged() { label()->setOpacity(enabled() ? 1 : kDisabledShade.a); }

Button::State Button::state() const {
  if (!enabled()) return State::Disabled;
  if (confirming() || (pointerDown() && pointerOver())) return State::Pressed;
  return lit() ? State::Hovered : State::Normal;
}

void Button::changed(const tiled::WidgetData& before) {
  Text::changed(before);
  takeStatePictures();
}

void Button::draw(Canvas& canvas) {
  const auto pictureFor = [this](State each) -> const Picture& {
    return impl_->statePictures[static_cast<std::size_t>(each)];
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
  if (marksFocus) drawFocus(canvas, localBounds());
}

void Button::removed() {
  impl_->handlers.clear();
  Widget::removed();
}

}  // namespace butai::ui
