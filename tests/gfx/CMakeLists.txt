butai_add_test(gfx
  SOURCES device_test.cpp drawing_test.cpp lost_device_test.cpp uniforms_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Mesa then refuses OpenGL 3.3, and the app falls back to ES 3.0, where no buffer is mapped.
  add_test(NAME gfx.OnOpenGlEs COMMAND gfx-tests --gtest_brief=1)
  set_tests_properties(gfx.OnOpenGlEs PROPERTIES
    ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=2.1;MESA_GLES_VERSION_OVERRIDE=3.0")
endif()
