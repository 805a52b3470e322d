butai_add_test(characters
  SOURCES
    animate_and_audio_test.cpp boxes_test.cpp character_test.cpp drawing_test.cpp pages_test.cpp skinning_test.cpp
    slot_images_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Mesa then refuses OpenGL 3.3, and the app falls back to ES 3.0.
  add_test(NAME characters.CrowdsOnOpenGlEs
    COMMAND characters-tests --gtest_filter=*ACrowdLooksAs*:*ManyRuns*:DeviceSkinning.*)
  set_tests_properties(characters.CrowdsOnOpenGlEs PROPERTIES
    ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=2.1;MESA_GLES_VERSION_OVERRIDE=3.0")
endif()
