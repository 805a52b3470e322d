butai_add_test(tilemap
  SOURCES map_test.cpp world_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
