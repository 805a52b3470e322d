butai_add_test(particles SOURCES cocos_test.cpp particles_test.cpp LIBRARIES butai::scene SANITIZE asan)
butai_add_fuzzer(effect SOURCES fuzz_effect.cpp LIBRARIES butai::scene butai_test_support)
