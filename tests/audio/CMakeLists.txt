butai_add_test(audio
  SOURCES container_test.cpp mixer_test.cpp voice_limit_test.cpp
  LIBRARIES butai::audio
  SANITIZE asan tsan)
butai_use_optional(audio-tests SNDFILE SOURCES sound_test.cpp)
butai_add_fuzzer(sound SOURCES fuzz_sound.cpp LIBRARIES butai::audio)
find_package(SDL3 CONFIG REQUIRED)
butai_add_test(scene-audio
  SOURCES scene_audio_test.cpp
  LIBRARIES butai::butai SDL3::SDL3
  SANITIZE asan tsan)
