#pragma once

#include <map>

#include "view/gui.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// A picture of each rig that the viewer knows, in place of the panes. Only those in sight are made, one at a time,
/// and their files are read in the background.
class Thumbnails {
 public:
  explicit Thumbnails(ViewerState& state);

  void draw(Gui& gui, const Rect& area, Seconds elapsed);
  /// Has each picture made again when it is next in sight, since its files may change meanwhile.
  void outdate();

 private:
  struct Thumbnail {
    Target picture;
    std::optional<Error> error;
    bool isFresh = false;
    int lastSeen = 0;  ///< As ImGui counts frames.
  };

  void drawCell(Gui& gui, std::size_t entry, float side);
  void advanceLoading(Seconds elapsed, float density);

  ViewerState* state_;
  Assets assets_;
  std::map<std::size_t, Thumbnail> thumbnails_;  ///< By entry.
  std::optional<std::size_t> loading_;
  Load load_;
};

}  // namespace butai::tool
