butai_add_test(effects
  SOURCES built_in_test.cpp chain_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Mesa then refuses OpenGL 3.3, and the app falls back to ES 3.0.
  add_test(NAME effects.OnOpenGlEs COMMAND effects-tests --gtest_filter=BuiltInEffect.*)
  set_tests_properties(effects.OnOpenGlEs PROPERTIES
    ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=2.1;MESA_GLES_VERSION_OVERRIDE=3.0")
endif()
