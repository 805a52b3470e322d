butai_add_test(json
  SOURCES json_test.cpp
  LIBRARIES butai::json
  SANITIZE asan)
