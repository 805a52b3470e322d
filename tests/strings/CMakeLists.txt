butai_add_test(strings
  SOURCES formats_test.cpp languages_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
butai_add_fuzzer(strings SOURCES fuzz_strings.cpp LIBRARIES butai::scene_tree butai::strings butai_test_support)
