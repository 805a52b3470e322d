butai_add_test(audio
  SOURCES container_test.cpp mix_ahead_test.cpp mixer_test.cpp voice_limit_test.cpp
  LIBRARIES butai::audio
  SANITIZE asan tsan)
butai_use_optional(audio-tests SNDFILE SOURCES sound_test.cpp)

# The browser's decoders, on this machine: the same tests again, and their samples against libsndfile's.
find_library(BUTAI_miniaudio_LIBRARY miniaudio HINTS "${BUTAI_LIBRARY_DIR}/tests/lib")
if(BUTAI_miniaudio_LIBRARY AND BUTAI_WITH_SNDFILE AND NOT CMAKE_CROSSCOMPILING)
  foreach(name ogg opus vorbis vorbisfile)
    find_library(BUTAI_${name}_LIBRARY ${name} REQUIRED)
    list(APPEND codec_libraries "${BUTAI_${name}_LIBRARY}")
  endforeach()
  file(GLOB codecs "${PROJECT_SOURCE_DIR}/src/audio/codecs/*.cpp")
  butai_add_test(audio-codecs
    SOURCES codecs_test.cpp container_test.cpp ${codecs} "${PROJECT_SOURCE_DIR}/src/audio/open_decoder.cpp"
    LIBRARIES butai::audio fmt::fmt "${BUTAI_miniaudio_LIBRARY}" ${codec_libraries}
    SANITIZE asan)
  butai_use_optional(audio-codecs-tests SNDFILE SOURCES sound_test.cpp)
  target_compile_definitions(audio-codecs-tests PRIVATE BUTAI_WITH_CODECS=1)
  cmake_path(GET BUTAI_miniaudio_LIBRARY PARENT_PATH folder)
  target_include_directories(audio-codecs-tests SYSTEM PRIVATE "${folder}/../include")
endif()

butai_add_fuzzer(sound SOURCES fuzz_sound.cpp LIBRARIES butai::audio)
find_package(SDL3 CONFIG REQUIRED)
butai_add_test(scene-audio
  SOURCES scene_audio_test.cpp
  LIBRARIES butai::butai SDL3::SDL3
  SANITIZE asan tsan)
