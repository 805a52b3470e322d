butai_add_test(tilemap
  SOURCES map_test.cpp objects_test.cpp path_test.cpp slide_test.cpp sorting_test.cpp world_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
