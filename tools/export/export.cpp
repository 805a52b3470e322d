#include "export/export.hpp"

#include <cstdio>
#include <mutex>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/optional_library.hpp"
#include "butai/core/path.hpp"
#include "folders.hpp"

namespace butai::tool {
namespace {

constexpr double kMostFps = 240;
/// Browsers slow down a GIF whose frames last less than 2/100 s.
constexpr double kMostGifFps = 50;
constexpr double kLongestExport = 3600;

bool isVideo(Format format) { return format == Format::Mp4 || format == Format::Webm; }

Result<std::unique_ptr<ClipWriter>> makeWriter(Clip clip) {
  return guarded(clip.output.path(), [&] {
    const Format format = clip.output.format;
    if (format == Format::Gif) return BUTAI_IF_BUILT(BUTAI_WITH_GIF, "GIF images", makeGifWriter(std::move(clip)));
    if (format == Format::Webp) return BUTAI_IF_BUILT(BUTAI_WITH_WEBP, "WebP images", makeWebpWriter(std::move(clip)));
    if (format == Format::Sheet) return makeSheetWriter(std::move(clip));
    return isVideo(format) ? makeVideoWriter(std::move(clip)) : makePngWriter(std::move(clip));
  });
}

Color overWhite(Color color) {
  const auto mixed = [alpha = color.a](float channel) { return (channel * alpha) + 1 - alpha; };
  return {mixed(color.r), mixed(color.g), mixed(color.b), 1};
}

/// A file is loaded again for each clip, and would repeat its warnings.
std::function<void(const Error&)> warnOnceEach() {
  return [told = std::make_shared<std::set<std::string>>()](const Error& warning) {
    if (told->insert(warning.message()).second) std::fprintf(stderr, "butai: warning: %s\n", warning.message().c_str());
  };
}

}  // namespace

/// The disk, with a note of what was read, so that no export takes the place of its own source.
class Export::Inputs final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    {
      const std::scoped_lock lock(mutex_);
      read_.insert(diskFiles().spelling(file));
    }
    return diskFiles().read(file);
  }
  [[nodiscard]] bool exists(std::string_view file) const override { return diskFiles().exists(file); }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return diskFiles().list(folder);
  }

  [[nodiscard]] Result<> mayReplace(const std::string& file) const {
    if (!isTaken(file)) return {};
    const std::scoped_lock lock(mutex_);
    for (const std::string& input : read_) {
      if (leadsTo(input, file)) return usageError("the output would replace the input " + input);
    }
    return {};
  }

 private:
  mutable std::mutex mutex_;
  mutable std::set<std::string> read_;
};

Result<Destination> Export::plan(const ExportOptions& options) {
  Result<Destination> destination = Destination::parse(options.output, options.format, options.all);
  if (!destination) return destination;
  const bool isGif = destination->format() == Format::Gif;
  if (const double most = isGif ? kMostGifFps : kMostFps; !(options.fps >= 0.1 && options.fps <= most)) {
    return usageError(fmt::format("--fps must be from 0.1 to {}{}", most, isGif ? " for a GIF" : ""));
  }
  if (options.duration && !(*options.duration > 0 && *options.duration <= kLongestExport)) {
    return usageError(fmt::format("--duration must be above 0 and at most {} seconds", kLongestExport));
  }
  if (options.quality && (*options.quality < 1 || *options.quality > 100)) {
    return usageError("--quality must be from 1 to 100");
  }
  return destination;
}

Export::Export(gfx::Renderer& renderer, PreviewOptions subject, ExportOptions options, Destination destination)
    : renderer_(&renderer),
      subject_(std::move(subject)),
      options_(std::move(options)),
      destination_(std::move(destination)),
      inputs_(std::make_shared<Inputs>()),
      assets_(renderer, {.files = inputs_, .hotReload = false, .onWarning = warnOnceEach()}) {
  subject_.interactive = false;
  subject_.wholeClip = destination_.format() != Format::Png;
}

Result<> Export::listClips() {
  if (!options_.all) {
    clips_ = {subject_.animation};
    return {};
  }
  if (Result<> opened = rewind(); !opened) return opened;
  clips_ = studio_->preview().animations();
  if (clips_.empty())
    return failure({.code = ErrorCode::NotFound, .file = subject_.file, .cause = "it has no animations"});
  return {};
}

Result<> Export::rewind() {
  studio_.reset();
  frame_ = 0;
  return Studio::open(assets_, subject_).map([&](std::unique_ptr<Studio>&& opened) { studio_ = std::move(opened); });
}

void Export::frameSubject() {
  Preview& preview = studio_->preview();
  const IVec2 size = writer_->clip.size;
  studio_->setScreenSize(size);
  preview.fit();
  oversampling_ = std::min(preview.oversampling(), renderer_->largestSide() / std::max(size.x, size.y));
  if (target_.size() != size * oversampling_) target_ = Target(size * oversampling_);
  studio_->scene().update(0);  // For what follows the camera.
  advance(studio_->scene(), subject_.time.value_or(subject_.wholeClip ? Seconds() : preview.stillTime()));
}

Result<IVec2> Export::pictureSize() const {
  const glm::dvec2 base(subject_.size ? *subject_.size : studio_->preview().naturalSize());
  glm::dvec2 size = glm::max(glm::round(base * subject_.scale.value_or(1)), 1.0);
  // Video keeps one colour for each two pixels by two.
  if (isVideo(destination_.format())) size = glm::ceil(size / 2.0) * 2.0;
  const int largest = renderer_->largestSide();
  if (std::max(size.x, size.y) <= largest) return IVec2(size);
  return failure({.code = ErrorCode::LimitExceeded,
                  .file = subject_.file,
                  .cause = fmt::format("the picture would be {} x {}, past the limit of {} pixels a side", size.x,
                                       size.y, largest),
                  .remedy = "give a smaller --size or --scale"});
}

Result<> Export::beginClip() {
  subject_.animation = clips_[written_.size()];
  const Result<IVec2> size = rewind().and_then([&] { return pictureSize(); });
  if (!size) return failure(size.error());
  const Preview& preview = studio_->preview();
  const double duration = subject_.wholeClip ? options_.duration.value_or(preview.duration()) : 0;
  if (duration > kLongestExport) {
    return failure({.code = ErrorCode::LimitExceeded,
                    .file = subject_.file,
                    .cause = fmt::format("the animation is past the limit of {} seconds", kLongestExport),
                    .remedy = "give a --duration"});
  }
  if (Result<> prepared = destination_.prepare(); !prepared) return prepared;
  const std::string name = preview.animation().empty() ? std::string(path::stem(subject_.file)) : preview.animation();
  // The frame at the very end is left out, since it is the first of the next loop. Files round their durations.
  const int frames = std::max(static_cast<int>(std::ceil((duration * options_.fps) - 0.05)), 1);
  auto writer = makeWriter({destination_.nameFor(name), name, *size, frames, options_.fps, options_.quality,
                            [this](const std::string& file) { return inputs_->mayReplace(file); }, options_.overwrite,
                            [this](const Error& warning) { assets_.warn(warning); }});
  if (!writer) return failure(writer.error());
  writer_ = std::move(*writer);
  if (Result<> allowed = writer_->checkPlace(); !allowed) return allowed;
  isStudying_ = writer_->studies();
  background_ = subject_.background.value_or(preview.background().value_or(Color{0, 0, 0, 0}));
  if (destination_.format() == Format::Mp4) background_ = overWhite(background_);

  frameSubject();
  return {};
}

Result<> Export::step() {
  if (Result<> listed = clips_.empty() ? listClips() : Result<>(); !listed) return listed;
  if (Result<> begun = writer_ ? Result<>() : beginClip(); !begun) return begun;
  if (frame_ > 0) advance(studio_->scene(), 1 / options_.fps);
  Image picture = studio_->picture(*renderer_, target_, background_);
  if (oversampling_ > 1) picture = shrunk(picture, oversampling_);
  if (isStudying_) {
    writer_->study(picture);
    if (++frame_ < writer_->clip.frames) return {};
    isStudying_ = false;
    return rewind().map([&] { frameSubject(); });
  }
  // A still of a map or an image keeps exactly the pixels that were drawn.
  if (subject_.wholeClip || !studio_->preview().animations().empty()) bleedColors(picture);
  if (Result<> added = writer_->add(frame_, picture); !added || ++frame_ < writer_->clip.frames) return added;
  if (Result<> finished = writer_->finish(); !finished) return finished;
  const OutputName& output = writer_->clip.output;
  written_.push_back(output.format == Format::Frames ? output.framePath(0) : output.path());
  writer_.reset();
  return {};
}

float Export::progress() const {
  if (clips_.empty()) return 0;
  float part = writer_ ? static_cast<float>(frame_) / static_cast<float>(writer_->clip.frames) : 0;
  if (writer_ && writer_->studies()) part = (part + (isStudying_ ? 0.0F : 1.0F)) / 2;
  return (static_cast<float>(written_.size()) + part) / static_cast<float>(clips_.size());
}

}  // namespace butai::tool
