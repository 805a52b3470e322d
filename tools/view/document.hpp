#pragma once

#include "butai/assets/internal/file_watcher.hpp"
#include "common/preview/preview_scene.hpp"
#include "common/preview/rig.hpp"
#include "view/log.hpp"

namespace butai::tool {

/// A file that the viewer shows, or the reason why it cannot. One that failed is tried again when its folder changes.
class Document {
 public:
  Document(gfx::Renderer& renderer, Audio& audio, Log& log, PreviewOptions options);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  /// `real` is the time that has passed, and `played` what the animation gets of it.
  void update(Seconds real, Seconds played);
  /// Draws over what the renderer's target has.
  void draw(gfx::Renderer& renderer);
  void openWithPlaceholders();

  [[nodiscard]] const PreviewOptions& options() const { return options_; }
  /// These three are null while the file has not loaded, and the last also for another kind of file.
  [[nodiscard]] PreviewScene* previewScene() const { return previewScene_.get(); }
  [[nodiscard]] Preview* preview() const { return previewScene_ ? &previewScene_->preview() : nullptr; }
  [[nodiscard]] RigPreview* rig() const { return dynamic_cast<RigPreview*>(preview()); }
  [[nodiscard]] bool showsMaps() const { return preview() != nullptr && !preview()->maps().empty(); }
  /// Why it has not loaded, or why its latest save has not; else null.
  [[nodiscard]] const Error* error() const;

  Rect area;             ///< Its pane in the window.
  Target target;         ///< What the pane shows.
  bool isFitted = true;  ///< The view follows the pane and the animation until the user moves it.
  bool needsFit = true;
  bool playsSounds = false;
  double updateTime = 0;  ///< In seconds of real time, smoothed, as is the next.
  double drawTime = 0;
  gfx::DrawStats drawing;

 private:
  void open();
  void logEvent(const TrackEvent& event) const;

  Audio* audio_;
  Log* log_;
  PreviewOptions options_;
  Assets assets_;
  std::unique_ptr<PreviewScene> previewScene_;
  Error failure_;
  FileWatcher watcher_;
  std::shared_ptr<Watch> folder_;
  std::uint32_t version_ = 0;
};

}  // namespace butai::tool
