#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "butai/ui/screen.hpp"
#include "ui/menu_controls.hpp"

namespace butai::ui {

class FocusSystem;

/// A screen's focus. focus.cpp keeps it, and focus_input.cpp moves it with the keyboard and gamepad.
class Focus {
 public:
  Focus(Screen& screen, const FocusControls& controls);
  [[nodiscard]] static Focus& of(const Screen& screen);

  [[nodiscard]] Ref<Widget> widget() const { return widget_ ? widget_ : Ref<Widget>(); }
  /// It also scrolls the widget into view.
  void set(const Ref<Widget>& widget);
  /// Gives the focus to a widget, or else to the nearest that can have it.
  void setNear(const Ref<Widget>& widget);
  void setByPointer(Widget& widget, bool aloud);

  /// Whether the controls act on it. They do not in the frame that opens it, whose press is not meant for it.
  [[nodiscard]] bool listens() const { return listenedAtStart_ && mayListen(); }
  [[nodiscard]] MenuControls& controls() { return controls_; }

  bool navigation = true;
  bool wrapsAround = false;
  bool modal = false;
  detail::Handlers<> cancelHandlers;
  detail::Handlers<const Ref<Widget>&> changeHandlers;

 private:
  friend class FocusSystem;

  void give(const Ref<Widget>& widget);
  [[nodiscard]] bool mayListen() const;
  [[nodiscard]] bool isShownModal() const;
  /// The widget that holds the focus in, or null.
  [[nodiscard]] Widget* holder() const;
  [[nodiscard]] std::vector<Ref<Widget>> candidates() const;
  [[nodiscard]] bool canKeep() const;
  /// Moves on from a widget that cannot keep the focus, to the nearest that can have it.
  void moveToNearestIfLost();
  void beginFrame();

  /// Acts on this frame's controls, once.
  void readControls();
  void forgetPresses();
  void followRepeating(bool takesAll);
  void followConfirm(bool takesPress);
  void followCancel();
  /// Each says whether it did anything.
  bool act(MenuControl control);
  bool move(IVec2 direction, bool wraps);
  bool cycle(bool backward);
  bool moveTo(const Ref<Widget>& widget);

  Screen* screen_;
  FocusSystem* system_;
  MenuControls controls_;
  Ref<Widget> widget_;
  std::optional<MenuControl> repeating_;
  std::optional<Vec2> place_;    ///< Where on the screen the focus is, or was when no widget could take it over.
  std::uint64_t modalRank_ = 0;  ///< Higher for one that became modal later; 0 unless it was when the frame began.
  bool listenedAtStart_ = false;
  bool movedSinceStart_ = false;
  bool hasRead_ = false;
};

/// Decides which of a scene's screens get the controls, and in what order.
class FocusSystem final : public System {
 public:
  explicit FocusSystem(Scene& /*scene*/) {}

  void add(const std::shared_ptr<Focus>& focus) { all_.push_back(focus); }
  /// A modal screen, and one whose focus is held, reads its controls here, before the game does.
  void beginFrame() override;
  /// The rest, newest first. The first screen that is updated calls it.
  void readControls();
  /// The modal screen that was shown last, or null.
  [[nodiscard]] const Screen* topModal() const;

 private:
  template <class Visit>
  void visitNewestFirst(const Visit& visit) const;

  std::vector<std::weak_ptr<Focus>> all_;
  std::uint64_t modalsShown_ = 0;
  bool hasRead_ = false;
};

}  // namespace butai::ui
