#pragma once

#include "common/export/export.hpp"
#include "view/viewer_state.hpp"

namespace butai::tool {

/// Exports the selected file as it is set up, a little in each frame.
class ExportPanel {
 public:
  void draw(const ViewerState& state);
  void update(Log& log);

 private:
  void drawSettings(const Document& document);
  void begin(const ViewerState& state);

  std::optional<Format> chosen_;
  Format format_ = Format::Gif;  ///< The chosen one, or else what suits the file.
  int fps_ = 30;
  float scale_ = 1;
  bool all_ = false;
  bool transparent_ = true;
  std::string folder_;  ///< Empty is one beside the file.
  std::unique_ptr<Export> job_;
  std::string outcome_;
  bool hasFailed_ = false;
};

}  // namespace butai::tool
