#pragma once

#include <functional>
#include <memory>
#include <string>

#include "butai/scene/character.hpp"
#include "butai/scene/particles.hpp"
#include "butai/scene/text.hpp"
#include "butai/ui/choice.hpp"
#include "butai/ui/list.hpp"
#include "butai/ui/message_box.hpp"
#include "butai/ui/scroll_area.hpp"
#include "butai/ui/slider.hpp"
#include "butai/ui/text_field.hpp"
#include "butai/ui/widget.hpp"

// The built-in kinds, all of which a generated header may name. docs/layouts.md lists the properties that each reads.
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
  /// Says a line of the string tables, in whatever language is set.
  void setPhrase(const Phrase& phrase);
  /// The node that draws it.
  [[nodiscard]] const Ref<butai::Text>& label() const { return label_; }

 protected:
  /// `centered` is for text that has no alignment of its own.
  Text(Scene& scene, tiled::WidgetData data, bool centered);

  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  /// Keeps so much of the box's left side free of text.
  void setIndent(float indent);

 private:
  Ref<butai::Text> label_;
  float indent_ = 0;
  bool centered_;
};

/// A button for the mouse, touch, keyboard and gamepad, with its text in the middle.
class Button : public Text {
 public:
  /// What it looks like.
  enum class State : std::uint8_t { Normal, Hovered, Pressed, Disabled };

  /// Says the data's caption.
  Button(Scene& scene, tiled::WidgetData data);
  ~Button() override;

  /// Adds a handler for a click or tap, and for the confirming key while it has the focus.
  void onClick(std::function<void()> handler);
  /// Calls the handlers, unless it is disabled.
  void click();

  [[nodiscard]] State state() const;
  [[nodiscard]] bool focusable() const override { return enabled(); }

 protected:
  Button(Scene& scene, tiled::WidgetData data, bool centered);

  void changed(const tiled::WidgetData& before) override;
  void enabledChanged() override;
  void activate() override { clickAloud(); }
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0; }
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  void takeStatePictures();
  void clickAloud();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// A check box, a switch, or a radio button of a group, with its text beside it.
class Toggle : public Button {
 public:
  /// It is on if its property "on" is.
  Toggle(Scene& scene, tiled::WidgetData data);
  ~Toggle() override;

  /// Turning one of a group on turns the others off.
  [[nodiscard]] bool isOn() const;
  void setOn(bool on);
  /// Adds a handler for each change that the player or `click` makes. `setOn` calls none.
  void onChange(std::function<void(bool on)> handler);

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  [[nodiscard]] Rect markBox() const;
  void turn(bool on, bool tells);

  struct Impl;
  std::unique_ptr<Impl> impl_;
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
