# Tiled's classes and enums are in a project file, which often lies above the assets and so would not be copied with
# them. Included, this defines the function below. As a script, it takes its arguments as -DASSETS= and -DTO=.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Copies to the folder TO the projects above ASSETS that its maps would use. Each copy says where ASSETS was, from its
# own folder, so that the paths in it still lead to the same assets.
function(_butai_copy_tiled_projects assets to)
  cmake_path(ABSOLUTE_PATH assets NORMALIZE)
  string(REGEX REPLACE "/+$" "" assets "${assets}")
  set(folder "${assets}")
  foreach(up RANGE 8)
    string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${folder}")
    file(GLOB names LIST_DIRECTORIES false RELATIVE "${folder}" "${pattern}/*")
    list(FILTER names INCLUDE REGEX ".\\.[Tt][Ii][Ll][Ee][Dd]-[Pp][Rr][Oo][Jj][Ee][Cc][Tt]$")
    list(FILTER names EXCLUDE REGEX "^\\._")
    if(names)
      break()
    endif()
    cmake_path(GET folder PARENT_PATH folder)
  endforeach()
  if(folder STREQUAL assets)
    return()
  endif()

  cmake_path(RELATIVE_PATH assets BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE way)
  string(REPLACE "\"" "\\\"" way "${way}")
  foreach(name IN LISTS names)
    file(READ "${folder}/${name}" text)
    string(FIND "${text}" "{" opening)
    if(opening LESS 0)
      message(FATAL_ERROR "${folder}/${name} is not a Tiled project in UTF-8")
    endif()
    math(EXPR opening "${opening} + 1")
    string(SUBSTRING "${text}" 0 ${opening} start)
    string(SUBSTRING "${text}" ${opening} -1 rest)
    file(WRITE "${to}/${name}" "${start}\"butaiMovedTo\": \"${way}\",${rest}")
  endforeach()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  _butai_copy_tiled_projects("${ASSETS}" "${TO}")
endif()

cmake_policy(POP)
