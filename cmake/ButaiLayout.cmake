# butai_add_layout(TARGET LAYOUT [OUTPUT FILE] [CLASS NAME] [TEMPLATE butai|plain|FILE] [ROOT FOLDER]
#                  [PROTOTYPES PATTERN...])
#
# Runs `butai gen` on LAYOUT before TARGET compiles, and lets TARGET include the header by its name.
# With no OUTPUT the header is a build product, named after the layout: title.tmx gives "title.hpp".
# With OUTPUT it is a source file, whose edits survive and which cleaning never deletes.
#
# The command is the program that BUTAI_EXECUTABLE names (for cross-compiling), or else the target butai::tool.
# This file needs no other, so that the installed package can include it.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Sets OUT to the butai command, for a build step of USER's.
function(_butai_find_command out user)
  if(CMAKE_CURRENT_BINARY_DIR MATCHES "#")
    message(FATAL_ERROR "CMake cannot run ${user}'s build steps in a folder with # in its path, and this one has: "
      "${CMAKE_CURRENT_BINARY_DIR}\nRename the folder.")
  elseif(BUTAI_EXECUTABLE)
    set(${out} "${BUTAI_EXECUTABLE}" PARENT_SCOPE)
  elseif(TARGET butai::tool)
    set(${out} "$<TARGET_FILE:butai::tool>" PARENT_SCOPE)
  else()
    message(FATAL_ERROR "${user} needs the butai command: turn BUTAI_BUILD_TOOLS on, or set BUTAI_EXECUTABLE")
  endif()
endfunction()

function(butai_add_layout target layout)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "OUTPUT;CLASS;TEMPLATE;ROOT" "PROTOTYPES")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "butai_add_layout: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  _butai_find_command(tool butai_add_layout)

  cmake_path(ABSOLUTE_PATH layout NORMALIZE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  file(MAKE_DIRECTORY "${folder}")
  if(ARG_OUTPUT)
    cmake_path(ABSOLUTE_PATH ARG_OUTPUT NORMALIZE OUTPUT_VARIABLE header)
  else()
    cmake_path(GET layout STEM LAST_ONLY stem)
    set(header "${folder}/${stem}.hpp")
  endif()
  cmake_path(GET header FILENAME name)
  cmake_path(GET header PARENT_PATH header_folder)
  string(MD5 hash "${header}")
  string(SUBSTRING "${hash}" 0 8 hash)
  set(step "${target}-layout-${hash}")
  if(TARGET ${step})
    message(FATAL_ERROR "butai_add_layout: two layouts of ${target} would write ${name}; give one an OUTPUT")
  endif()

  set(command "${tool}" gen "${layout}" -o "${header}")
  if(ARG_CLASS)
    list(APPEND command --class "${ARG_CLASS}")
  endif()
  if(ARG_TEMPLATE)
    if(NOT ARG_TEMPLATE MATCHES "^(butai|plain)$")
      cmake_path(ABSOLUTE_PATH ARG_TEMPLATE NORMALIZE)
    endif()
    list(APPEND command --template "${ARG_TEMPLATE}")
  endif()
  if(ARG_ROOT)
    cmake_path(ABSOLUTE_PATH ARG_ROOT NORMALIZE)
    list(APPEND command --root "${ARG_ROOT}")
  endif()
  foreach(pattern IN LISTS ARG_PROTOTYPES)
    list(APPEND command "--prototypes=${pattern}")
  endforeach()

  if(ARG_OUTPUT)
    # The header is an input too, which no rule can say, so this runs in every build. It takes milliseconds.
    file(MAKE_DIRECTORY "${header_folder}")
    set(copy "${folder}/${hash}.copy")
    add_custom_target(${step}
      COMMAND ${command}
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${header}" "${copy}"
      BYPRODUCTS "${copy}"
      COMMENT "Checking ${name}"
      VERBATIM)
    if(CMAKE_GENERATOR MATCHES "Ninja")
      # Ninja looks at files only as a build starts. A rule with no command tells it that the header follows the copy,
      # and is one that cleaning leaves alone.
      add_custom_command(OUTPUT "${header}" DEPENDS "${copy}")
    endif()
  else()
    # The list of inputs serves as the stamp, since a header that stays the same keeps its time.
    set(inputs "${folder}/${hash}.d")
    add_custom_command(OUTPUT "${inputs}" BYPRODUCTS "${header}"
      COMMAND ${command} --disposable --depfile "${inputs}"
      DEPENDS "${layout}" "${tool}"
      DEPFILE "${inputs}"
      COMMENT "Generating ${name}"
      VERBATIM)
    add_custom_target(${step} DEPENDS "${inputs}")
  endif()
  add_dependencies(${target} ${step})
  set_source_files_properties("${header}" PROPERTIES GENERATED TRUE)
  target_sources(${target} PRIVATE "${header}")
  # Public, so that a test which links a library of stages can name their layouts.
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${header_folder}>")
  if(TARGET butai-generated AND PROJECT_NAME STREQUAL "Butai")
    add_dependencies(butai-generated ${step})
  endif()
endfunction()

cmake_policy(POP)
