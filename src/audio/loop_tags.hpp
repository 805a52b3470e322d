#pragma once

#include <span>
#include <string>

#include "butai/audio/sound.hpp"

namespace butai::audio {

/// The loop in a file's NAME=VALUE comments, as RPG Maker, ZDoom and many others write it.
[[nodiscard]] std::optional<LoopPoints> taggedLoop(std::span<const std::string> comments, int sampleRate);

}  // namespace butai::audio
