#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "butai/core/internal/optional_library.hpp"

namespace butai::audio {

std::unique_ptr<Decoder> Decoder::open(ByteView content) {
  if (content.size() >= 8 && asText(content).substr(4, 4) == "ftyp") {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = "an MP4 or M4A file, whose AAC sound Butai does not read",
                   .remedy = "convert it to Ogg"});
  }
  const ByteView sound = soundPart(content);
  if (sound.empty()) throw Failure({.cause = "not a WAV, Ogg, FLAC or MP3 sound"});
  constexpr const char* kFormats = "WAV, Ogg, FLAC and MP3 sounds";
#ifdef BUTAI_WITH_CODECS  // Only a build for browsers has this option.
  return BUTAI_IF_BUILT(BUTAI_WITH_CODECS, kFormats, openWithCodecs(sound));
#else
  return BUTAI_IF_BUILT(BUTAI_WITH_SNDFILE, kFormats, openWithSndfile(sound));
#endif
}

}  // namespace butai::audio
