// MP4 and WebM, by piping frames to ffmpeg. No shell is involved, so a path is never anything but a path.

#include <array>
#include <random>
#include <vector>

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>

#include "butai/core/path.hpp"
#include "common/export/signature.hpp"
#include "common/export/writer.hpp"

namespace butai::tool {
namespace {

constexpr Uint64 kPipeWaitNanoseconds = 200'000;
constexpr int kVideoQuality = 75;

std::vector<std::string> ffmpegArguments(const Clip& clip, const std::string& file) {
  std::vector<std::string> words;
  const auto add = [&words](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
  add({"ffmpeg", "-nostdin", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba"});
  add({"-s", std::to_string(clip.size.x) + 'x' + std::to_string(clip.size.y)});
  add({"-framerate", std::to_string(std::lround(clip.fps * 1000)) + "/1000", "-i", "pipe:0"});
  // Players guess the colours of a video that does not say.
  add({"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709"});
  add({"-color_trc", "iec61966-2-1"});
  const int loss = 100 - clip.quality.value_or(kVideoQuality);
  if (clip.output.format == Format::Mp4) {
    add({"-pix_fmt", "yuv420p", "-crf", std::to_string(10 + (loss * 36 / 100)), "-movflags", "+faststart", "-f",
         "mp4"});
  } else {
    add({"-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-crf", std::to_string(10 + (loss * 50 / 100)), "-b:v", "0"});
    add({"-cpu-used", "4", "-row-mt", "1", "-f", "webm"});
  }
  add({"file:" + file});
  return words;
}

class VideoWriter final : public ClipWriter {
 public:
  using ClipWriter::ClipWriter;
  ~VideoWriter() override {
    if (process_ != nullptr) {
      SDL_KillProcess(process_, true);
      SDL_WaitProcess(process_, true, nullptr);
      SDL_DestroyProcess(process_);
    }
    std::error_code ignored;
    std::filesystem::remove(path::toNative(temporary_), ignored);
  }

  Result<> add(int number, Image& frame) override {
    if (Result<> started = number == 0 ? start() : Result<>(); !started) return started;
    SDL_IOStream* pipe = SDL_GetProcessInput(process_);
    for (std::span<const std::byte> rest = std::as_bytes(std::span(frame.pixels)); !rest.empty();) {
      const std::size_t taken = SDL_WriteIO(pipe, rest.data(), rest.size());
      rest = rest.subspan(taken);
      if (taken > 0) continue;
      if (SDL_GetIOStatus(pipe) != SDL_IO_STATUS_NOT_READY) {
        return awaitEnd().and_then([&]() -> Result<> { return clip.writeFailure("ffmpeg stopped early"); });
      }
      readOutput();
      SDL_DelayNS(kPipeWaitNanoseconds);
    }
    return {};
  }

  Result<> finish() override {
    if (Result<> ended = awaitEnd(); !ended) return ended;
    const std::optional<Bytes> video = readExport(temporary_);
    return video ? clip.save(clip.output.path(), *video) : clip.writeFailure("cannot read what ffmpeg wrote");
  }

 private:
  Result<> start() {
    if (const Result<> made = writeFile(temporary_, {}); !made) return clip.writeFailure(made.error().cause);
    const std::vector<std::string> words = ffmpegArguments(clip, temporary_);
    std::vector<const char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](const std::string& word) { return word.c_str(); });
    const SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(arguments.data()));
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    process_ = SDL_CreateProcessWithProperties(options);
    SDL_DestroyProperties(options);
    if (process_ != nullptr) return {};
    return failure({.code = ErrorCode::NotFound,
                    .file = clip.output.path(),
                    .cause = "video needs ffmpeg, which could not be started",
                    .remedy = "install it and put it on PATH, or export .webp or .gif"});
  }

  /// Takes what ffmpeg has said, which would otherwise fill its pipe and stall it.
  void readOutput() {
    constexpr std::size_t kMostKept = 600;
    std::array<char, 512> chunk{};
    while (const std::size_t count = SDL_ReadIO(SDL_GetProcessOutput(process_), chunk.data(), chunk.size())) {
      if (output_.size() < kMostKept) output_.append(chunk.data(), count);
    }
  }

  Result<> awaitEnd() {
    SDL_CloseIO(SDL_GetProcessInput(process_));
    int status = 0;
    while (!SDL_WaitProcess(process_, false, &status)) {
      readOutput();
      SDL_DelayNS(10 * kPipeWaitNanoseconds);
    }
    readOutput();
    SDL_DestroyProcess(std::exchange(process_, nullptr));
    if (status == 0) return {};
    std::ranges::replace_if(output_, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    output_.erase(output_.find_last_not_of(' ') + 1);
    return clip.writeFailure("ffmpeg ended with status " + std::to_string(status) + (output_.empty() ? "" : ": ") +
                             output_);
  }

  std::string temporary_ =
      path::absolute(path::join(clip.output.folder, ".butai-" + std::to_string(std::random_device()()) + ".tmp"));
  SDL_Process* process_ = nullptr;
  std::string output_;
};

}  // namespace

std::unique_ptr<ClipWriter> makeVideoWriter(Clip clip) { return std::make_unique<VideoWriter>(std::move(clip)); }

}  // namespace butai::tool
