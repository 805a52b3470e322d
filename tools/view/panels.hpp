#pragma once

#include "view/export_panel.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// The lists and controls around the panes.
class Panels {
 public:
  explicit Panels(ViewerState& state) : state_(&state) {}

  /// Draws them along the edges of a window of this size, and gives the area that they leave.
  [[nodiscard]] Rect draw(Vec2 size);
  /// Goes on with an export, whether or not the panels are drawn.
  void update() { export_.update(state_->log); }

 private:
  void drawFiles();
  void drawAnimations(float height);
  void drawPlayback() const;
  void drawLog() const;
  void drawTabs(float height);
  void drawView() const;
  void drawCost() const;

  ViewerState* state_;
  ExportPanel export_;
  int tab_ = 0;
  std::string typedPath_;
  std::string animationSearch_;
  std::string slotSearch_;
  std::string lastAnimation_;
  const Document* lastSelected_ = nullptr;
};

// The parts that only a rig has.
void drawSkins(Document& document);
void drawTracks(ViewerState& state, RigPreview& rig);
void drawSlots(RigPreview& rig, std::string& search, Overlays& overlays);
void drawRigCost(const RigPreview& rig);

}  // namespace butai::tool
