#pragma once

#include <string_view>
#include <vector>

#include "butai/audio/sound.hpp"

/// What the decoding libraries do not tell about a file.
namespace butai::audio {

/// A file from where its sound begins, past ID3 tags and padding. Empty if it is of no known format.
[[nodiscard]] ByteView soundPart(ByteView content);

/// In bytes; 0 if no MP3 frame of a stated bit rate starts the text.
[[nodiscard]] std::size_t mp3FrameSize(std::string_view text);

/// Where several MP3 frames follow one another, which other data hardly does by chance. They begin `within` bytes.
[[nodiscard]] std::size_t findMp3Frames(std::string_view text, std::size_t within);

// The rest take what `soundPart` gives.

/// Whether a WAV or Ogg file ends well before its own headers say. libsndfile would play the part that is there.
[[nodiscard]] bool endsEarly(ByteView content);

/// As much as there is of the body of a WAV file's chunk. Empty if it has none.
[[nodiscard]] ByteView wavChunk(ByteView content, std::string_view name);

/// Whether an MP3 file states its length. Without that, the length that libsndfile gives is an estimate.
[[nodiscard]] bool mp3StatesLength(ByteView content);

/// The FLAC file within an Ogg one, which libsndfile reads only bare. Empty for any other content.
[[nodiscard]] Bytes flacInOgg(ByteView content);

/// Each NAME=VALUE among the comments of an Ogg or FLAC file.
[[nodiscard]] std::vector<std::string> comments(ByteView content);

}  // namespace butai::audio
