#pragma once

#include "butai/core/math.hpp"

namespace butai::ui {

/// Whether a pointer has moved too far on the screen for its press to be a click.
[[nodiscard]] bool isDrag(Vec2 from, Vec2 to);

/// Scrolling along one axis. It has doubles, since a float cannot count the pixels of a million rows.
class ScrollAxis {
 public:
  [[nodiscard]] double offset() const { return offset_; }
  /// Where the offset will come to rest.
  [[nodiscard]] double target() const { return target_; }
  [[nodiscard]] double view() const { return view_; }
  [[nodiscard]] double content() const { return content_; }
  /// The largest offset.
  [[nodiscard]] double limit() const { return content_ - view_ > 0.5 ? content_ - view_ : 0; }
  /// Whether the target can move further in the direction of a sign.
  [[nodiscard]] bool canMove(double sign) const { return sign < 0 ? target_ > 0 : sign > 0 && target_ < limit(); }

  void setLengths(double view, double content);
  void jumpTo(double offset);
  void animateTo(double offset);
  /// Animates no further than it takes to show a stretch of the content. One that is too long shows its start.
  void reveal(double start, double length);

  /// Between these two the offset is moved by hand, and afterwards it coasts on at the speed that it had.
  void beginDrag();
  void endDrag();
  void stopCoasting();

  void advance(double seconds);

 private:
  [[nodiscard]] double clamped(double offset) const;

  double view_ = 0, content_ = 0;
  double offset_ = 0, target_ = 0;
  bool dragged_ = false, coasting_ = false;
  double speed_ = 0, offsetAtLastFrame_ = 0;
};

}  // namespace butai::ui
