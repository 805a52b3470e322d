butai_add_test(tools
  SOURCES check_rigs_test.cpp check_test.cpp font_subset_test.cpp gen_test.cpp inspect_test.cpp new_test.cpp
    pack_web_test.cpp render_test.cpp sheet_files_test.cpp shipping_commands_test.cpp
  LIBRARIES butai::butai butai::compression butai::json
  SANITIZE asan
  DEPENDS butai)
if(BUTAI_WITH_GIF AND BUTAI_WITH_WEBP)
  target_sources(tools-tests PRIVATE render_export_test.cpp render_replacing_test.cpp)
  target_link_libraries(tools-tests PRIVATE GIF::GIF WebP::webpdemux)
endif()
target_compile_definitions(tools-tests PRIVATE BUTAI_CMAKE="${CMAKE_COMMAND}" BUTAI_COMPILER="${CMAKE_CXX_COMPILER}")
set_target_properties(tools-tests PROPERTIES UNITY_BUILD ON)

if(Python3_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  foreach(name IN ITEMS mouse panels files opening thumbnails layout)
    add_test(NAME viewer.${name}
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/view_test.py" $<TARGET_FILE:butai> ${name})
    set_tests_properties(viewer.${name} PROPERTIES LABELS viewer-asan SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
  if(TARGET example-name-entry)
    add_test(NAME input-method
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/input_method_test.py" $<TARGET_FILE:example-name-entry>)
    set_tests_properties(input-method PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endif()
endif()
