#pragma once

#include <cstdint>
#include <deque>
#include <string>

namespace butai::tool {

/// The latest events and messages.
struct Log {
  enum class Tone : std::uint8_t { Event, Quiet, Warning };
  struct Line {
    Tone tone;
    std::string text;
  };

  void add(Tone tone, std::string text) {
    constexpr std::size_t kMostLines = 200;
    if (lines.size() == kMostLines) lines.pop_front();
    lines.push_back({tone, std::move(text)});
  }

  std::deque<Line> lines;
  bool logsTrackEvents = false;  ///< Whether it gets each start, completion and end too.
};

}  // namespace butai::tool
