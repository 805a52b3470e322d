#pragma once

#include <cstdint>
#include <span>

#include "butai/core/files.hpp"

namespace butai::audio {

/// A WAV file of interleaved samples.
[[nodiscard]] Result<Bytes> encodeWav(std::span<const std::int16_t> samples, int channels, int sampleRate);

}  // namespace butai::audio
