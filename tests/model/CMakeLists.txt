find_package(ZLIB REQUIRED)

butai_add_test(model
  SOURCES
    added_clips_test.cpp fbx_test.cpp formats_test.cpp long_steps_test.cpp obj_test.cpp posing_test.cpp
    reading_test.cpp tracks_test.cpp
  LIBRARIES fmt::fmt butai::model butai::json ZLIB::ZLIB
  SANITIZE asan)

foreach(format c3 fbx gltf obj)
  butai_add_fuzzer(model-${format} SOURCES fuzz_${format}.cpp LIBRARIES butai::model butai::json)
endforeach()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  target_compile_definitions(model-tests PRIVATE BUTAI_HAS_ASAN)
endif()
