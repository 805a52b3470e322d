#pragma once

#include "view/export_panel.hpp"
#include "view/file_panel.hpp"
#include "view/settings.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// The lists and controls around the panes.
class Panels {
 public:
  Panels(ViewerState& state, const Store& settings) : state_(&state), settings_(settings), files_(state) {}

  /// Draws them along the edges of a window of this size, and gives the area that they leave.
  [[nodiscard]] Rect draw(Vec2 size);
  /// Goes on with an export or a dialog, whether or not the panels are drawn.
  void update();
  void askToOpen(bool folder) { files_.askToOpen(folder); }

 private:
  void drawAnimations(float height);
  void drawHints() const;
  void drawPlayback() const;
  void drawLog() const;
  void drawTabs(float height);
  void drawView() const;
  void drawCost() const;

  ViewerState* state_;
  ViewerSettings settings_;
  FilePanel files_;
  ExportPanel export_;
  int tab_ = 0;
  std::string animationSearch_;
  std::string slotSearch_;
  std::string lastAnimation_;
};

// The parts that only a rig has.
[[nodiscard]] std::size_t skinRowCount(const Rig& rig);
void drawSkins(Document& document);
void drawTracks(ViewerState& state, RigPreview& rig);
void drawSlots(RigPreview& rig, std::string& search, Overlays& overlays);
void drawRigCost(const RigPreview& rig);

}  // namespace butai::tool
