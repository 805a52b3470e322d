#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "butai/scene/scene.hpp"
#include "butai/ui/screen.hpp"

namespace butai::ui {

/// Moves a screen's focus with the keyboard and gamepad.
class Focus {
 public:
  Focus(Screen& screen, FocusControls controls) : screen_(&screen), controls_(std::move(controls)) {}

  [[nodiscard]] Ref<Widget> widget() const { return widget_ ? widget_ : Ref<Widget>(); }
  void set(const Ref<Widget>& widget);
  /// Gives the focus to a widget, or else to the nearest that can have it.
  void setNear(const Ref<Widget>& widget);
  /// Notes whether the screen listens before the game's code runs: a press that opens it is not meant for it.
  void beginFrame();
  /// Reads this frame's input.
  void update();

 private:
  [[nodiscard]] std::vector<Ref<Widget>> candidates() const;
  [[nodiscard]] bool listens() const;
  void forgetPresses();
  [[nodiscard]] bool canKeep() const;
  /// Moves on from a widget that cannot keep the focus, to the nearest that can have it.
  void moveToNearestIfLost();
  void followArrows(const Input& input, Seconds elapsed);
  void followConfirm(const Input& input, bool takesPress);
  void move(IVec2 direction);
  void cycle(bool backward);

  Screen* screen_;
  FocusControls controls_;
  Ref<Widget> widget_;
  IVec2 heldDirection_{0, 0};
  double untilRepeat_ = 0;
  std::optional<Vec2> place_;  ///< Where on the screen the focus is, or was when no widget could take it over.
  bool listenedAtStart_ = false;
  bool movedSinceStart_ = false;
};

/// Tells each screen's Focus when a frame begins.
class FocusSystem final : public System {
 public:
  explicit FocusSystem(Scene& /*scene*/) {}

  void add(const std::shared_ptr<Focus>& focus) { all_.push_back(focus); }
  void beginFrame() override;

 private:
  std::vector<std::weak_ptr<Focus>> all_;
};

}  // namespace butai::ui
