butai_add_test(scripts
  SOURCES lifetime_test.cpp skipping_test.cpp time_test.cpp waits_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
