butai_add_test(particles
  SOURCES cocos_test.cpp drawing_test.cpp particles_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan
  DEPENDS butai)
butai_add_fuzzer(effect SOURCES fuzz_effect.cpp LIBRARIES butai::particles butai_test_support)
