if(NOT (UNIX AND BUTAI_BUILD_TOOLS))
  return()
endif()

butai_add_test(tools
  SOURCES check_rigs_test.cpp check_test.cpp inspect_test.cpp sheets_test.cpp
  LIBRARIES butai::butai butai::json
  DEPENDS butai)
if(BUTAI_WITH_GIF AND BUTAI_WITH_WEBP)
  target_sources(tools-tests PRIVATE export_test.cpp replacing_test.cpp)
  target_link_libraries(tools-tests PRIVATE GIF::GIF WebP::webpdemux)
endif()
set_target_properties(tools-tests PROPERTIES UNITY_BUILD ON)

find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name IN ITEMS mouse panels files)
    add_test(NAME viewer.${name}
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/viewer_test.py" $<TARGET_FILE:butai> ${name})
    set_tests_properties(viewer.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()
