# Models and 3D layers, as a game sees them through an App.
butai_add_test(space SOURCES clips_test.cpp nodes_test.cpp LIBRARIES butai::butai SANITIZE asan)
butai_add_test(space-drawing
  SOURCES drawing_test.cpp materials_test.cpp programs_test.cpp
  LIBRARIES butai::butai
  DEPENDS butai example-model example-model-effect)
