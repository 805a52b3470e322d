#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/environment.hpp"
#include "butai/core/internal/number.hpp"

namespace butai {

/// What BUTAI_FRAMES, BUTAI_SCREENSHOT and BUTAI_RECORDING ask for.
struct ScriptedRun {
  static ScriptedRun fromEnvironment() {
    const Environment environment;
    ScriptedRun run{.screenshot = environment.value("BUTAI_SCREENSHOT"),
                    .recording = environment.value("BUTAI_RECORDING")};
    const std::string text = environment.value("BUTAI_FRAMES");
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
