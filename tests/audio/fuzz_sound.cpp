#include "audio/container.hpp"
#include "audio/loop_tags.hpp"

/// Only Butai's own parsing of the containers: decoding is libsndfile's. Seed it with tests/audio/data.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace audio = butai::audio;
  const butai::ByteView sound = audio::soundPart({data, size});
  (void)audio::endsEarly(sound);
  (void)audio::wavChunk(sound, "smpl");
  (void)audio::flacInOgg(sound);
  (void)audio::mp3StatesLength(sound);
  (void)audio::taggedLoop(audio::comments(sound), 44'100);
  return 0;
}
