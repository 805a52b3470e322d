find_package(harfbuzz CONFIG REQUIRED)
find_package(inja CONFIG REQUIRED)

# The files of templates/layout, as the rows of a table.
set(rows "")
foreach(name butai-0.1.snippets butai.snippets butai.template butai.tiled-project plain.snippets plain.template)
  set(file "${PROJECT_SOURCE_DIR}/templates/layout/${name}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" digits HEX)
  string(REPEAT "." 64 line)
  string(REGEX REPLACE "(${line})" "\\1\"\n\"" digits "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" digits "${digits}")
  string(APPEND rows "{\"${name}\",\n\"${digits}\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_files.inc CONTENT "${rows}" @ONLY)

butai_add_module(codegen
  SOURCES fingerprint.cpp generate.cpp markers.cpp model.cpp row_sets.cpp seals.cpp snippets.cpp spelling.cpp
  PUBLIC butai::core
  PRIVATE butai::tiled harfbuzz::harfbuzz pantor::inja)
target_include_directories(butai_codegen PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
if(NOT MSVC)
  # inja and its JSON take far longer to optimise than to run.
  target_compile_options(butai_codegen PRIVATE -O0)
  set_target_properties(butai_codegen PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
if(WIN32)
  # Snippets that call each other need more than Windows' default stack of 1 MB before they reach their limit.
  target_link_options(butai_codegen INTERFACE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack$<COMMA>8388608>)
endif()
