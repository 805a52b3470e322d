#pragma once

#include <string>

#include "butai/input/input.hpp"

namespace butai {

/// What an Input asks of the system.
class InputBackend {
 public:
  virtual ~InputBackend() = default;

  [[nodiscard]] virtual std::string clipboard() const = 0;
  virtual void setClipboard(const std::string& text) = 0;
  /// Empty where it has nothing better than the US keyboard's or the control's place.
  [[nodiscard]] virtual std::string label(Control control) const = 0;
  virtual void rumble(int gamepad, const Rumble& rumble) = 0;
  /// Has the input method forget what it is composing.
  virtual void cancelComposition() = 0;
};

}  // namespace butai
