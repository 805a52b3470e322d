#pragma once

#include <vector>

#include "butai/audio/sound.hpp"

/// What libsndfile does not tell about a file.
namespace butai::audio {

/// A file from where its sound begins, past ID3 tags and padding. Empty if it is of no known format.
[[nodiscard]] ByteView soundPart(ByteView content);

// The rest take what `soundPart` gives.

/// Whether a WAV or Ogg file ends well before its own headers say. libsndfile would play the part that is there.
[[nodiscard]] bool endsEarly(ByteView content);

/// Whether an MP3 file states its length. Without that, the length that libsndfile gives is an estimate.
[[nodiscard]] bool mp3StatesLength(ByteView content);

/// The FLAC file within an Ogg one, which libsndfile reads only bare. Empty for any other content.
[[nodiscard]] Bytes flacInOgg(ByteView content);

/// Each NAME=VALUE among the comments of an Ogg or FLAC file.
[[nodiscard]] std::vector<std::string> comments(ByteView content);

}  // namespace butai::audio
