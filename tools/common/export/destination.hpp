#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "butai/core/files.hpp"

namespace butai::tool {

enum class Format : std::uint8_t { Png, Frames, Sheet, Gif, Webp, Mp4, Webm };

struct FormatInfo {
  const char* word;  ///< As `--format` takes it.
  const char* extension;
  const char* title;
};

/// In the order of Format.
inline constexpr std::array<FormatInfo, 7> kFormats = {{{"png", ".png", "One PNG"},
                                                        {"frames", ".png", "Numbered PNGs"},
                                                        {"sheet", ".atlas", "Sprite sheet"},
                                                        {"gif", ".gif", "GIF"},
                                                        {"webp", ".webp", "Animated WebP"},
                                                        {"mp4", ".mp4", "MP4 (needs ffmpeg)"},
                                                        {"webm", ".webm", "WebM (needs ffmpeg)"}}};

/// Where the files of one clip go.
struct OutputName {
  Format format = Format::Png;
  std::string folder;
  std::string stem;
  std::string extension;
  std::string afterNumber;  ///< For numbered frames, as is the next.
  std::size_t digits = 4;
  std::string named;  ///< The file that the user named, if any. All other names are the export's own choice.

  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string framePath(int frame) const;
  /// The frame that a file of this name in the folder would be.
  [[nodiscard]] std::optional<int> frameOf(std::string_view fileName) const;
};

/// What `-o` and `--format` mean: one file, a pattern or a folder.
class Destination {
 public:
  [[nodiscard]] static Result<Destination> parse(const std::string& output, std::optional<Format> format, bool several);

  [[nodiscard]] Format format() const { return given_.format; }
  /// Whether the names of its files come from the clips.
  [[nodiscard]] bool namesClips() const { return namesClips_; }
  /// Makes the folder, unless just one file was named.
  [[nodiscard]] Result<> prepare() const;
  /// The place for another clip. Whatever its name, it is in the folder, and differs from the earlier ones.
  [[nodiscard]] OutputName nameFor(std::string_view clip);

 private:
  OutputName given_;
  bool namesClips_ = false;
  bool hasPattern_ = false;
  std::set<std::string> taken_;
};

/// A name that is one plain file name on every system, and one plain line in an atlas. It never holds a '~'.
[[nodiscard]] std::string safeName(std::string_view name);

}  // namespace butai::tool
