butai_add_test(audio
  SOURCES container_test.cpp mixer_test.cpp sound_test.cpp voice_limit_test.cpp
  LIBRARIES butai::audio "${BUTAI_SNDFILE_LIBRARY}"
  SANITIZE asan tsan)
target_include_directories(audio-tests SYSTEM PRIVATE "${BUTAI_SNDFILE_INCLUDE_DIR}")
butai_add_fuzzer(sound SOURCES fuzz_sound.cpp LIBRARIES butai::audio)
butai_add_test(scene-audio
  SOURCES scene_audio_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan tsan)
