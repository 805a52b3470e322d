if(NOT BUTAI_BUILD_EXAMPLES)
  return()
endif()

butai_add_test(examples
  SOURCES examples_test.cpp
  LIBRARIES butai::butai
  DEPENDS
    butai example-actions example-crowd example-cut-scene example-dialogue example-effects example-flipbook
    example-hello example-loading example-map example-markup example-menus example-model example-model-effect
    example-name-entry example-particles example-saves example-screen example-sound example-text)
if(BUTAI_PHYSICS)
  target_sources(examples-tests PRIVATE physics_test.cpp)
  add_dependencies(examples-tests example-physics)
endif()
