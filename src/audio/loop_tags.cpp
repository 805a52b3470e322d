#include "audio/loop_tags.hpp"

#include <cmath>
#include <map>
#include <ranges>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::audio {
namespace {

/// A whole number counts frames. With a colon or a point it is a time: "1:02:03.5", ":20" or "0.25".
std::optional<std::int64_t> framesOfTag(std::string_view value, int sampleRate) {
  constexpr double kMostFrames = 1e15;
  if (value.empty() || value.find_first_not_of("0123456789:.") != std::string_view::npos) return std::nullopt;
  double frames = 0;
  for (const auto field : std::views::split(value, ':')) {
    const std::optional<double> number = field.empty() ? 0 : parseFinite({field.begin(), field.end()});
    if (!number) return std::nullopt;
    frames = (frames * 60) + *number;
  }
  if (value.find_first_of(":.") != std::string_view::npos) frames *= sampleRate;
  return frames < kMostFrames ? std::optional<std::int64_t>(std::llround(frames)) : std::nullopt;
}

}  // namespace

std::optional<LoopPoints> taggedLoop(std::span<const std::string> comments, int sampleRate) {
  std::map<std::string, std::int64_t> tags;
  for (const std::string_view comment : comments) {
    const std::size_t equals = comment.find('=');
    if (equals == std::string_view::npos) continue;
    std::string name = lowerAscii(comment.substr(0, equals));
    std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
    if (!name.starts_with("loop")) continue;
    if (const auto frames = framesOfTag(trimmed(comment.substr(equals + 1)), sampleRate)) tags.emplace(name, *frames);
  }
  if (tags.empty()) return std::nullopt;
  // A tag that is absent reads as 0, which is the start or the end of the sound.
  const std::int64_t start = tags[tags.contains("loopstart")   ? "loopstart"
                                  : tags.contains("loopbegin") ? "loopbegin"
                                                               : "looppoint"];
  const std::int64_t length = tags["looplength"];
  return LoopPoints{start, length > 0 ? start + length : tags["loopend"]};
}

}  // namespace butai::audio
