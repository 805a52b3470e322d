butai_add_test(input
  SOURCES consuming_test.cpp controls_test.cpp input_test.cpp typing_test.cpp
  LIBRARIES butai::input
  SANITIZE asan)
