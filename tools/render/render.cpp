#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "butai/app/app.hpp"
#include "common/commands.hpp"
#include "common/export/export.hpp"

namespace butai::tool {
namespace {

/// One line of stderr that is drawn over and over, and only on a terminal.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar() {
    if (percent_ >= 0) std::fprintf(stderr, "\r%*s\r", kWidth + 7, "");
  }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(float progress) {
    const auto percent = static_cast<int>(progress * 100);
    if (!isTerminal() || std::exchange(percent_, percent) == percent) return;
    const std::string filled(static_cast<std::size_t>(percent * kWidth / 100), '#');
    std::fprintf(stderr, "\r[%-*s] %3d%%", kWidth, filled.c_str(), percent);
  }

 private:
  static constexpr int kWidth = 40;

  static bool isTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
  }

  int percent_ = -1;
};

struct RenderArguments {
  PreviewArguments preview;
  ExportOptions options;
  std::string format;
  std::optional<double> fps;
  std::optional<double> scale;
};

Result<> runExport(Export& job) {
  for (ProgressBar bar; !job.done();) {
    if (Result<> stepped = job.step(); !stepped) return stepped;
    if (!job.done()) bar.show(job.progress());
  }
  return {};
}

Result<> runRender(const RenderArguments& arguments) {
  Result<PreviewOptions> subject = arguments.preview.checked();
  if (!subject) return failure(subject.error());
  ExportOptions options = arguments.options;
  options.fps = arguments.fps.value_or(options.fps);
  for (std::size_t i = 0; i < kFormats.size(); ++i) {
    if (arguments.format == kFormats[i].word) options.format = static_cast<Format>(i);
  }
  if (!arguments.format.empty() && !options.format) {
    return usageError("--format is png, frames, sheet, gif, webp, mp4 or webm");
  }
  if (options.all && !subject->animation.empty()) return usageError("--all and --animation do not go together");
  subject->scale = arguments.scale;
  if (!(subject->scale.value_or(1) > 0 && subject->scale.value_or(1) <= 1e6)) {
    return usageError("--scale must be above 0 and at most 1000000");
  }
  const Result<Destination> destination = Export::plan(options);
  if (!destination) return failure(destination.error());

  const App app({.output = Output::Offscreen, .assets = {.hotReload = false}});
  if (Result<> status = app.status(); !status) return status;
  Export job(app.renderer(), *subject, options, *destination);
  if (Result<> finished = runExport(job); !finished || !destination->namesClips()) return finished;
  std::string list;
  for (const std::string& file : job.written()) list.append(file).append("\n");
  return printResult(list);
}

}  // namespace

Command renderCommand() {
  const auto arguments = std::make_shared<RenderArguments>();
  std::vector<Option> options = arguments->preview.options();
  options.insert(
      options.end(),
      {{"FILE", "The file to draw; its kind is told from its content", &arguments->preview.file(), true},
       {"-o,--output", "NAME.png, NAME%03d.png, NAME.atlas (a sprite sheet), .gif, .webp, .mp4, .webm, or a folder",
        &arguments->options.output, true},
       {"--format", "For a folder: png, frames, sheet, gif, webp, mp4 or webm", &arguments->format},
       {"--all", "Export each animation, to a file named after it", &arguments->options.all},
       {"--fps", "Frames a second; 30 by default", &arguments->fps},
       {"--scale", "Multiplies the picture's size", &arguments->scale},
       {"--duration", "Seconds to export; by default the whole animation", &arguments->options.duration},
       {"--overwrite", "Replace files that are in the way, even if no export made them", &arguments->options.overwrite},
       {"--quality", "From 1 to 100, for video; it also makes WebP lossy", &arguments->options.quality}});
  return {"render", "Export a file as a picture, frames, a sprite sheet, a GIF, WebP or video; needs no display",
          std::move(options), [arguments] { return runRender(*arguments); }};
}

}  // namespace butai::tool
