#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "butai/ui/screen.hpp"

namespace butai::ui {

/// Reads a screen's controls, from its own lists or from the game's bindings.
class MenuControls {
 public:
  MenuControls(Input& input, const FocusControls& controls);

  /// Whether it went down in this frame, and nothing but this screen has consumed it.
  [[nodiscard]] bool pressed(MenuControl control) const;
  /// These two tell what it is really doing.
  [[nodiscard]] bool held(MenuControl control) const;
  [[nodiscard]] bool repeated(MenuControl control) const;
  void consume(MenuControl control);

 private:
  struct Source {
    std::string binding;  ///< Empty if `own` serves.
    std::vector<Control> own;
    std::optional<std::uint64_t> takenInFrame;
  };

  [[nodiscard]] std::span<const Control> controlsOf(MenuControl control) const;

  Input* input_;
  std::array<Source, static_cast<std::size_t>(MenuControl::NextTab) + 1> sources_;
};

}  // namespace butai::ui
