#pragma once

#include <memory>
#include <vector>

#include "butai/gfx/renderer.hpp"
#include "common/export/writer.hpp"
#include "common/preview/preview_scene.hpp"

namespace butai::tool {

struct ExportOptions {
  std::string output;            ///< A file, a pattern with "%d", or a folder.
  std::optional<Format> format;  ///< By default from the output's extension.
  bool all = false;              ///< Each animation in turn.
  double fps = 30;
  std::optional<double> duration;  ///< By default the animation's.
  std::optional<int> quality;
  bool overwrite = false;  ///< Replace files that no export made, too.
};

/// The writing of a file's pictures or animations, a frame at a time, so that a window can stay alive meanwhile.
class Export {
 public:
  /// Checks the options, and reads and writes nothing.
  [[nodiscard]] static Result<Destination> plan(const ExportOptions& options);

  /// The renderer must outlive this.
  Export(gfx::Renderer& renderer, PreviewOptions subject, ExportOptions options, Destination destination);

  /// Does the next frame. After a failure, drop the export.
  [[nodiscard]] Result<> step();
  [[nodiscard]] bool done() const { return !clips_.empty() && written_.size() == clips_.size(); }
  /// From 0 to 1.
  [[nodiscard]] float progress() const;
  /// The main file of each finished clip.
  [[nodiscard]] const std::vector<std::string>& written() const { return written_; }

 private:
  class Inputs;

  [[nodiscard]] Result<> listClips();
  [[nodiscard]] Result<> beginClip();
  [[nodiscard]] Result<IVec2> pictureSize() const;
  [[nodiscard]] Result<> rewind();
  void frameSubject();

  gfx::Renderer* renderer_;
  PreviewOptions subject_;
  ExportOptions options_;
  Destination destination_;
  std::shared_ptr<Inputs> inputs_;
  Assets assets_;
  std::vector<std::string> clips_;
  std::vector<std::string> written_;

  // The clip under way.
  std::unique_ptr<PreviewScene> previewScene_;
  std::unique_ptr<ClipWriter> writer_;
  Target target_;
  int oversampling_ = 1;
  Color background_;
  int frame_ = 0;
  bool isFirstPass_ = false;
};

}  // namespace butai::tool
