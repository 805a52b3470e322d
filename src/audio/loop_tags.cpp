#include "audio/loop_tags.hpp"

#include <cmath>
#include <map>

#include "butai/core/internal/text.hpp"

namespace butai::audio {
namespace {

/// A whole number counts frames. With a colon or a point it is a time: "1:02:03.5", ":20" or "0.25".
std::optional<std::int64_t> framesOfTag(std::string_view value, int sampleRate) {
  constexpr double kMostFrames = 1e15;
  double earlier = 0;
  double number = 0;
  double decimal = 0;  // What the last digit was worth, once past the point.
  for (const char c : value) {
    if (c >= '0' && c <= '9') {
      decimal /= 10;
      number = decimal > 0 ? number + ((c - '0') * decimal) : (number * 10) + (c - '0');
    } else if (c == ':' && decimal == 0) {
      earlier = (earlier + number) * 60;
      number = 0;
    } else if (c == '.' && decimal == 0) {
      decimal = 1;
    } else {
      return std::nullopt;
    }
  }
  const bool isTime = value.find_first_of(":.") != std::string_view::npos;
  const double frames = (earlier + number) * (isTime ? sampleRate : 1);
  return !value.empty() && frames < kMostFrames ? std::optional<std::int64_t>(std::llround(frames)) : std::nullopt;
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
