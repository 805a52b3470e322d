#pragma once

#include "butai/audio/sound.hpp"

/// What libsndfile does not tell about a file.
namespace butai::audio {

/// Whether a WAV or Ogg file ends before its own headers say. libsndfile would play the part that is there.
[[nodiscard]] bool endsEarly(ByteView content);

/// Whether an MP3 file states its length. Without that, the length that libsndfile gives is an estimate.
[[nodiscard]] bool mp3StatesLength(ByteView content);

/// The loop in the comments of an Ogg or FLAC file, as RPG Maker and many others write it.
[[nodiscard]] std::optional<LoopPoints> taggedLoop(ByteView content);

}  // namespace butai::audio
