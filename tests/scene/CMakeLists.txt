butai_add_test(scene
  SOURCES clipping_test.cpp nodes_test.cpp regions_test.cpp slips_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
butai_add_layout(scene-tests ../sheets/data/regions.tmx)
