#pragma once

#include "view/gui.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// The middle of the window: a pane for each file that is shown, and what the mouse does there.
class Panes {
 public:
  explicit Panes(ViewerState& state) : state_(&state) {}

  void arrange(const Rect& area);
  /// `isCovered` is for a frame in which a popup has the mouse.
  void followMouse(const Input& input, bool isCovered);
  void draw(Gui& gui, const Rect& area);

 private:
  [[nodiscard]] Document* documentAt(Vec2 point) const;
  void follow(const PointerChange& change, bool isCovered);
  void aimCameras() const;
  void paint(Document& document, float density) const;

  ViewerState* state_;
  Texture checkerboard_;
  std::optional<PointerChange> press_;
  bool isDragging_ = false;
  bool pressSelected_ = false;  ///< A click that chooses a pane does nothing more.
};

/// Draws a rig's bones and so on into the present ImGui window.
void drawOverlays(const Document& document, const Overlays& overlays);
/// The same for the collision shapes and objects of a map or a world.
void drawMapOverlays(const Document& document, const Overlays& overlays);

}  // namespace butai::tool
