#pragma once

#include <list>
#include <map>
#include <span>

#include "view/document.hpp"
#include "view/folder_scan.hpp"

namespace butai::tool {

/// One step of the frame buttons: a frame of Spine's editor.
inline constexpr double kViewerFrame = 1.0 / 30;
inline constexpr Color kViewerBackground = Color::rgb(0x3a414e);

struct Overlays {
  bool bones = false;
  bool meshes = false;
  bool clipping = false;
  bool bounds = false;
  bool collision = false;
  bool objects = false;
  std::optional<std::size_t> pointedSlot;  ///< Of the selected rig, while the mouse is over it in the list.
};

/// All that the viewer has: the files that it knows, those of them that it shows, and the user's settings.
class ViewerState {
 public:
  struct Entry {
    std::string path;
    std::string label;
    std::unique_ptr<Document> document;  ///< Null unless it is shown.
  };

  /// `options` is for the files that the command line names. Later ones get only its size and background.
  ViewerState(gfx::Renderer& device, Audio& audio, PreviewOptions options);

  /// Lists files and shows them beside the others. A folder's files come in through `followScans`. Its first rig is
  /// shown, or the thumbnails if it has several and nothing else shows.
  void open(std::span<const std::string> paths);
  [[nodiscard]] bool isScanning() const { return !scans_.empty(); }
  void followScans();
  void finishScanning();
  /// Call it after opening what the command line names.
  void forgetArguments();
  void show(std::size_t entry);
  void showAlone(std::size_t entry);
  void hide(std::size_t entry);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<std::size_t>& rigEntries() const { return rigEntries_; }
  [[nodiscard]] std::vector<Document*> shown() const;

  /// These act on all that is shown, so that what plays side by side stays in step.
  void update(Seconds elapsed);
  void seek(Seconds time) const;
  void stepFrames(int frames);
  /// Plays an animation of the selected file; empty for none.
  void play(const std::string& animation) const;
  /// Plays the one some places on in its list.
  void playNext(int places) const;

  gfx::Renderer* renderer;
  Document* selected = nullptr;  ///< What the panels are about; null only while nothing is shown.
  Log log;
  Overlays overlays;
  std::optional<Color> background;  ///< None is the file's own, or grey.
  bool checkerboard = false;        ///< A background of checks, which shows up transparency.
  bool overlaid = false;            ///< All files in one pane, at one origin and scale.
  bool showsThumbnails = false;     ///< In place of the panes.
  bool paused = false;
  float speed = 1;

 private:
  struct OpeningFolder {
    std::unique_ptr<FolderScan> scan;
    PreviewOptions options;
    std::optional<std::size_t> firstEntry = {};
    std::size_t rigCount = 0;
  };

  std::size_t list(const std::string& file, std::string label, bool isRig);
  void show(std::size_t entry, PreviewOptions options);
  void openFolder(const std::string& folder);
  /// True once it has ended.
  bool takeFindings(OpeningFolder& folder);

  Audio* audio_;
  PreviewOptions options_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> entryOfPath_;  ///< By absolute path.
  std::vector<std::size_t> rigEntries_;
  std::list<OpeningFolder> scans_;
  double pendingTime_ = 0;
};

}  // namespace butai::tool
