#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/system.hpp"
#include "butai/core/internal/number.hpp"

namespace butai {

/// What BUTAI_FRAMES, BUTAI_SCREENSHOT and BUTAI_RECORDING ask for.
struct ScriptedRun {
  static ScriptedRun fromEnvironment() {
    ScriptedRun run{.screenshot = environmentVariable("BUTAI_SCREENSHOT"),
                    .recording = environmentVariable("BUTAI_RECORDING")};
    const std::string text = environmentVariable("BUTAI_FRAMES");
    run.frames = parseNumber<std::uint64_t>(text);
    run.isMalformed = !text.empty() && !run.frames;
    return run;
  }

  std::optional<std::uint64_t> frames;
  bool isMalformed = false;
  std::string screenshot;
  std::string recording;
};

}  // namespace butai
