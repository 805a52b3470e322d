#pragma once

#include "butai/ui/widget.hpp"

namespace butai::ui {

/// A knob that the player moves along a track, to choose a number.
class Slider : public Widget {
 public:
  /// Takes its value, range and step from the data's properties.
  Slider(Scene& scene, tiled::WidgetData data);
  ~Slider() override;

  /// It is kept within the range, and on a step.
  [[nodiscard]] float value() const;
  void setValue(float value);
  [[nodiscard]] float minimum() const;
  [[nodiscard]] float maximum() const;
  void setRange(float lowest, float highest);
  /// With 0, dragging gives any value, and an arrow moves it by a twentieth of the range.
  [[nodiscard]] float step() const;
  void setStep(float step);
  /// How far along it is, from 0 to 1.
  [[nodiscard]] float fraction() const;

  /// Adds a handler for each change that the player makes. `setValue` calls none.
  void onChange(std::function<void(float value)> handler);

  [[nodiscard]] bool focusable() const override { return enabled(); }

 protected:
  void changed(const tiled::WidgetData& before) override;
  bool navigate(IVec2 direction) override;
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0; }
  [[nodiscard]] Node* claimDrag(Vec2 from, const PointerEvent& drag) override;
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  void takeProperties(const tiled::Properties& before);
  void followDrag(const PointerEvent& event);
  void nudge(float steps);
  void choose(float value);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::ui
