#pragma once

#include <array>
#include <functional>
#include <string>

#include "butai/scene/character.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/particles.hpp"
#include "butai/scene/text.hpp"
#include "butai/ui/widget.hpp"

// The built-in kinds. docs/layouts.md lists the properties that each reads.
namespace butai::ui {

/// Its picture, stretched over its box. It blocks the pointer where it is at least half opaque.
class Image : public Widget {
 public:
  /// Shows the data's picture.
  Image(Scene& scene, tiled::WidgetData data);

 protected:
  [[nodiscard]] bool covers(Vec2 point) const override;
  void draw(Canvas& canvas) override;
};

/// A nine-slice frame, or with no picture a plain panel. It blocks the pointer where it is at least half opaque.
class Frame : public Widget {
 public:
  /// Shows the data's picture.
  Frame(Scene& scene, tiled::WidgetData data);

 protected:
  [[nodiscard]] bool covers(Vec2 point) const override;
  void draw(Canvas& canvas) override;
};

/// Text in a box.
class Text : public Widget {
 public:
  /// Says the data's caption.
  Text(Scene& scene, tiled::WidgetData data);

  /// What it says.
  [[nodiscard]] const std::string& text() const { return label_->text(); }
  void setText(std::string_view text) { label_->setText(text); }
  /// The node that draws it.
  [[nodiscard]] const Ref<butai::Text>& label() const { return label_; }

 protected:
  /// `centered` is for text that has no alignment of its own.
  Text(Scene& scene, tiled::WidgetData data, bool centered);

  void changed(const tiled::WidgetData& before) override;
  void resized() override;

 private:
  Ref<butai::Text> label_;
  bool centered_;
};

/// A button for the mouse, touch, keyboard and gamepad, with its text in the middle.
class Button : public Text {
 public:
  /// What it looks like.
  enum class State : std::uint8_t { Normal, Hovered, Pressed, Disabled };

  /// Says the data's caption.
  Button(Scene& scene, tiled::WidgetData data);

  /// Adds a handler for a click or tap, and for the confirming key while it has the focus.
  void onClick(std::function<void()> handler) { handlers_.add(*this, std::move(handler)); }
  /// Calls the handlers, unless it is disabled.
  void click();

  /// A disabled button takes no click and no focus.
  [[nodiscard]] bool enabled() const { return enabled_; }
  void setEnabled(bool enabled);
  [[nodiscard]] State state() const;
  [[nodiscard]] bool focusable() const override { return enabled_; }

 protected:
  void changed(const tiled::WidgetData& before) override;
  void activate() override { click(); }
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0; }
  void draw(Canvas& canvas) override;
  void removed() override { handlers_.clear(); }

 private:
  void takeStatePictures();
  void follow(const PointerEvent& event);
  void takeFocus();

  detail::Handlers<> handlers_;
  std::array<Picture, 4> statePictures_;  ///< By State.
  int pointersOver_ = 0;
  int pointersDown_ = 0;
  bool enabled_ = true;
};

/// A bar that is filled up to a value.
class Gauge : public Widget {
 public:
  /// Takes its value and maximum from the data's properties.
  Gauge(Scene& scene, tiled::WidgetData data);

  /// How much it has, out of the maximum.
  [[nodiscard]] float value() const { return value_; }
  void setValue(float value) { value_ = value; }
  [[nodiscard]] float maximum() const { return maximum_; }
  void setMaximum(float maximum) { maximum_ = maximum; }
  /// How much is filled, from 0 to 1.
  [[nodiscard]] float fraction() const;

 protected:
  void changed(const tiled::WidgetData& before) override;
  void draw(Canvas& canvas) override;

 private:
  float value_;
  float maximum_;
};

/// A Spine character that stands on the bottom of its box.
class Character : public Widget {
 public:
  /// Shows the rig that the data's properties name.
  Character(Scene& scene, tiled::WidgetData data);

  /// The node, to play animations on.
  [[nodiscard]] const Ref<butai::Character>& character() const { return character_; }

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;

 private:
  void takeProperties(const tiled::Properties& before);

  Ref<Node> fitter_;  ///< Placed and scaled to the box, so that the character's own transform is the game's.
  Ref<butai::Character> character_;
  Rect restBounds_;  ///< Of the pose that it had when its rig or skin was set.
};

/// A particle effect at the middle of its box.
class Particles : public Widget {
 public:
  /// Shows the effect that the data's properties name.
  Particles(Scene& scene, tiled::WidgetData data);

  /// The node, to start and stop.
  [[nodiscard]] const Ref<butai::Particles>& particles() const { return particles_; }

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;

 private:
  Ref<butai::Particles> particles_;
};

}  // namespace butai::ui
