butai_add_test(space
  SOURCES clips_test.cpp drawing_test.cpp materials_test.cpp nodes_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
