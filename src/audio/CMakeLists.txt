butai_add_module(audio
  SOURCES
    container.cpp decoder.cpp loop_tags.cpp mixer.cpp playback.cpp resampler.cpp sound.cpp stream.cpp voice_manager.cpp
  WITH_SNDFILE sndfile_decoder.cpp wav.cpp
  PUBLIC butai::core
  PRIVATE Threads::Threads)

# Apart, so that the mixer links alone.
butai_add_module(scene_audio
  SOURCES scene_audio.cpp
  HEADERS scene/audio.hpp
  PUBLIC butai::audio butai::scene_tree)
