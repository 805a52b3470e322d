#pragma once

#include "view/open_dialog.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// The ways to open a file, and the list of those that the viewer knows.
class FilePanel {
 public:
  explicit FilePanel(ViewerState& state) : state_(&state) {}

  void draw();
  void askToOpen(bool folder);
  /// Follows the dialog, whether or not the panel is drawn.
  void update() { state_->open(dialog_.update()); }

 private:
  void drawOpening();
  void drawList();

  ViewerState* state_;
  OpenDialog dialog_;
  std::string typedPath_;
  const Document* lastSelected_ = nullptr;
};

}  // namespace butai::tool
