butai_add_test(flipbook
  SOURCES flipbook_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
