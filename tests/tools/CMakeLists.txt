if(NOT (UNIX AND BUTAI_BUILD_TOOLS))
  return()
endif()

find_package(GIF REQUIRED)
find_package(WebP CONFIG REQUIRED)

butai_add_test(tools
  SOURCES check_rigs_test.cpp check_test.cpp inspect_test.cpp render_export_test.cpp render_replacing_test.cpp sheets_test.cpp
  LIBRARIES butai::butai butai::json GIF::GIF WebP::webpdemux
  DEPENDS butai)
set_target_properties(tools-tests PROPERTIES UNITY_BUILD ON)

find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name IN ITEMS mouse panels files)
    add_test(NAME viewer.${name}
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/view_test.py" $<TARGET_FILE:butai> ${name})
    set_tests_properties(viewer.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()
