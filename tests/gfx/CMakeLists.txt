butai_add_test(gfx
  SOURCES drawing_test.cpp uniforms_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
