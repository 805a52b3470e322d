set(codecs "")
if(EMSCRIPTEN)
  set(codecs WITH_CODECS codecs/flac.cpp codecs/mp3.cpp codecs/open.cpp codecs/opus.cpp codecs/vorbis.cpp codecs/wav.cpp)
endif()

butai_add_module(audio
  SOURCES
    bus_mixer.cpp container.cpp decoder.cpp loop_tags.cpp mix_ahead.cpp mixer.cpp open_decoder.cpp playback.cpp
    resampler.cpp sound.cpp stream.cpp voice_manager.cpp
  WITH_SNDFILE sndfile_decoder.cpp wav.cpp
  ${codecs}
  PUBLIC butai::core
  PRIVATE Threads::Threads)
# The tests of the codecs link another in its place.
set_source_files_properties(open_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Apart, so that the mixer links alone.
butai_add_module(scene_audio
  SOURCES scene_audio.cpp
  HEADERS scene/audio.hpp
  PUBLIC butai::audio butai::scene_tree)
