if(NOT (UNIX AND BUTAI_BUILD_TOOLS AND BUTAI_BUILD_EXAMPLES))
  return()
endif()

butai_add_test(examples
  SOURCES examples_test.cpp
  LIBRARIES butai::butai
  DEPENDS
    butai example-actions example-crowd example-flipbook example-hello example-loading example-map example-model
    example-model-effect example-particles example-screen example-sound example-text)
if(BUTAI_PHYSICS)
  target_sources(examples-tests PRIVATE physics_test.cpp)
  add_dependencies(examples-tests example-physics)
endif()
