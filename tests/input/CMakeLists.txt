butai_add_test(input
  SOURCES input_test.cpp
  LIBRARIES butai::input
  SANITIZE asan)
