# conda-forge's libsndfile has no CMake package. It is LGPL, so it is linked as a shared library.
find_path(BUTAI_SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
find_library(BUTAI_SNDFILE_LIBRARY sndfile REQUIRED)

butai_add_module(audio
  SOURCES
    container.cpp decoder.cpp loop_tags.cpp mixer.cpp playback.cpp resampler.cpp sound.cpp stream.cpp voice_manager.cpp
    wav.cpp
  PUBLIC butai::core
  PRIVATE "${BUTAI_SNDFILE_LIBRARY}" Threads::Threads)
target_include_directories(butai_audio SYSTEM PRIVATE "${BUTAI_SNDFILE_INCLUDE_DIR}")

# Apart, so that the mixer links alone.
butai_add_module(scene_audio
  SOURCES scene_audio.cpp
  HEADERS scene/audio.hpp
  PUBLIC butai::audio butai::scene_tree)
