#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "common/export/destination.hpp"
#include "common/export/pixels.hpp"

namespace butai::tool {

/// What a writer is about to get, and where it goes.
struct Clip {
  OutputName output;
  std::string name;
  IVec2 size{1, 1};
  int frames = 1;
  double fps = 30;
  std::optional<int> quality;  ///< From 1 to 100.
  /// Refuses a path that the export was read from.
  std::function<Result<>(const std::string& path)> isNoInput;
  bool overwrites = false;  ///< Whether any other file may be replaced.
  std::function<void(const Error&)> warn;

  /// Whether a file is as an earlier export to this name left it.
  [[nodiscard]] bool isEarlierExport(const std::string& path) const;
  /// Allows a free name, the file that the user named, and one that `isOwn` finds to be an earlier export.
  [[nodiscard]] Result<> mayReplace(const std::string& path, const std::function<bool()>& isOwn) const;
  [[nodiscard]] Result<> mayReplace(const std::string& path) const {
    return mayReplace(path, [&] { return isEarlierExport(path); });
  }
  /// Writes a picture or a video, signed unless it is the whole export and the user named it.
  [[nodiscard]] Result<> save(const std::string& path, ByteView content) const;
  /// When a frame begins, in whole ticks of a format's clock, so that rounding does not add up.
  [[nodiscard]] int ticksAt(int frame, int ticksPerSecond) const {
    return static_cast<int>(std::lround(static_cast<double>(frame) * ticksPerSecond / fps));
  }
  [[nodiscard]] tl::unexpected<Error> writeFailure(std::string cause) const {
    return failure({.code = ErrorCode::WriteFailed, .file = output.path(), .cause = std::move(cause)});
  }
};

/// Turns frames with straight alpha into files. Dropping one before `finish` leaves older files of that name whole.
class ClipWriter {
 public:
  explicit ClipWriter(Clip given) : clip(std::move(given)) {}
  virtual ~ClipWriter() = default;
  ClipWriter(const ClipWriter&) = delete;
  ClipWriter& operator=(const ClipWriter&) = delete;

  /// Fails if a file is in the way, before any work is done.
  [[nodiscard]] virtual Result<> checkPlace() { return clip.mayReplace(clip.output.path()); }
  /// If so, `analyze` gets every frame before `add` gets the first.
  [[nodiscard]] virtual bool needsTwoPasses() const { return false; }
  virtual void analyze(const Image& /*frame*/) {}
  [[nodiscard]] virtual Result<> add(int number, Image& frame) = 0;
  [[nodiscard]] virtual Result<> finish() { return {}; }

  const Clip clip;
};

[[nodiscard]] std::unique_ptr<ClipWriter> makePngWriter(Clip clip);
[[nodiscard]] std::unique_ptr<ClipWriter> makeSheetWriter(Clip clip);
[[nodiscard]] std::unique_ptr<ClipWriter> makeGifWriter(Clip clip);
[[nodiscard]] std::unique_ptr<ClipWriter> makeWebpWriter(Clip clip);
[[nodiscard]] std::unique_ptr<ClipWriter> makeVideoWriter(Clip clip);

}  // namespace butai::tool
