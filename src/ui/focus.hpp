#pragma once

#include <vector>

#include "butai/ui/screen.hpp"

namespace butai::ui {

/// Moves a screen's focus with the keyboard and gamepad.
class Focus {
 public:
  Focus(Screen& screen, FocusControls controls) : screen_(&screen), controls_(std::move(controls)) {}

  [[nodiscard]] Ref<Widget> widget() const { return widget_ ? widget_ : Ref<Widget>(); }
  void set(const Ref<Widget>& widget);
  /// Reads this frame's input, if the screen `listens`, and drops a widget that can no longer have the focus.
  void update(Seconds elapsed, bool listens);

 private:
  [[nodiscard]] std::vector<Ref<Widget>> candidates() const;
  void followArrows(const Input& input, Seconds elapsed);
  void followConfirm(const Input& input);
  void move(IVec2 direction);
  void cycle(bool backward);

  Screen* screen_;
  FocusControls controls_;
  Ref<Widget> widget_;
  IVec2 heldDirection_{0, 0};
  double untilRepeat_ = 0;
};

}  // namespace butai::ui
